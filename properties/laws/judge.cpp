#include "properties/laws/judge.hpp"

namespace c3::check {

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
        [this](const Scenario&) { holds(Scope::scenario); });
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
