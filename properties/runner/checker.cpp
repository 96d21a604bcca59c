#include "properties/runner/checker.hpp"

#include <bit>

#include "properties/cases/packing.hpp"
#include "properties/generators/random.hpp"
#include "properties/oracle/lookups.hpp"
#include "properties/runner/cliff.hpp"

namespace c3::check {
namespace {

/// One case in this many is put to an occasional law.
constexpr std::size_t kOccasionalOdds = 4;

LawSet occasional_among(LawSet laws) {
  for (std::size_t law = 0; law < all_laws().size(); ++law)
    laws[law] = laws[law] && all_laws()[law].occasional;
  return laws;
}

/// If only occasional laws were chosen, each case must meet them.
LawSet regular_among(LawSet laws) {
  const LawSet regular = laws & ~occasional_among(laws);
  return regular == laws_of(Scope::reply) ? laws : regular;
}

/// Whether the answer's first verdict is that order.
bool gives(const Answer& answer, ClassSpan order) {
  return !order.empty() && answer.verdicts[0].has_order &&
         std::ranges::equal(answer.classes(answer.verdicts[0]), order);
}

std::uint64_t number_of(const Asking& asking, std::size_t index) {
  return asking.numbers.empty() ? index : asking.numbers[index];
}

}  // namespace

std::span<Case> next_request(std::span<Case> cases, const CostModel& cost) {
  std::size_t count = 0;
  for (std::size_t bulk = 0; count < cases.size(); ++count) {
    bulk += bulk_of(cases[count]);
    if (bulk > cost.batch_size()) break;
  }
  return cases.first(std::max<std::size_t>(count, 1));
}

bool is_ordinary(const Case& asked) {
  constexpr std::size_t kMostClasses = 16;
  constexpr std::size_t kMostBases = 6;
  const auto* const hierarchy = std::get_if<HierarchyCase>(&asked);
  if (hierarchy == nullptr || hierarchy->size() > kMostClasses || !hierarchy->rebases.empty() ||
      !hierarchy->bases_come_first())
    return false;
  Oracle oracle;
  return std::ranges::all_of(hierarchy->classes, [&](const ClassDecl& declared) {
    const Status status = oracle.declare(declared.bases);
    return declared.name.empty() && !declared.classic && declared.bases.size() <= kMostBases &&
           (status == Status::ok || status == Status::inconsistent);
  });
}

void Tally::add(const Tally& other) {
  if (unsupported == 0 || (ordinary_unsupported == 0 && other.ordinary_unsupported > 0))
    first_unsupported = other.first_unsupported;
  cases += other.cases;
  unsupported += other.unsupported;
  ordinary_unsupported += other.ordinary_unsupported;
  too_slow += other.too_slow;
  undecided += other.undecided;
  for (std::size_t law = 0; law < kMostLaws; ++law) exercised[law] += other.exercised[law];
}

void Tally::add_unsupported(const std::string& reason, bool is_ordinary) {
  add({.unsupported = 1,
       .ordinary_unsupported = is_ordinary ? 1U : 0U,
       .first_unsupported = reason});
}

Checker::Checker(Subject& subject, LawSet laws)
    : subject_(subject),
      regular_(regular_among(laws)),
      everything_(laws),
      judge_(subject.features()) {
  const LawSet regular = regular_among(laws);
  for (std::size_t law = 0; law < all_laws().size(); ++law) {
    if (laws[law] && !regular[law]) turns_.emplace_back(LawSet(regular).set(law));
  }
}

const LawPlan& Checker::plan_for(const Case& asked, Depth depth) const {
  if (depth == Depth::all) return everything_;
  const auto* const hierarchy = std::get_if<HierarchyCase>(&asked);
  if (depth == Depth::none || turns_.empty() || hierarchy == nullptr) return regular_;
  // By content, so that the choice does not depend on how cases were batched.
  const std::size_t turn =
      Random::mix(content_hash(*hierarchy)) % (kOccasionalOdds * turns_.size());
  return turn < turns_.size() ? turns_[turn] : regular_;
}

void Checker::prepare(Case& asked, const LawPlan& plan, const Asking& asking) {
  auto* const hierarchy = std::get_if<HierarchyCase>(&asked);
  if (hierarchy == nullptr) return;
  if (!asking.keeps_lookups) plan_lookups(*hierarchy, features(), oracle_);
  if (asking.depth == Depth::in_turn && features().support.has_hierarchies_as_programs)
    thin_lookups(*hierarchy);
  hierarchy->inspections = plan.inspections();
}

std::size_t Checker::send(std::span<const Case> cases, std::span<Answer> answers,
                          const Asking& asking) {
  const Subject::Reply reply = subject_.ask(cases, answers, asking.patience);
  seconds_ = reply.seconds;
  if (const auto& incident = reply.incident) {
    judge(cases[incident->index], incident->death, regular_, number_of(asking, incident->index),
          [&] { return incident->mark; });
    sightings.back().needs_history = true;
  }
  return reply.answered;
}

std::size_t Checker::check_some(std::span<Case> cases, const Asking& asking) {
  cases = cases.first(std::min(cases.size(), features().max_batch));
  plans_.clear();
  for (Case& asked : cases) {
    plans_.push_back(&plan_for(asked, asking.depth));
    prepare(asked, *plans_.back(), asking);
  }
  if (answers_.size() < cases.size()) answers_.resize(cases.size());
  const std::size_t answered = send(cases, answers_, asking);

  for (std::size_t i = 0; i < answered; ++i) {
    Answer& answer = answers_[i];
    const auto mark = [&] { return subject_.mark_of(i); };
    // A timeout ends a reply, so no mark is needed after the subject has been asked more.
    if (answer.outcome == Outcome::timed_out && is_large(cases[i])) {
      const bool hangs =
          is_hang(std::get<HierarchyCase>(cases[i]), answer, mark(), number_of(asking, i));
      if (!hangs) answer.outcome = Outcome::too_slow;
      count(cases[i], answer, hangs ? laws_of(Scope::reply) : LawSet());
      continue;
    }
    const std::size_t seen_before = sightings.size();
    count(cases[i], answer, judge(cases[i], answer, *plans_[i], number_of(asking, i), mark));
    if (sightings.size() == seen_before && answer.outcome == Outcome::answered)
      derive_variants(cases[i], *plans_[i], number_of(asking, i));
  }
  return answered;
}

void Checker::check_all(std::span<Case> cases, Asking asking) {
  std::vector<std::uint64_t> numbers(cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) numbers[i] = number_of(asking, i);
  for (std::size_t done = 0; done < cases.size();) {
    asking.numbers = std::span(numbers).subspan(done);
    done += check_some(next_request(cases.subspan(done), subject_.cost()), asking);
  }
  check_variants();
}

bool Checker::check_as_one(std::span<Case> cases, std::size_t blamed, const Asking& asking) {
  for (Case& asked : cases) prepare(asked, plan_for(asked, asking.depth));
  if (answers_.size() < cases.size()) answers_.resize(cases.size());
  const std::optional<Answer> death = subject_.ask_once(cases, answers_, asking.patience);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (death && i != blamed) continue;
    const Answer& answer = death ? *death : answers_[i];
    count(cases[i], answer,
          judge(cases[i], answer, plan_for(cases[i], asking.depth), number_of(asking, i),
                [&] { return subject_.mark_of(i); }));
  }
  return !death;
}

void Checker::check_answer(const Case& asked, const Answer& answer) {
  judge(asked, answer, regular_, 0, [] { return Recording::Mark(); });
}

LawSet Checker::judge(const Case& asked, const Answer& answer, const LawPlan& plan,
                      std::uint64_t number, const std::function<Recording::Mark()>& mark) {
  violations_.clear();
  const LawSet exercised = judge_.judge(asked, answer, plan, violations_);
  if (violations_.empty()) return exercised;
  const Recording::Mark place = mark();
  Failure failure{
      std::make_shared<Case>(asked), std::make_shared<Answer>(answer), {}, place.earlier_cases()};
  for (Violation& violation : violations_) {
    failure.violation = std::move(violation);
    sightings.push_back({failure, number, place});
  }
  return exercised;
}

void Checker::count(const Case& asked, const Answer& answer, LawSet exercised) {
  for (std::uint64_t bits = exercised.to_ullong(); bits != 0; bits &= bits - 1)
    ++tally.exercised[static_cast<std::size_t>(std::countr_zero(bits))];
  if (const auto* const program = std::get_if<Program>(&asked)) {
    for (std::size_t step = 0; step < answer.steps.size(); ++step)
      tally.undecided +=
          program->steps[step].is_question() && answer.steps[step].kind == StepResult::Kind::unknown
              ? 1
              : 0;
  } else if (!answer.steps.empty()) {
    tally.undecided += static_cast<std::uint64_t>(std::ranges::count(answer.found, kUndecided));
  }
  if (answer.outcome == Outcome::unsupported) {
    tally.add_unsupported(answer.message, is_ordinary(asked));
  } else {
    ++(is_judged(answer.outcome) ? tally.cases : tally.too_slow);
  }
}

/// Decides whether a timeout on a large case is a hang, and if so records the sighting.
bool Checker::is_hang(const HierarchyCase& large, const Answer& timeout, Recording::Mark mark,
                      std::uint64_t number) {
  Case hung = large;
  Answer death = timeout;
  const double seconds = seconds_;
  const auto ask = [&](const HierarchyCase& smaller, std::optional<double> patience) {
    Case asked = smaller;
    Answer answer;
    prepare(asked, regular_);
    send({&asked, 1}, {&answer, 1}, {.patience = patience});
    if (answer.outcome != Outcome::timed_out) {
      judge(asked, answer, regular_, number, [&] { return subject_.mark_of(0); });
      return answer.outcome;
    }
    hung = std::move(asked);
    death = std::move(answer);
    mark = subject_.mark_of(0);
    return Outcome::timed_out;
  };
  const bool found = is_past_a_cliff(large, features(),
                                     subject_.budget().quick_wait(subject_.cost().fixed()), ask);
  seconds_ = seconds;
  if (!found) return false;
  judge(hung, death, regular_, number, [&] { return mark; });
  if (is_large(hung))
    sightings.back().failure.violation.detail +=
        ", though it answers a slightly smaller case quickly";
  return true;
}

void Checker::derive_variants(const Case& asked, const LawPlan& plan, std::uint64_t number) {
  if (!std::holds_alternative<HierarchyCase>(asked)) return;
  for (const std::size_t law : plan.of(Scope::relation)) {
    Variant variant;
    if (!judge_.derive(all_laws()[law], variant)) continue;
    pack({&asked, 1}, packed_);
    waiting_.push_back({&all_laws()[law], std::move(variant), packed_, number});
  }
}

void Checker::check_variants() {
  std::vector<WaitingVariant> waiting = std::exchange(waiting_, {});
  std::vector<Case> cases;
  std::vector<std::uint64_t> numbers;
  for (WaitingVariant& one : waiting) {
    one.variant.changed.lookups.clear();
    one.variant.changed.inspections = {};
    cases.emplace_back(std::move(one.variant.changed));
    numbers.push_back(one.number);
  }
  for (std::size_t done = 0; done < cases.size();) {
    const std::span<const Case> batch =
        next_request(std::span(cases).subspan(done), subject_.cost());
    if (answers_.size() < batch.size()) answers_.resize(batch.size());
    const std::size_t answered =
        send(batch, answers_, {.numbers = std::span(numbers).subspan(done)});
    for (std::size_t i = 0; i < answered; ++i, ++done) {
      const WaitingVariant& one = waiting[done];
      Answer& answer = answers_[i];
      const auto mark = [&] { return subject_.mark_of(i); };
      if (answer.outcome == Outcome::timed_out && is_large(batch[i])) {
        is_hang(std::get<HierarchyCase>(batch[i]), answer, mark(), one.number);
        continue;
      }
      const bool is_answered = answer.outcome == Outcome::answered;
      tally.exercised[one.relation - all_laws().data()] += is_answered ? 1 : 0;
      // The original was judged, so the very order that follows from it needs no more judging.
      if (is_answered && !one.variant.must_differ && gives(answer, one.variant.predicted)) continue;
      // A wrong answer to the variant makes the better report, since it needs one case and not two.
      const std::size_t seen_before = sightings.size();
      judge(batch[i], answer, regular_, one.number, mark);
      if (!is_answered || sightings.size() != seen_before) continue;
      if (std::optional<Violation> violation = judge_.compare(*one.relation, one.variant)) {
        std::vector<Case> original;
        unpack(one.original, original);
        sightings.push_back({{std::make_shared<Case>(std::move(original[0])),
                              std::make_shared<Answer>(), std::move(*violation)},
                             one.number});
      }
    }
  }
}

}  // namespace c3::check
