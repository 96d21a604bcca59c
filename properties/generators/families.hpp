#pragma once

#include "properties/cases/features.hpp"
#include "properties/generators/random.hpp"
#include "properties/oracle/oracle.hpp"

namespace c3::check {

/// A kind of hierarchy that can be made at any size.
struct Family {
  std::string_view name;
  /// Adds classes to an empty case. `size` is the depth, width or order length it stresses.
  void (*build)(HierarchyCase& out, std::size_t size, Random& random);
  /// The feature it needs, if any.
  bool Features::* needs = nullptr;
  /// Its cost is measured by the scaling probes.
  bool probed = false;
  /// It has exponentially many paths to its root.
  bool many_paths = false;
  /// For one that is probed and has many paths: a family with few, whose members cost a polynomial
  /// implementation about as much.
  void (*control)(HierarchyCase& out, std::size_t size, Random& random) = nullptr;
};

std::span<const Family> families();

/// Makes `out` a conforming member of `family` that asks about its last class.
void build_family(const Family& family, std::size_t size, const Features& features, Random& random,
                  HierarchyCase& out, Oracle& oracle);

}  // namespace c3::check
