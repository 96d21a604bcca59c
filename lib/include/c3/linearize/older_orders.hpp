#pragma once

#include "c3/hierarchy/graph.hpp"
#include "c3/linearize/status.hpp"
#include "c3/text/errors.hpp"

namespace c3 {

enum class OlderOrder : std::uint8_t {
  /// Classic classes: depth-first, keeping each class's first visit.
  depth_first,
  /// Python 2.2 as documented: depth-first, keeping each class's last visit.
  keep_last,
  /// Python 2.2 as implemented: each base's order is merged into the result in turn.
  python22,
};

/// The orders that came before C3, computed on demand. They accept any base list, so only cycles
/// and their subclasses are rejected. A classic class is depth-first in all of them.
/// The hierarchy must outlive this object.
class OlderOrders {
 public:
  OlderOrders(const Hierarchy& hierarchy, OlderOrder kind, Limits limits = {});

  C3_CHECKED [[nodiscard]] Status status(ClassId id) const {
    C3_ASSERT(id < statuses_.size());
    return statuses_[id];
  }
  /// Empty for a rejected class, and valid until the next call. Linear in the class's ancestry,
  /// except that `python22` stores the order of each ancestor with several bases, and may throw
  /// LimitError.
  ClassSpan order(ClassId id);

 private:
  void append_python22(ClassId id, ClassList& out);
  void merge_python22(ClassId id);

  const Hierarchy& hierarchy_;
  OlderOrder kind_;
  std::size_t entries_left_;
  std::vector<Status> statuses_;
  AncestorWalk walk_;
  std::vector<ClassList> merged_;
  std::vector<std::uint32_t> place_;
  ClassList result_;
};

}  // namespace c3
