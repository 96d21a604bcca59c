#pragma once

#include "c3/hierarchy/hierarchy.hpp"

namespace c3 {

struct DependencyOrder {
  /// Every class, after each of its bases that does not share a cycle with it.
  ClassList classes;
  std::vector<bool> on_cycle;
};

/// Linear time. Throws std::out_of_range if a base was never declared.
DependencyOrder dependency_order(const Hierarchy& hierarchy);

/// Depth-first walks from one class, each linear in the classes and bases that it reaches.
/// A result is valid until the next walk.
class AncestorWalk {
 public:
  /// Bases left to right, keeping each class's first visit: Python's classic order.
  ClassSpan keep_first(const Hierarchy& hierarchy, ClassId id);
  /// The same walk with all its repeats, keeping each class's last visit.
  ClassSpan keep_last(const Hierarchy& hierarchy, ClassId id);

 private:
  struct Frame {
    ClassId id;
    std::uint32_t bases_done;
  };

  void start(const Hierarchy& hierarchy, ClassId id);
  bool enter(ClassId id);

  std::vector<std::uint64_t> entered_in_;
  std::uint64_t walk_ = 0;
  std::vector<Frame> path_;
  ClassList result_;
};

}  // namespace c3
