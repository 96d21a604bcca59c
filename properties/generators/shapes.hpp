#pragma once

#include "properties/oracle/oracle.hpp"

namespace c3::check {

inline constexpr std::size_t kMostShapeClasses = 9;

/// Visits every shape of a given size once, in constant memory.
///
/// A shape is a hierarchy up to renaming in which the last class inherits from all the others,
/// each of which has an order. Classes are numbered in the postorder of a depth-first walk from
/// the last one. Building that walk, by choosing each next base as a finished class or a fresh one,
/// gives every shape exactly once, and shapes that follow each other share most of their classes.
class ShapeWalk {
 public:
  explicit ShapeWalk(std::size_t classes);
  ShapeWalk(const ShapeWalk&) = delete;
  ShapeWalk& operator=(const ShapeWalk&) = delete;
  virtual ~ShapeWalk() = default;

  void run();

 protected:
  /// The walk is cut into units of work, numbered from 0. Only those claimed are entered.
  virtual bool claim(std::uint64_t /*unit*/) { return true; }
  /// A class was added to the hierarchy, or the last one taken away.
  virtual void on_declare(ClassSpan /*bases*/) {}
  virtual void on_retract() {}
  virtual void on_shape() = 0;

  /// The classes declared so far.
  [[nodiscard]] const Oracle& oracle() const { return oracle_; }
  /// Makes `out` the current shape, asking about every class.
  void copy_shape(HierarchyCase& out) const;

 private:
  struct BaseList {
    std::array<ClassId, kMostShapeClasses> ids{};
    std::size_t count = 0;
    std::uint32_t members = 0;
  };

  void extend(std::size_t depth, std::size_t started);
  void extend_with(ClassId base, std::size_t depth, std::size_t started);
  void finish(std::size_t depth, std::size_t started);

  std::size_t classes_;
  std::uint64_t units_ = 0;
  std::array<BaseList, kMostShapeClasses> open_;
  std::array<BaseList, kMostShapeClasses> finished_;
  Oracle oracle_;
};

/// The shapes that a `verify` run begins with, smallest first.
inline constexpr std::array<std::size_t, 7> kShapeCounts{0, 1, 1, 4, 46, 1415, 111052};

/// Makes `out` small shape number `index`, and returns its size.
std::size_t small_shape(std::size_t index, HierarchyCase& out);

/// For a subject with a root, each class without bases can name the root or leave it implied. A
/// *root mix* is one such choice for each of them, and this is how many there are.
std::size_t count_root_mixes(const HierarchyCase& shape);

/// Puts the root above a shape. Bit i of `mix` leaves it implied for the i-th class without bases.
void add_root(HierarchyCase& shape, std::size_t mix);

/// The small shapes of one size as a subject is asked them: for one with a root, in every mix.
class ShapeList {
 public:
  ShapeList(std::size_t classes, bool rooted);

  [[nodiscard]] std::size_t size() const;
  /// Makes `out` case number `index`. Returns whether it is the last mix of its shape.
  bool make(std::size_t index, HierarchyCase& out) const;

 private:
  std::size_t classes_;
  bool rooted_;
};

}  // namespace c3::check
