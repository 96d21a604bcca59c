#pragma once

#include <optional>

#include "c3/hierarchy/hierarchy.hpp"
#include "properties/cases/scenario.hpp"

namespace c3::check {

/// Cases up to this size are small: they share batches, and a timeout on one is a finding.
inline constexpr std::size_t kSmallCase = 40;

struct ClassDecl {
  ClassList bases = {};
  /// Empty for a default name.
  std::string name = {};
  bool classic = false;
  /// Its only base is the root, and the subject is not told so.
  bool implied_root = false;
  bool operator==(const ClassDecl&) const = default;
};

/// Which definition of an attribute is found on an instance of `on`, or by `super(after,
/// instance)`.
struct Lookup {
  ClassId on = 0;
  ClassId after = kNoClass;
  ClassList defined_in;
  bool operator==(const Lookup&) const = default;
};

/// One question for a subject: a hierarchy, or else a scenario.
struct Case {
  std::vector<ClassDecl> classes;
  /// Class 0 stands for the subject's built-in root. Edges to it are always written out.
  bool rooted = false;
  /// Applied in turn after all classes are declared.
  std::vector<BasesChange> rebases;
  /// The classes asked about, in order.
  ClassList ask;
  /// Derived from the rest just before the subject is asked.
  std::vector<Lookup> lookups;
  Scenario scenario;

  [[nodiscard]] bool is_scenario() const { return !scenario.empty(); }
  [[nodiscard]] ClassId size() const { return static_cast<ClassId>(classes.size()); }
  [[nodiscard]] const ClassList& bases(ClassId id) const { return classes[id].bases; }
  ClassId add(ClassList bases) {
    classes.push_back({std::move(bases)});
    return size() - 1;
  }
  /// Makes this `count` classes without bases, keeping the memory.
  void reset(std::size_t count);
  void ask_all();
  [[nodiscard]] bool bases_come_first() const;
  [[nodiscard]] bool has_classic() const;
  bool operator==(const Case&) const = default;
};

/// The size that reports give: its classes, or a scenario's class statements.
std::size_t class_count(const Case& subject);

/// Keeps the classes in `kept`, in that order, and drops all mention of the others.
/// Returns each old id's new one, or kNoClass.
ClassList keep_classes(Case& edited, ClassSpan kept);

/// Inserts a class at `at`. Its bases are ids from before the insertion.
void insert_class(Case& edited, ClassId at, ClassDecl added);

/// Fills `out`, with `names` if there are any.
void to_hierarchy(const Case& from, Hierarchy& out, std::span<const std::string> names = {});

std::uint64_t content_hash(const Case& hashed);

}  // namespace c3::check
