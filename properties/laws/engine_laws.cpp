// The laws that only our own engines are held to.
#include <fmt/core.h>

#include "c3/explain/conflict.hpp"
#include "c3/explain/cure.hpp"
#include "c3/linearize/class_table.hpp"
#include "c3/linearize/reference.hpp"
#include "properties/laws/laws.hpp"

namespace c3::check::laws {
namespace {

/// Compares every verdict, blame included, with `other(id)`: a status and a range of classes.
template <typename Other>
Ruling equals(Trial& trial, std::string_view which, const Other& other) {
  for (std::size_t i = 0; i < trial.asked().ask.size(); ++i) {
    const Verdict& verdict = trial.answer().verdicts[i];
    const ClassSpan given = trial.answer().classes(verdict);
    const Resolution& expected = other(trial.asked().ask[i]);
    if (verdict.accepted == (expected.status == Status::ok) && verdict.reason == expected.status &&
        std::ranges::equal(given, expected.classes))
      continue;
    trial.focus(i);
    return trial.class_broken(fmt::format("{} gives {} ({}), against {} ({})", which,
                                          to_string(expected.status), trial.show(expected.classes),
                                          to_string(verdict.reason), trial.show(given)));
  }
  return Ruling::holds;
}

/// Focuses on the last class that the subject rejects for `reason`, if the case is small.
bool focus_on_rejected(Trial& trial, Status reason) {
  if (trial.state().size() > kSmallCase) return false;
  for (std::size_t i = trial.asked().ask.size(); i-- > 0;) {
    if (trial.answer().verdicts[i].reason != reason) continue;
    trial.focus(i);
    trial.scratch.engine.assign(trial.hierarchy());
    return true;
  }
  return false;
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
  Case cured = trial.state();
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
  // The textbook merge scans every tail for every head, which rules out the largest cases.
  constexpr std::size_t kMostSteps = 20'000'000;
  std::size_t steps = 0;
  for (ClassId id = 0; id < trial.state().size(); ++id) {
    const std::size_t length = trial.oracle.keep_first(id).size();
    steps += length * length * (trial.state().bases(id).size() + 1);
  }
  if (steps > kMostSteps) return Ruling::not_applicable;
  const std::vector<Resolution> reference = linearize_reference(trial.hierarchy());
  return equals(trial, "the reference",
                [&](ClassId id) -> const Resolution& { return reference[id]; });
}

Ruling equals_one_at_a_time(Trial& trial) {
  const Hierarchy& hierarchy = trial.hierarchy();
  if (!hierarchy.bases_come_first()) return Ruling::not_applicable;
  ClassTable& table = trial.scratch.table;
  while (table.size() != 0) table.pop_back();
  for (ClassId id = 0; id < hierarchy.size(); ++id)
    table.add("", hierarchy.bases(id), hierarchy.style(id));
  Resolution resolution;
  return equals(trial, "adding one class at a time", [&](ClassId id) -> const Resolution& {
    if (table.status(id) != Status::ok) return resolution = table.orders().resolution(id);
    resolution.status = Status::ok;
    resolution.classes.assign(table.order(id).begin(), table.order(id).end());
    return resolution;
  });
}

Ruling conflict_is_a_cycle(Trial& trial) {
  if (!focus_on_rejected(trial, Status::inconsistent)) return Ruling::not_applicable;
  const std::vector<Constraint> cycle =
      find_conflict(trial.hierarchy(), trial.scratch.engine, trial.id()).cycle;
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
  constexpr std::size_t kBudget = 4000;
  if (!focus_on_rejected(trial, Status::inconsistent) &&
      !focus_on_rejected(trial, Status::duplicate_base))
    return Ruling::not_applicable;
  const Cures cures = find_cures(trial.hierarchy(), trial.scratch.engine, trial.id(), kBudget);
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
