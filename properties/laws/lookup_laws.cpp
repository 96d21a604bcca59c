// What an attribute lookup and `super()` must find.
#include <fmt/core.h>

#include "properties/laws/laws.hpp"
#include "properties/oracle/lookups.hpp"

namespace c3::check::laws {
namespace {

Ruling check_lookup(Trial& trial, bool through_super) {
  const Lookup& lookup = trial.asked().lookups[trial.item];
  const Verdict& verdict = *trial.verdict_on(lookup.on);
  if ((lookup.after != kNoClass) != through_super || !verdict.accepted ||
      trial.answer().found[trial.item] == kUndecided)
    return Ruling::not_applicable;
  const ClassSpan order =
      verdict.has_order ? trial.answer().classes(verdict) : trial.oracle.order(lookup.on);
  if (through_super && std::ranges::count(order, lookup.after) == 0) return Ruling::not_applicable;
  const ClassId expected = first_definition(lookup, order);
  const ClassId actual = trial.answer().found[trial.item];
  if (actual == expected) return Ruling::holds;

  const std::string instance = trial.name(lookup.on) + "()";
  const std::string question = fmt::format(
      "with {0} defined in {1}, {2}.{0} finds ",
      trial.features.support.has_hierarchies_as_programs ? "m" : "x",
      lookup.defined_in.empty() ? "no class" : trial.show(lookup.defined_in),
      through_super ? fmt::format("super({}, {})", trial.name(lookup.after), instance) : instance);
  const auto result = [&](ClassId found) {
    return question + (found == kNoClass ? "nothing" : "that of " + trial.name(found));
  };
  return trial.broken({.symptom = through_super ? Symptom::wrong_super : Symptom::wrong_lookup,
                       .detail = fmt::format(
                           "{} is {}", verdict.has_order ? "the subject's own order" : "the order",
                           trial.show(order)),
                       .expected = result(expected),
                       .actual = result(actual),
                       .blame = {Blame::Part::lookup, trial.item}});
}

}  // namespace

Ruling lookup_finds_first(Trial& trial) { return check_lookup(trial, false); }

Ruling super_finds_next(Trial& trial) { return check_lookup(trial, true); }

}  // namespace c3::check::laws
