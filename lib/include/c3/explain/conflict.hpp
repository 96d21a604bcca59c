#pragma once

#include "c3/linearize/linearization.hpp"

namespace c3 {

/// What the merge of `id` reads: the order of each base, then the base list. Throws LimitError if
/// the orders have more than `most_entries` in all.
std::vector<ClassList> merge_chains(const Hierarchy& hierarchy, const Linearization& orders,
                                    ClassId id, std::size_t most_entries = std::size_t{1} << 24);

/// A demand that `before` precede `after`, and the declaration that first made it.
struct Constraint {
  enum class Cause : std::uint8_t {
    /// `origin`, which is `before`, inherits from `after`.
    inheritance,
    /// The base list of `origin` has them in this order.
    base_list,
    /// The merge of `origin` chose this order, and its subclasses must keep it.
    merge,
  };
  ClassId before = 0;
  ClassId after = 0;
  Cause cause = Cause::inheritance;
  ClassId origin = 0;
};

struct Conflict {
  /// Each constraint's `after` is the next one's `before`, and the last leads back to the first.
  std::vector<Constraint> cycle;
  /// False if the search for a shorter cycle was cut short.
  bool shortest = true;
};

/// A shortest cycle of constraints on the order of `id`. Empty unless `id` is inconsistent.
/// Once it has a cycle, it looks for a shorter one for `budget` steps.
Conflict find_conflict(const Hierarchy& hierarchy, const Linearization& orders, ClassId id,
                       std::size_t budget = std::size_t{1} << 26);

}  // namespace c3
