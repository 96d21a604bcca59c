// The laws that only our own engines are held to. They judge the results of a case's Inspections.
#include <fmt/core.h>

#include "properties/laws/laws.hpp"

namespace c3::check::laws {
namespace {

Ruling agrees(Trial& trial, std::string_view which, const SecondOpinion& opinion) {
  if (!opinion.given) return Ruling::not_applicable;
  if (!opinion.position) return Ruling::holds;
  trial.focus(*opinion.position);
  return trial.class_broken(
      fmt::format("{} gives {} ({}), against {} ({})", which, to_string(opinion.resolution.status),
                  trial.show(opinion.resolution.classes), to_string(trial.verdict().reason),
                  trial.show(trial.answer().classes(trial.verdict()))));
}

/// Turns to the class that the answer explains, if there is one.
bool focus_on_explained(Trial& trial) {
  const std::optional<std::uint32_t> position = trial.answer().explanation.position;
  if (position) trial.focus(*position);
  return position.has_value();
}

bool precedes(ClassSpan chain, ClassId before, ClassId after) {
  return std::find(std::ranges::find(chain, before), chain.end(), after) != chain.end() &&
         before != after;
}

bool has_its_cause(const Trial& trial, const Constraint& constraint) {
  const auto& [before, after, cause, origin] = constraint;
  const auto in_order_of = [&](ClassId id) {
    return precedes(trial.oracle.order(id), constraint.before, constraint.after);
  };
  if (cause == Constraint::Cause::base_list)
    return precedes(trial.state().bases(origin), before, after);
  if (cause == Constraint::Cause::inheritance) return origin == before && in_order_of(before);
  return in_order_of(origin) && std::ranges::none_of(trial.state().bases(origin), in_order_of);
}

/// The length of a shortest cycle of constraints, by Floyd and Warshall.
std::size_t girth(const Trial& trial) {
  const std::size_t count = trial.state().size();
  std::vector<std::size_t> distance(count * count, count + 1);
  const auto add = [&](ClassSpan chain) {
    for (std::size_t j = 0; j < chain.size(); ++j) {
      for (const ClassId before : chain.first(j)) distance[(before * count) + chain[j]] = 1;
    }
  };
  add(trial.bases());
  for (const ClassId base : trial.bases()) add(trial.oracle.order(base));
  std::size_t shortest = count + 1;
  const ClassSpan members = trial.oracle.keep_first(trial.id());
  for (const ClassId via : members) {
    for (const ClassId from : members) {
      for (const ClassId to : members) {
        std::size_t& direct = distance[(from * count) + to];
        direct = std::min(direct, distance[(from * count) + via] + distance[(via * count) + to]);
        if (from == to) shortest = std::min(shortest, direct);
      }
    }
  }
  return shortest;
}

bool is_cure(const Trial& trial, const Cure& cure,
             bool (*is_of_its_kind)(const ClassList& before, const ClassList& after)) {
  if (cure.empty()) return true;
  HierarchyCase cured = trial.state();
  for (const BasesChange& change : cure) {
    ClassList before = std::exchange(cured.classes[change.id].bases, change.bases);
    ClassList after = change.bases;
    std::ranges::sort(before);
    std::ranges::sort(after);
    if (!is_of_its_kind(before, after)) return false;
  }
  Oracle oracle;
  oracle.judge(cured);
  for (ClassId id = 0; id < cured.size(); ++id) {
    if (!oracle.accepts(id) && (id == trial.id() || trial.oracle.accepts(id))) return false;
  }
  return true;
}

}  // namespace

Ruling equals_reference(Trial& trial) {
  return agrees(trial, "the reference", trial.answer().reference);
}

Ruling equals_one_at_a_time(Trial& trial) {
  return agrees(trial, "adding one class at a time", trial.answer().one_at_a_time);
}

Ruling conflict_is_a_cycle(Trial& trial) {
  if (!focus_on_explained(trial) || trial.verdict().reason != Status::inconsistent)
    return Ruling::not_applicable;
  const std::vector<Constraint>& cycle = trial.answer().explanation.conflict;
  if (cycle.empty()) return trial.class_broken("no cycle of constraints explains the rejection");
  for (std::size_t i = 0; i < cycle.size(); ++i) {
    const Constraint& constraint = cycle[i];
    const auto in_order_of = [&](ClassId base) {
      return precedes(trial.oracle.order(base), constraint.before, constraint.after);
    };
    const bool binds = precedes(trial.bases(), constraint.before, constraint.after) ||
                       std::ranges::any_of(trial.bases(), in_order_of);
    if (!binds || constraint.after != cycle[(i + 1) % cycle.size()].before ||
        !has_its_cause(trial, constraint)) {
      return trial.class_broken(
          fmt::format("the explanation's claim that {} precedes {} is unfounded",
                      trial.name(constraint.before), trial.name(constraint.after)));
    }
  }
  return cycle.size() == girth(trial)
             ? Ruling::holds
             : trial.class_broken("the explanation's cycle is not a shortest one");
}

Ruling cures_work(Trial& trial) {
  if (!focus_on_explained(trial)) return Ruling::not_applicable;
  const Cures& cures = trial.answer().explanation.cures;
  if (cures.removal.empty() && !cures.cut_short)
    return trial.class_broken("no cure was found, although keeping one base is always one");
  const bool work =
      is_cure(trial, cures.reordering,
              [](const ClassList& before, const ClassList& after) { return before == after; }) &&
      is_cure(trial, cures.removal,
              [](const ClassList& before, const ClassList& after) {
                return std::ranges::includes(before, after);
              }) &&
      is_cure(trial, cures.redundant_bases, [](const ClassList& before, const ClassList& after) {
        return std::ranges::includes(after, before);
      });
  return work ? Ruling::holds : trial.class_broken("a suggested cure does not work");
}

}  // namespace c3::check::laws
