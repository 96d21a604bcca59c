// What a failure shows, in the words of known-findings files. docs/formats.md defines each word.
#pragma once

#include <map>
#include <set>
#include <span>

#include "properties/laws/violation.hpp"

namespace c3::check {

/// A word that can stand between the brackets of an entry.
struct Condition {
  enum class Form : std::uint8_t {
    /// `key`
    flag,
    /// `key=TEXT`; a failure may have several.
    text,
    /// `key=N`, met by N or more.
    least,
    /// `key=N`, met by N or less.
    most,
  };
  /// How much it says about which fault a failure comes from.
  enum class Role : std::uint8_t {
    /// It is the fault's own mark. Shrinking keeps it.
    identity,
    /// Something unusual that the fault needs. Failures that need different things are different
    /// findings.
    cause,
    /// The way in which the fault shows. One finding can have a line for each.
    manner,
    /// What any hierarchy may happen to have. A line keeps it only while all failures do.
    shape,
    /// What a case has only because it must be spelt one way or the other. A line keeps it only if
    /// the subject answers the same case rightly when it is spelt otherwise.
    accident,
  };

  std::string_view key;
  Form form;
  Role role;
  /// It is about the subject's answer, so it cannot be told from the case alone.
  bool needs_answer = false;
  /// A flag that always comes with it, and need not be written beside it.
  std::string_view implies = {};
};

std::span<const Condition> all_conditions();
/// Null if there is none with that key.
const Condition* find_condition(std::string_view key);

/// A flag, whose text is empty, or a condition with its text.
struct Fact {
  /// The key of a Condition.
  std::string_view key;
  std::string text = {};

  [[nodiscard]] const Condition& condition() const { return *find_condition(key); }
  auto operator<=>(const Fact&) const = default;
};

/// All that one failure shows. The same type holds a *pattern*: the part of that which an entry
/// asks for.
struct Facts {
  Symptom symptom = Symptom::wrong_order;
  std::set<Fact> has;
  /// By the key of a Condition. One that is absent is 0 in a failure, and no bound in a pattern.
  std::map<std::string_view, std::size_t> measures;

  /// Adds the fact and what it implies. The key must be that of a Condition.
  void add(std::string_view key, std::string text = {});
  void add_if(bool holds, std::string_view key) {
    if (holds) add(key);
  }
  /// Raises a measure to at least `value`.
  void measure(std::string_view key, std::size_t value);

  [[nodiscard]] bool has_any(std::string_view key) const;
  [[nodiscard]] std::size_t measure_of(std::string_view key) const;
  bool operator==(const Facts&) const = default;
};

/// The one test of whether a failure is "the same": it has the pattern's symptom, and meets each of
/// its conditions. Known entries excuse by it, and findings recognise their repeats by it.
bool covers(const Facts& pattern, const Facts& failure);

/// Whether a case with these facts has all that `pattern` asks of a case, whatever the answer.
bool meets_trigger(const Facts& pattern, const Facts& of_case);

/// No fault of shape alone is known to need more classes than this. A larger measure is a
/// threshold.
inline constexpr std::size_t kLargestShape = 12;

/// Whether nearly any hierarchy would meet the pattern, so that it must excuse nothing.
bool is_too_broad(const Facts& pattern);

}  // namespace c3::check
