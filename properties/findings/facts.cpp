#include "properties/findings/facts.hpp"

#include <stdexcept>

namespace c3::check {
namespace {

using enum Condition::Form;
using enum Condition::Role;
constexpr bool kOfAnswer = true;
constexpr bool kOfCase = false;

/// Entries are written in this order.
constexpr auto kConditions = std::to_array<Condition>({
    {"like", text, identity, kOfAnswer},
    {"says", text, identity, kOfAnswer},
    {"ending", text, identity, kOfAnswer},
    {"complaint", text, identity, kOfAnswer},
    {"mentions", text, manner, kOfAnswer},
    {"how", text, manner, kOfAnswer},
    {"at", text, manner, kOfAnswer},
    {"expected", text, manner, kOfAnswer},
    {"got", text, shape, kOfAnswer},

    {"scenario", flag, cause},
    {"uses", text, cause, kOfCase, "scenario"},
    {"plain-getter", flag, shape, kOfCase, "scenario"},

    {"with", text, cause},
    {"base", text, shape},

    {"duplicate-base", flag, cause},
    {"bad-bases", flag, cause},
    {"forward", flag, cause},
    {"cycle", flag, cause, kOfCase, "forward"},
    {"classic", flag, cause},
    {"asked-twice", flag, cause},

    {"names", flag, cause},
    {"name", text, manner, kOfCase, "names"},
    {"same-names", flag, cause, kOfCase, "names"},
    {"odd-name", flag, shape, kOfCase, "names"},
    {"non-ascii-name", flag, shape, kOfCase, "names"},
    {"names-differ-in-case", flag, shape, kOfCase, "names"},
    {"name-is-prefix", flag, shape, kOfCase, "names"},

    {"rebase", flag, cause},
    {"several-rebases", flag, cause},
    {"rebase-root", flag, cause, kOfAnswer},
    {"rebase-diamond", flag, cause, kOfAnswer},
    {"rebase-to-later", flag, shape},
    {"refused-rebase", flag, shape, kOfAnswer},
    {"rebased-ancestor", flag, shape, kOfAnswer},
    {"rebased-far-ancestor", flag, shape, kOfAnswer},

    {"inconsistent", flag, shape},
    {"diamond", flag, shape},
    {"redundant-base", flag, shape},
    {"not-depth-first", flag, shape},
    {"not-keep-last", flag, shape},
    {"older-base-first", flag, accident},
    {"newer-base-first", flag, accident},
    {"twin-bases", flag, shape},
    {"asked-after-subclass", flag, shape},
    {"implied-root", flag, accident},
    {"explicit-root", flag, accident},
    {"root-among-bases", flag, shape},
    {"takes-older", flag, accident, kOfAnswer},
    {"takes-newer", flag, accident, kOfAnswer},
    {"skips", flag, shape, kOfAnswer},

    {"min-classes", least, shape},
    {"min-order", least, shape},
    {"max-order", most, shape},
    {"min-depth", least, shape},
    {"min-bases", least, shape},
    {"min-merges", least, shape},
    {"min-name", least, shape},
    {"min-earlier", least, shape, kOfAnswer},
});

/// What a pattern must say for a symptom, beyond what ordinary hierarchies have.
struct Breadth {
  Symptom symptom;
  /// A list of up to so many bases does not set a failure apart.
  std::size_t usual_bases;
};

/// The symptoms that are not listed come only from unusual cases, so they need no condition.
constexpr auto kBreadths = std::to_array<Breadth>({
    {Symptom::wrong_order, 2},
    {Symptom::rejects_valid, 2},
    {Symptom::accepts_inconsistent, 2},
    {Symptom::wrong_lookup, 1},
    {Symptom::wrong_super, 1},
    {Symptom::refuses_instance, 1},
    {Symptom::wrong_trace, 2},
    {Symptom::error, 2},
    {Symptom::crash, 2},
    {Symptom::hang, 2},
});

/// What a case must have for a symptom to be possible in it.
constexpr auto kPrerequisites = std::to_array<std::pair<Symptom, std::string_view>>({
    {Symptom::accepts_inconsistent, "inconsistent"},
    {Symptom::accepts_duplicate, "duplicate-base"},
    {Symptom::accepts_cycle, "cycle"},
    {Symptom::wrong_reason, "inconsistent"},
    {Symptom::refuses_rebase, "rebase"},
    {Symptom::accepts_rebase, "rebase"},
    {Symptom::wrong_trace, "scenario"},
});

const Condition& condition_of(std::string_view key) {
  const Condition* const found = find_condition(key);
  if (found == nullptr) throw std::logic_error("no condition is called " + std::string(key));
  return *found;
}

bool meets(const Facts& pattern, const Facts& facts, bool with_answer) {
  const auto is_met = [&](const Fact& fact) {
    return facts.has.contains(fact) || (!with_answer && fact.condition().needs_answer);
  };
  const auto is_within = [&](const auto& bound) {
    const Condition& condition = condition_of(bound.first);
    const std::size_t value = facts.measure_of(bound.first);
    return condition.form == most ? value <= bound.second : value >= bound.second;
  };
  return std::ranges::all_of(pattern.has, is_met) &&
         std::ranges::all_of(pattern.measures, is_within);
}

}  // namespace

std::span<const Condition> all_conditions() { return kConditions; }

const Condition* find_condition(std::string_view key) {
  const auto* const found = std::ranges::find(kConditions, key, &Condition::key);
  return found == kConditions.end() ? nullptr : found;
}

void Facts::add(std::string_view key, std::string text) {
  const Condition& condition = condition_of(key);
  has.insert({condition.key, std::move(text)});
  if (!condition.implies.empty()) has.insert({condition.implies});
}

void Facts::measure(std::string_view key, std::size_t value) {
  if (value > measure_of(key)) measures[condition_of(key).key] = value;
}

bool Facts::has_any(std::string_view key) const {
  const auto found = has.lower_bound({key});
  return found != has.end() && found->key == key;
}

std::size_t Facts::measure_of(std::string_view key) const {
  const auto found = measures.find(key);
  return found == measures.end() ? 0 : found->second;
}

bool covers(const Facts& pattern, const Facts& failure) {
  return pattern.symptom == failure.symptom && meets(pattern, failure, true);
}

bool meets_trigger(const Facts& pattern, const Facts& of_case) {
  const auto is_lacking = [&](const auto& needed) {
    return needed.first == pattern.symptom && !of_case.has_any(needed.second) &&
           !of_case.has.contains({"uses", std::string(needed.second)});
  };
  return std::ranges::none_of(kPrerequisites, is_lacking) && meets(pattern, of_case, false);
}

bool is_too_broad(const Facts& pattern) {
  const auto* const breadth = std::ranges::find(kBreadths, pattern.symptom, &Breadth::symptom);
  if (breadth == kBreadths.end()) return false;
  // A diamond below a root already has a chain of four classes.
  constexpr std::size_t kUsualDepth = 4;
  // Nearly every case comes after any given number of others, and has a class with a short order.
  constexpr std::size_t kAny = ~std::size_t{0};
  const std::map<std::string_view, std::size_t> usual{{"min-earlier", kAny},
                                                      {"max-order", kAny},
                                                      {"min-classes", kLargestShape},
                                                      {"min-order", kLargestShape},
                                                      {"min-depth", kUsualDepth},
                                                      {"min-bases", breadth->usual_bases},
                                                      {"min-merges", 1}};
  const auto is_usual = [&](const auto& bound) {
    return usual.contains(bound.first) && bound.second <= usual.at(bound.first);
  };
  return std::ranges::all_of(pattern.has,
                             [](const Fact& fact) { return fact.key == "scenario"; }) &&
         std::ranges::all_of(pattern.measures, is_usual);
}

}  // namespace c3::check
