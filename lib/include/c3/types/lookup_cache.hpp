#pragma once

#include "c3/types/object.hpp"

namespace c3::types {

/// Remembers the first definition of a name along the order of a class.
///
/// An entry is tagged with the `version` of its class, so taking a class's version away drops all
/// its entries at once. Versions are never reused.
class LookupCache {
 public:
  /// The first `name` along the order of `owner`, or null.
  Value find(Class* owner, Symbol name) {
    const Line& line = line_for(owner, name);
    return line.version == owner->version && line.name == name && line.version != 0
               ? line.value
               : walk_and_remember(owner, name);
  }
  /// Drops the entries of `changed` and its descendants.
  static void forget(Class* changed);
  /// Grows the table, up to a limit, so that it suits that many classes.
  void make_room_for(std::size_t classes);

 private:
  struct Line {
    std::uint64_t version = 0;
    Symbol name{};
    Value value = nullptr;
  };

  Line& line_for(const Class* owner, Symbol name) {
    constexpr std::uint64_t kSpread = 0x9E3779B1;
    return lines_[((owner->version * kSpread >> 8U) + static_cast<std::uint64_t>(name)) &
                  (lines_.size() - 1)];
  }
  Value walk_and_remember(Class* owner, Symbol name);

  /// The size is a power of two.
  std::vector<Line> lines_ = std::vector<Line>(256);
  std::uint64_t last_version_ = 0;
};

}  // namespace c3::types
