#pragma once

#include "c3/hierarchy/hierarchy.hpp"

namespace c3 {

/// Finds classes by name in constant time. The hierarchy must outlive the index.
class NameIndex {
 public:
  /// Indexes the classes declared so far, with room for `expected` in all.
  explicit NameIndex(const Hierarchy& hierarchy, std::size_t expected = 0);

  /// Indexes `id`, unless its name is taken. Returns the class that holds the name.
  ClassId insert(ClassId id);
  [[nodiscard]] std::optional<ClassId> find(std::string_view name) const;

 private:
  struct Slot {
    std::uint32_t hash = 0;
    ClassId id_plus_one = 0;
  };

  [[nodiscard]] std::size_t probe(std::string_view name, std::uint32_t hash) const;
  void grow();

  const Hierarchy* hierarchy_;
  std::vector<Slot> slots_;
  std::size_t count_ = 0;
};

/// "; did you mean 'X'?" for the candidate nearest to a misspelt word, or "" if none is near.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates);
std::string did_you_mean(std::string_view word, const Hierarchy& hierarchy);

}  // namespace c3
