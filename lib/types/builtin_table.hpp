// What CPython's built-in classes are like in each version. One table serves all runtimes.
#pragma once

#include "c3/types/heap.hpp"

namespace c3::types {

/// From `first` to `last`, both included.
struct VersionRange {
  Version first;
  Version last;
  [[nodiscard]] constexpr bool contains(Version version) const {
    return first <= version && version <= last;
  }
};

// The traits of a built-in class, as bits. Layout explains most of them.
inline constexpr unsigned kSolid = 1;
inline constexpr unsigned kVariableSized = 2;
inline constexpr unsigned kDict = 4;
inline constexpr unsigned kWeakref = 8;
inline constexpr unsigned kCollected = 16;
inline constexpr unsigned kFinal = 32;
/// Its `__new__` is the same native function as that of its base.
inline constexpr unsigned kBasesAllocator = 64;

struct BuiltinMember {
  enum class Sort : std::uint8_t {
    method,
    field,     ///< a data descriptor
    fallback,  ///< a value that CPython provides unless the class or instance has its own
    none,      ///< the value None, as `list.__hash__` is
  };
  Symbol name;
  Sort sort;
  VersionRange versions;
};

/// A class has several of these if its base or its traits differ between versions.
struct BuiltinClass {
  std::string_view name;
  VersionRange versions;
  /// Empty for `object`. No built-in class here has two bases.
  std::string_view base;
  unsigned traits;
};

struct BuiltinTable {
  BuiltinTable();
  /// The position in `classes`. Throws NotModelled if that version has no class of that name.
  [[nodiscard]] std::size_t index_of(std::string_view name, Version version) const;

  std::span<const BuiltinClass> classes;
  /// By position in `classes`.
  std::vector<std::vector<BuiltinMember>> members;
  /// The names of all members and all special names, numbered from 0.
  std::deque<std::string> symbol_names;
  std::unordered_map<std::string_view, Symbol> symbols;
  SpecialNames special{};

 private:
  Symbol intern(std::string_view name);
};

const BuiltinTable& builtin_table();

}  // namespace c3::types
