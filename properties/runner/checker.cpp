#include "properties/runner/checker.hpp"

#include <bit>

#include "properties/generators/random.hpp"
#include "properties/laws/lookups.hpp"

namespace c3::check {
namespace {

/// One case in this many runs an occasional law.
constexpr std::size_t kOccasionalOdds = 4;

constexpr std::size_t slot(Scope scope) { return static_cast<std::size_t>(scope); }

}  // namespace

void Tally::add(const Tally& other) {
  cases += other.cases;
  unsupported += other.unsupported;
  too_slow += other.too_slow;
  if (first_unsupported.empty()) first_unsupported = other.first_unsupported;
  for (std::size_t law = 0; law < kMostLaws; ++law) exercised[law] += other.exercised[law];
}

Checker::Checker(Subject& subject, LawSet laws) : subject_(subject), trial_(subject.features()) {
  std::size_t regular_count = 0;
  for (std::size_t law = 0; law < all_laws().size(); ++law) {
    if (!laws[law]) continue;
    everything_[slot(all_laws()[law].scope)].push_back(law);
    if (all_laws()[law].occasional) continue;
    regular_[slot(all_laws()[law].scope)].push_back(law);
    ++regular_count;
  }
  for (std::size_t law = 0; law < all_laws().size(); ++law) {
    if (laws[law] && all_laws()[law].occasional)
      turns_.emplace_back(regular_)[slot(all_laws()[law].scope)].push_back(law);
  }
  // If only occasional laws were chosen, each case must meet them.
  if (regular_count <= 1) turns_.clear();
}

const Checker::Plan& Checker::plan_for(const Case& asked, Depth depth) const {
  if (depth == Depth::none) return regular_;
  if (depth == Depth::all || turns_.empty()) return everything_;
  // By content, so that the choice does not depend on how cases were batched.
  const std::size_t turn =
      asked.is_scenario() ? turns_.size()
                          : Random::mix(content_hash(asked)) % (kOccasionalOdds * turns_.size());
  return turn < turns_.size() ? turns_[turn] : regular_;
}

std::size_t Checker::check_some(std::span<Case> cases, std::vector<Failure>& failures, Depth depth,
                                Patience patience) {
  cases = cases.first(std::min(cases.size(), subject_.batch_size()));
  for (Case& asked : cases) plan_lookups(asked, features(), oracle_);
  if (answers_.size() < cases.size()) answers_.resize(cases.size());
  const std::size_t answered = subject_.answer(cases, answers_, patience);

  pending_.clear();
  for (std::size_t i = 0; i < answered; ++i) {
    const Plan& plan = plan_for(cases[i], depth);
    const std::size_t failures_before = failures.size();
    const LawSet exercised = judge(cases[i], answers_[i], plan, i, failures);
    for (std::uint64_t bits = exercised.to_ullong(); bits != 0; bits &= bits - 1)
      ++tally.exercised[static_cast<std::size_t>(std::countr_zero(bits))];
    if (answers_[i].outcome == Outcome::unsupported) {
      if (tally.unsupported++ == 0) tally.first_unsupported = answers_[i].message;
    } else {
      ++(exercised[0] ? tally.cases : tally.too_slow);
    }
    if (failures.size() != failures_before || answers_[i].outcome != Outcome::answered ||
        cases[i].is_scenario())
      continue;
    for (const std::size_t law : plan[slot(Scope::relation)]) {
      if (Variant variant; all_laws()[law].derive(trial_, variant))
        pending_.push_back({law, i, std::move(variant)});
    }
  }
  if (!pending_.empty()) check_variants(cases, failures, patience);
  return answered;
}

std::vector<Failure> Checker::check(Case one, Patience patience) {
  std::vector<Failure> failures;
  check_some({&one, 1}, failures, Depth::all, patience);
  return failures;
}

LawSet Checker::judge(const Case& asked, const Answer& answer, const Plan& plan, std::size_t source,
                      std::vector<Failure>& failures) {
  LawSet exercised;
  const std::size_t first_failure = failures.size();
  const auto run = [&](Scope scope) {
    for (const std::size_t law : plan[slot(scope)]) {
      const Ruling ruling = all_laws()[law].check(trial_);
      if (ruling == Ruling::not_applicable) continue;
      exercised[law] = true;
      if (ruling == Ruling::holds) continue;
      const auto same = [&](const Failure& earlier) {
        return earlier.violation.symptom == trial_.violation.symptom;
      };
      if (std::ranges::none_of(std::span(failures).subspan(first_failure), same)) {
        trial_.violation.law = all_laws()[law].name;
        failures.push_back({asked, answer, std::move(trial_.violation), source});
      }
      return false;
    }
    return true;
  };

  trial_.open(asked, answer);
  if (!run(Scope::reply) || answer.outcome != Outcome::answered) return exercised;
  if (asked.is_scenario()) {
    run(Scope::scenario);
    return exercised;
  }
  // Once a subject has made an invalid change, there is no right state to compare with.
  run(Scope::steps);
  for (std::size_t step = 0; step < asked.rebases.size(); ++step) {
    if (answer.rebased[step] && !trial_.valid_rebases()[step]) return exercised;
  }
  constexpr std::size_t kMostWrongClasses = 8;
  std::size_t wrong_classes = 0;
  for (std::size_t position = 0; position < asked.ask.size() && wrong_classes < kMostWrongClasses;
       ++position) {
    trial_.focus(position);
    if (!run(Scope::each_class)) ++wrong_classes;
  }
  if (wrong_classes == 0) run(Scope::whole_case);
  return exercised;
}

void Checker::check_variants(std::span<const Case> originals, std::vector<Failure>& failures,
                             Patience patience) {
  std::vector<Case> variants;
  variants.reserve(pending_.size());
  for (Pending& pending : pending_) variants.push_back(std::move(pending.variant.changed));
  std::vector<Answer> answers(variants.size());
  for (std::size_t done = 0; done < variants.size();) {
    done += subject_.answer(std::span(variants).subspan(done), std::span(answers).subspan(done),
                            patience);
  }

  for (std::size_t i = 0; i < variants.size(); ++i) {
    const auto& [law, source, variant] = pending_[i];
    const Answer& answer = answers[i];
    if (answer.outcome == Outcome::answered) {
      ++tally.exercised[law];
      const Verdict& verdict = answer.verdicts[0];
      const bool as_predicted =
          verdict.accepted != variant.predicted.empty() &&
          (!verdict.accepted || std::ranges::equal(answer.classes(verdict), variant.predicted));
      if (as_predicted != variant.must_differ) continue;
    }
    // A wrong answer to the variant makes the better report, since it needs one case instead of
    // two.
    const std::size_t failures_before = failures.size();
    judge(variants[i], answer, regular_, source, failures);
    if (failures.size() != failures_before || answer.outcome != Outcome::answered) continue;
    trial_.focus(0);
    trial_.class_broken(
        "after the change that the relation makes, the answer is not the one predicted from the "
        "first");
    trial_.violation.law = all_laws()[law].name;
    trial_.violation.symptom = Symptom::wrong_order;
    trial_.violation.expected =
        trial_.name(trial_.id()) + (variant.must_differ ? ": anything but " : ": ") +
        (variant.predicted.empty() ? "rejected" : trial_.show(variant.predicted));
    failures.push_back({originals[source], answers_[source], std::move(trial_.violation), source});
  }
}

}  // namespace c3::check
