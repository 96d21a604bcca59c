#pragma once

#include "properties/generators/random.hpp"
#include "properties/oracle/oracle.hpp"

namespace c3::check {

/// Uniformly random base lists are rarely consistent, so each of these builds its kind on purpose.
enum class Growth : std::uint8_t {
  /// Every class has an order. Several roots and leaves are common.
  consistent,
  /// The same, except for one swap in the last class's bases.
  near_miss,
  /// No class is a base twice.
  tree,
  /// One root, and bases close to their subclasses.
  diamonds,
  /// Ancestors are also listed as bases.
  redundant,
  /// Classes repeat the bases of earlier ones, in the same or another order.
  twins,
  /// Rejected classes stay, with valid ones after them.
  rejections,
  /// Classic and new-style classes mixed, as in Python 2.7.
  classic,
};
inline constexpr std::array kModernGrowths{Growth::consistent, Growth::near_miss, Growth::tree,
                                           Growth::diamonds,   Growth::redundant, Growth::twins,
                                           Growth::rejections};

/// Makes `out` a hierarchy of `count` classes, bases first, in which no rejected class is a base.
/// If `rooted`, class 0 is a root of the rest. Leaves `oracle` on the result.
void grow_hierarchy(Growth growth, std::size_t count, bool rooted, Random& random,
                    HierarchyCase& out, Oracle& oracle);

}  // namespace c3::check
