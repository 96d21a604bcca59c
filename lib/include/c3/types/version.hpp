#pragma once

#include <compare>

namespace c3::types {

/// The CPython whose rules and messages a Runtime follows: 2.7, or 3.6 and later.
struct Version {
  int major = 3;
  int minor = 13;
  auto operator<=>(const Version&) const = default;
};

inline constexpr Version kNewestVersion{3, 15};

/// Whether the model has been compared with that version. For any other it follows the nearest one
/// that it knows, so the texts of errors may be wrong.
constexpr bool is_known(Version version) {
  return version == Version{2, 7} || (version >= Version{3, 6} && version <= kNewestVersion);
}

}  // namespace c3::types
