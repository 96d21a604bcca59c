// `abc` and `collections.abc`.
#pragma once

#include <array>

#include "generics.hpp"

namespace c3::types {

class AbcModule {
 public:
  static constexpr std::size_t kCollectionCount = 14;

  AbcModule(Runtime& runtime, Generics& generics) : runtime_(runtime), generics_(generics) {}

  /// `abc.name`, or null if the name is unknown.
  Class* find(std::string_view name);
  /// `collections.abc.name`, or null if the name is unknown.
  Class* find_collection(std::string_view name);
  /// `abc.ABCMeta`
  Class* metaclass();
  /// Whether `base` is one of the few ordinary classes that a protocol may inherit from.
  [[nodiscard]] bool counts_as_protocol(const Class* base) const;

 private:
  Class* make_collection(std::size_t index);

  Runtime& runtime_;
  Generics& generics_;
  Class* metaclass_ = nullptr;
  Class* abc_ = nullptr;
  std::array<Class*, kCollectionCount> collections_{};
};

}  // namespace c3::types
