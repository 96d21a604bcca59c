#pragma once

#include <optional>

#include "c3/hierarchy/hierarchy.hpp"

namespace c3::check {

/// Cases of up to this many classes are small: a timeout on one is always a finding.
inline constexpr std::size_t kSmallCase = 40;

/// No generated case has more classes than this. Larger ones come from users' files, and for them
/// work that is quadratic in the size is avoided.
inline constexpr std::size_t kLargestGenerated = 5000;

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

/// Work that only our own engines can be asked for, beyond the orders. Answer has the results.
struct Inspections {
  bool reference = false;
  bool one_at_a_time = false;
  bool conflict = false;
  bool cures = false;
  bool operator==(const Inspections&) const = default;
};

/// A hierarchy, and the questions that a subject is asked about it.
struct HierarchyCase {
  std::vector<ClassDecl> classes;
  /// Class 0 stands for the subject's built-in root. Edges to it are always written out.
  bool rooted = false;
  /// Applied in turn after all classes are declared.
  std::vector<BasesChange> rebases;
  /// The classes asked about, in order.
  ClassList ask;
  /// These two are derived from the rest just before the subject is asked, and are not saved.
  std::vector<Lookup> lookups;
  Inspections inspections;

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
  bool operator==(const HierarchyCase&) const = default;
};

/// Like `classes.resize(count)`, but a class that is dropped keeps its memory for one that is added
/// later by this thread. An added class holds anything.
void resize_reusing(std::vector<ClassDecl>& classes, std::size_t count);

/// Keeps the classes in `kept`, in that order, and drops all mention of the others.
/// Returns each old id's new one, or kNoClass.
ClassList keep_classes(HierarchyCase& edited, ClassSpan kept);

/// Inserts a class at `at`. Its bases are ids from before the insertion.
void insert_class(HierarchyCase& edited, ClassId at, ClassDecl added);

/// Fills `out`, with `names` if there are any.
void to_hierarchy(const HierarchyCase& from, Hierarchy& out,
                  std::span<const std::string> names = {});

/// Flags the classes in `from` and all that they inherit from, as declared or after any change of
/// bases. Linear time.
std::vector<bool> ancestry_of(const HierarchyCase& whole, ClassSpan from);

std::uint64_t content_hash(const HierarchyCase& hashed);

}  // namespace c3::check
