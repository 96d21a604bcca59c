#pragma once

#include <compare>

namespace c3::types {

/// The CPython whose rules and messages a Runtime follows: 2.7, or 3.6 and later.
struct Version {
  int major = 3;
  int minor = 13;
  auto operator<=>(const Version&) const = default;
};

}  // namespace c3::types
