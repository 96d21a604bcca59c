#pragma once

#include <cstdint>
#include <type_traits>

namespace c3::check {

/// FNV-1a over words. Saved files are named by it, so it is the same on every platform.
struct ContentHash {
  std::uint64_t value = 0xCBF29CE484222325;

  void add(std::uint64_t word) { value = ((value ^ word) * 0x100000001B3) ^ (value >> 29U); }
  void add_all(const auto& items) {
    add(items.size());
    for (const auto item : items) add(static_cast<std::make_unsigned_t<decltype(item)>>(item));
  }
};

}  // namespace c3::check
