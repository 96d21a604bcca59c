#include "properties/laws/lookups.hpp"

#include <fmt/core.h>

#include "properties/laws/laws.hpp"

namespace c3::check {
namespace {

constexpr std::size_t kClassesProbed = 2;
constexpr std::size_t kPlacesProbed = 12;

void plan_for(Case& asked, ClassId id, ClassList order, const Features& features) {
  // Nothing can be defined in a built-in root.
  if (asked.rooted) std::erase(order, 0);
  const auto add = [&](ClassId after, ClassList defined_in) {
    std::ranges::sort(defined_in);
    asked.lookups.push_back({id, after, std::move(defined_in)});
  };
  const std::size_t places = std::min(order.size(), kPlacesProbed);
  for (std::size_t k = 0; k < places; ++k) {
    const std::size_t at = places == 1 ? 0 : k * (order.size() - 1) / (places - 1);
    const auto window = [&](std::size_t first, std::size_t end) {
      return ClassList(order.begin() + static_cast<std::ptrdiff_t>(first),
                       order.begin() + static_cast<std::ptrdiff_t>(std::min(end, order.size())));
    };
    if (features.lookup) add(kNoClass, window(at, at + 2));
    if (features.super && !asked.classes[order[at]].classic)
      add(order[at], window(at - std::min<std::size_t>(at, 1), at + 3));
  }
}

Ruling check_lookups(Trial& trial, bool through_super) {
  const std::vector<Lookup>& lookups = trial.asked().lookups;
  Ruling ruling = Ruling::not_applicable;
  for (std::size_t i = 0; i < lookups.size(); ++i) {
    const Lookup& lookup = lookups[i];
    const Verdict& verdict = *trial.verdict_on(lookup.on);
    if ((lookup.after != kNoClass) != through_super || !verdict.accepted) continue;
    const ClassSpan order =
        verdict.has_order ? trial.answer().classes(verdict) : trial.oracle.order(lookup.on);
    if (through_super && std::ranges::count(order, lookup.after) == 0) continue;
    ruling = Ruling::holds;
    const ClassId expected = first_definition(lookup, order);
    if (trial.answer().found[i] == expected) continue;
    const std::string instance = trial.name(lookup.on) + "()";
    const std::string question =
        fmt::format("with x defined in {}, {}.x finds ", trial.show(lookup.defined_in),
                    through_super ? fmt::format("super({}, {})", trial.name(lookup.after), instance)
                                  : instance);
    const auto result = [&](ClassId found) {
      return question + (found == kNoClass ? "nothing" : "that of " + trial.name(found));
    };
    return trial.broken(
        {.symptom = through_super ? Symptom::wrong_super : Symptom::wrong_lookup,
         .detail =
             fmt::format("{} is {}", verdict.has_order ? "the subject's own order" : "the order",
                         trial.show(order)),
         .expected = result(expected),
         .actual = result(trial.answer().found[i]),
         .position = i});
  }
  return ruling;
}

}  // namespace

void plan_lookups(Case& asked, const Features& features, Oracle& oracle) {
  asked.lookups.clear();
  if (asked.is_scenario() || !(features.lookup || features.super)) return;
  if (asked.rebases.empty()) {
    oracle.judge(asked);
  } else {
    Case state;
    apply_rebases(asked, nullptr, state, oracle);
  }
  ClassList probed = asked.ask;
  std::ranges::sort(probed, std::greater{},
                    [&](ClassId id) { return std::pair(oracle.order(id).size(), id); });
  probed.erase(std::unique(probed.begin(), probed.end()), probed.end());
  probed.resize(std::min(probed.size(), kClassesProbed));
  for (const ClassId id : probed)
    plan_for(asked, id, {oracle.order(id).begin(), oracle.order(id).end()}, features);
}

ClassId first_definition(const Lookup& lookup, ClassSpan order) {
  if (lookup.after != kNoClass) {
    const auto skipped =
        static_cast<std::size_t>(std::ranges::find(order, lookup.after) - order.begin());
    order = order.subspan(std::min(skipped + 1, order.size()));
  }
  const auto found = std::ranges::find_first_of(order, lookup.defined_in);
  return found == order.end() ? kNoClass : *found;
}

Ruling laws::lookup_finds_first(Trial& trial) { return check_lookups(trial, false); }

Ruling laws::super_finds_next(Trial& trial) { return check_lookups(trial, true); }

}  // namespace c3::check
