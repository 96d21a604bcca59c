#include "properties/laws/judge.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "properties/programs/hierarchies.hpp"

namespace c3::check {
namespace {

/// If a hierarchy was asked as a program, this adds what the tool said about the blamed line.
void quote_subject(Trial& trial) {
  Violation& violation = trial.violation;
  const auto [part, position] = violation.blame;
  if (trial.answer().steps.empty() ||
      (part != Blame::Part::asked_class && part != Blame::Part::lookup))
    return;
  const HierarchyCase& asked = trial.asked();
  const std::size_t step = part == Blame::Part::lookup
                               ? HierarchyProgram::step_of_lookup(asked, position)
                               : HierarchyProgram::step_of(asked.ask[position]);
  if (step >= trial.answer().steps.size() || trial.answer().steps[step].message.empty()) return;
  // The code in a finding has only this lookup, and there its method has no number.
  violation.actual += "; it says: " + boost::replace_all_copy(
                                          trial.answer().steps[step].message,
                                          HierarchyProgram::method_of_lookup(asked, position), "m");
}

}  // namespace

LawPlan::LawPlan(LawSet laws) {
  for (std::size_t index = 0; index < all_laws().size(); ++index) {
    if (!laws[index]) continue;
    const Law& law = all_laws()[index];
    const auto scope = static_cast<std::size_t>(law.scope);
    by_scope_.resize(std::max(by_scope_.size(), scope + 1));
    by_scope_[scope].push_back(static_cast<std::uint8_t>(index));
    if (law.needs != nullptr) inspections_.*law.needs = true;
  }
}

std::span<const std::uint8_t> LawPlan::of(Scope scope) const {
  const auto index = static_cast<std::size_t>(scope);
  return index < by_scope_.size() ? by_scope_[index] : std::span<const std::uint8_t>();
}

LawSet Judge::judge(const Case& asked, const Answer& answer, const LawPlan& plan,
                    std::vector<Violation>& violations) {
  plan_ = &plan;
  violations_ = &violations;
  exercised_.reset();
  trial_.open(asked, answer);
  if (holds(Scope::reply) && answer.outcome == Outcome::answered) {
    by_kind(
        asked, [this](const HierarchyCase&) { judge_hierarchy(); },
        [this](const Scenario&) { holds(Scope::scenario); },
        [this](const Program&) { judge_program(); });
  }
  return exercised_;
}

bool Judge::holds(Scope scope) {
  static const std::span<const Law> laws = all_laws();
  for (const std::size_t law : plan_->of(scope)) {
    const Ruling ruling = laws[law].check(trial_);
    if (ruling == Ruling::not_applicable) continue;
    exercised_[law] = true;
    if (ruling == Ruling::holds) continue;
    trial_.violation.law = laws[law].name;
    quote_subject(trial_);
    violations_->push_back(std::move(trial_.violation));
    return false;
  }
  return true;
}

void Judge::judge_hierarchy() {
  const HierarchyCase& asked = trial_.asked();
  for (trial_.item = 0; trial_.item < asked.rebases.size(); ++trial_.item) {
    holds(Scope::each_rebase);
    // Once a subject has made an invalid change, there is no right state to compare with.
    if (trial_.answer().rebased[trial_.item] && !trial_.valid_rebases()[trial_.item]) return;
  }

  is_wrong_.clear();
  const auto is_wrong = [&](ClassId id) { return !is_wrong_.empty() && is_wrong_[id]; };
  for (std::size_t position = 0; position < asked.ask.size(); ++position) {
    const ClassId id = asked.ask[position];
    const bool inherits_fault =
        !is_wrong_.empty() && std::ranges::any_of(trial_.state().bases(id), is_wrong);
    if (!inherits_fault) trial_.focus(position);
    if (!inherits_fault && holds(Scope::each_class)) continue;
    is_wrong_.resize(asked.size());
    is_wrong_[id] = true;
  }
  for (trial_.item = 0; trial_.item < asked.lookups.size(); ++trial_.item) {
    if (!is_wrong(asked.lookups[trial_.item].on)) holds(Scope::each_lookup);
  }
  if (is_wrong_.empty()) holds(Scope::whole_hierarchy);
}

void Judge::judge_program() {
  const Program& program = trial_.program();
  is_wrong_.assign(program.steps.size(), false);
  for (const std::size_t index : dependency_order(program)) {
    bool inherits_fault = false;
    for_each_use(program.steps[index],
                 [&](const Use& use) { inherits_fault |= use.is_step() && is_wrong_[use.step()]; });
    trial_.item = index;
    is_wrong_[index] = inherits_fault || !holds(Scope::each_step);
    // The law on class statements may not be chosen, and still a refused class spoils its users.
    if (!program.steps[index].is_question() &&
        trial_.answer().steps[index].kind == StepResult::Kind::raised)
      is_wrong_[index] = true;
  }
  holds(Scope::whole_program);
}

bool Judge::derive(const Law& relation, Variant& variant) {
  if (!relation.derive(trial_, variant)) return false;
  if (!trial_.features.never_rejects) return true;
  scratch_.judge(variant.changed);
  return scratch_.accepts_all();
}

std::optional<Violation> Judge::compare(const Law& relation, const Variant& variant) {
  trial_.focus(0);
  const bool as_predicted = trial_.verdict().accepted != variant.predicted.empty() &&
                            std::ranges::equal(trial_.order(), variant.predicted);
  if (as_predicted != variant.must_differ) return std::nullopt;
  trial_.class_broken(
      "after the change that the relation makes, the answer is not the one predicted from the "
      "first");
  Violation violation = std::move(trial_.violation);
  violation.law = relation.name;
  violation.symptom = Symptom::wrong_order;
  violation.expected = trial_.name(trial_.id()) + (variant.must_differ ? ": anything but " : ": ") +
                       (variant.predicted.empty() ? "rejected" : trial_.show(variant.predicted));
  // The failure is reported on the original case, in which no one class is to blame.
  violation.blame = {};
  return violation;
}

}  // namespace c3::check
