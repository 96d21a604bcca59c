#pragma once

#include <set>

#include "properties/runner/checker.hpp"

namespace c3::check {

/// What a case has beyond a plain, well-formed shape.
enum class Trait : std::uint8_t {
  duplicate_base,
  bad_bases,
  forward,
  cycle,
  classic,
  names,
  same_names,
  rebase,
  several_rebases,
  rebase_root,
  rebase_diamond,
  scenario
};
inline constexpr std::array<std::string_view, 12> kTraitNames{
    "duplicate-base", "bad-bases", "forward",         "cycle",       "classic",        "names",
    "same-names",     "rebase",    "several-rebases", "rebase-root", "rebase-diamond", "scenario"};

inline constexpr std::array<std::string_view, 4> kMeasureNames{"min-classes", "min-depth",
                                                               "min-bases", "min-order"};

/// A description of a failure, and also a pattern for the failures that are like it. The same
/// patterns keep one fault from being reported twice and make up known-findings files.
struct Signature {
  Symptom symptom = Symptom::wrong_order;
  /// The name of a known mistake, or "".
  std::string like;
  /// A word of an error message.
  std::string says;
  std::set<std::string> names;
  /// What a scenario has beyond plain classes: "mro.repeat", "alias", "getter" and so on.
  std::set<std::string> uses;
  std::bitset<kTraitNames.size()> traits;
  /// The classes, the longest chain of inheritance, the longest base list and the longest order.
  std::array<std::size_t, kMeasureNames.size()> measures{};

  [[nodiscard]] bool has(Trait trait) const { return traits[static_cast<std::size_t>(trait)]; }
  /// The failure needs size, more than any shape.
  [[nodiscard]] bool is_large() const;
  /// As a pattern: `failure` has all that this asks for.
  [[nodiscard]] bool covers(const Signature& failure) const;
  /// As a pattern: `shrunk` is covered, and needs nothing that this does not mention.
  [[nodiscard]] bool explains(const Signature& shrunk) const;
  bool operator==(const Signature&) const = default;
};

Signature describe(const Failure& failure, const Features& features, std::string_view like);

/// The pattern for failures with the same cause as a shrunk one.
Signature generalize(Signature shrunk);

/// Whether two such patterns probably come from one fault.
bool same_fault(const Signature& left, const Signature& right);

}  // namespace c3::check
