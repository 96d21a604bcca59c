#pragma once

#include "c3/linearize/linearization.hpp"

namespace c3 {

/// New base lists under which a rejected class has an order and no other class loses its own.
using Cure = std::vector<BasesChange>;

/// Each cure was checked by linearizing. One that was not found is empty.
struct Cures {
  /// The fewest moves of one base within its list, in the class or its ancestors.
  Cure reordering;
  /// Every way to order the base lists was tried, and none gives the class an order.
  bool no_reordering_helps = false;
  /// The fewest removals from the class's own bases, preferring those that lose no ancestor.
  Cure removal;
  bool removal_keeps_ancestors = false;
  /// Sought when no reordering is found: base lists sorted by one total order, with the redundant
  /// bases that make C3 follow it (Hivert and Thiéry's "C3 under control").
  Cure redundant_bases;
  /// A search ran out of its budget, so a cure may exist that is not given.
  bool cut_short = false;
};

/// Cures for a class that is inconsistent or repeats a base. `budget` bounds each of the three
/// searches, in order entries computed.
Cures find_cures(const Hierarchy& hierarchy, const Linearization& orders, ClassId id,
                 std::size_t budget = 30'000'000);

}  // namespace c3
