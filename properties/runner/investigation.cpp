// Asking the subject about candidates, and shrinking with its answers. The later steps of an
// investigation are in confirmation.cpp and exploration.cpp.
#include "properties/runner/investigation.hpp"

#include <numeric>

#include "properties/shrink/shrinker.hpp"

namespace c3::check {
namespace {

/// Shrinking is bounded by work as well as by time, so that the findings of a quick subject do not
/// depend on the clock. This is about a hundred passes over a case of a thousand classes.
constexpr std::size_t kMostShrinkWork = 30'000'000;
constexpr std::size_t kLargestBatch = 256;

Depth depth_for(const Violation& violation) {
  const std::optional<std::size_t> law = find_law(violation.law);
  return law && all_laws()[*law].occasional ? Depth::all : Depth::none;
}

}  // namespace

Investigation::Investigation(Sighting sighting, Subject& subject, LawSet laws, Describer& describer,
                             const KnownAnswers& answers)
    : found_(std::move(sighting)),
      checker_(subject, laws),
      subject_(subject),
      budget_(subject.budget()),
      describer_(describer),
      answers_(answers),
      depth_(depth_for(found_.failure.violation)),
      deadline_(budget_.elapsed() + budget_.investigation_share()),
      finding_{found_.failure},
      simplest_(*found_.failure.failing),
      repeats_(!found_.needs_history),
      unconfirmed_at_(found_.mark) {
  if (found_.needs_history) finding_.history = found_.mark.history();
}

std::vector<Sighting> Investigation::take_others() {
  std::ranges::move(std::exchange(checker_.sightings, {}), std::back_inserter(others_));
  return std::move(others_);
}

Facts Investigation::facts() {
  return is_hang() && !finding_.history ? describer_.describe(simplest_)
                                        : describer_.describe(finding_.failure);
}

bool Investigation::is_costly_to_ask() const { return subject_.cost().has_costly_requests(); }

/// Any candidate may be as slow as the failing case, so a batch must allow for that.
std::size_t Investigation::largest_batch() const {
  const CostModel& cost = subject_.cost();
  if (is_hang()) return 1;
  const std::size_t usual = is_costly_to_ask() ? cost.batch_size() : kLargestBatch;
  const double extra = failing_seconds_.value_or(0) - (2 * cost.fixed());
  if (!Budget::is_costly_request(extra)) return usual;
  return std::clamp<std::size_t>(
      static_cast<std::size_t>(Budget::work_per_request(cost.fixed()) / extra), 1, usual);
}

double Investigation::brief_wait(std::span<const Case> cases) const {
  const CostModel& cost = subject_.cost();
  const double brief = budget_.brief_wait(cost.expected(cases.size()));
  return std::ranges::any_of(cases, is_large)
             ? std::max(brief, budget_.quick_wait(cost.fixed()) / 2)
             : brief;
}

/// Of the checker's sightings, returns one that `keeps` accepts: that of the first case, or where
/// requests are costly, of the simplest. Those that it does not accept are set aside.
std::optional<Sighting> Investigation::take_kept(std::span<const Case> cases, const Keeps& keeps) {
  std::optional<Sighting> best;
  const auto is_better = [&](const Sighting& other) {
    return !best || (is_costly_to_ask()
                         ? simplicity_of(cases[other.number]) < simplicity_of(cases[best->number])
                         : other.number < best->number);
  };
  for (Sighting& seen : std::exchange(checker_.sightings, {})) {
    // The failure of a variant is no failure of the case that it came from.
    const bool is_of_a_case = seen.number < cases.size() && content_hash(*seen.failure.failing) ==
                                                                content_hash(cases[seen.number]);
    if (!is_of_a_case || !keeps(describer_.describe(seen.failure))) {
      others_.push_back(std::move(seen));
    } else if (is_better(seen)) {
      best = std::move(seen);
    }
  }
  return best;
}

/// Of the cases whose answers are known, the simplest that fails as wanted. Their other failures
/// are with the triage already.
std::optional<Sighting> Investigation::recall(std::span<const Case> cases, const Keeps& keeps) {
  std::optional<Sighting> best;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const auto known = answers_.find(content_hash(cases[index]));
    if (known == answers_.end() ||
        (best && simplicity_of(cases[index]) >= simplicity_of(cases[best->number])))
      continue;
    for (const Sighting& seen : known->second) {
      if (!keeps(describer_.describe(seen.failure))) continue;
      (best = seen)->number = index;
      break;
    }
  }
  return best;
}

/// Asks about the cases until a request holds one that fails as wanted.
std::optional<Sighting> Investigation::ask(std::span<Case> cases, const Keeps& keeps,
                                           bool keeps_lookups) {
  if (was_asked_ahead()) {
    std::optional<Sighting> recalled = recall(cases, keeps);
    if (recalled || std::ranges::all_of(cases, [&](const Case& asked) {
          return answers_.contains(content_hash(asked));
        }))
      return recalled;
    is_cut_short_ = is_cut_short_ || !has_time();
    if (is_cut_short_) return std::nullopt;
  }
  std::vector<std::uint64_t> numbers(cases.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  for (std::size_t done = 0; done < cases.size() && (done == 0 || has_time());) {
    done += checker_.check_some(next_request(cases.subspan(done), subject_.cost()),
                                {.depth = depth_,
                                 .numbers = std::span(numbers).subspan(done),
                                 .keeps_lookups = keeps_lookups});
    checker_.check_variants();
    if (std::optional<Sighting> kept = take_kept(cases, keeps)) return kept;
  }
  return std::nullopt;
}

/// Waiting out the timeout for each candidate would take hours, so a brief wait stands in for it.
bool Investigation::seems_to_hang(Case& candidate, const Keeps& keeps) {
  if (!keeps(describer_.describe(candidate))) return false;
  checker_.check_some({&candidate, 1}, {.patience = brief_wait({&candidate, 1})});
  const Outcome outcome = checker_.answer(0).outcome;
  return take_kept({&candidate, 1}, keeps) || outcome == Outcome::too_slow;
}

std::optional<std::size_t> Investigation::pick_failing(std::span<Case> candidates,
                                                       const Keeps& keeps) {
  if (is_hang()) return seems_to_hang(candidates[0], keeps) ? std::optional(0) : std::nullopt;
  std::optional<Sighting> kept = ask(candidates, keeps);
  if (!kept) return std::nullopt;
  finding_.failure = std::move(kept->failure);
  unconfirmed_at_ = kept->mark;
  return kept->number;
}

void Investigation::shrink(const Keeps& keeps, bool last_resort) {
  finding_.minimal = false;
  if (!may_go_on() || !repeats_) return;
  if (!failing_seconds_ && !is_hang()) {
    repeats_ = ask({&simplest_, 1}, keeps).has_value();
    failing_seconds_ = checker_.seconds();
    if (!repeats_) return;
  }
  std::size_t work = 0;
  const bool ended = check::shrink(
      simplest_, checker_.features(),
      {.pick_failing =
           [&](std::span<Case> candidates) {
             for (const Case& candidate : candidates) {
               const std::size_t size = class_count(candidate);
               work += 20 + (size * (10 + (size / 64)));
             }
             return pick_failing(candidates, keeps);
           },
       .cheap_batch =
           [&] {
             // A crash in a batch takes several more requests to find.
             if (!is_costly_to_ask()) return kSmallestBatch;
             return found_.failure.violation.symptom == Symptom::crash ? 1 : largest_batch();
           },
       .largest_batch = [&] { return largest_batch(); },
       .give_up = [&] { return work > kMostShrinkWork || !may_go_on(); },
       // Over a thousand requests of one case each would not be worth it.
       .last_resort = last_resort && largest_batch() > 1});
  finding_.minimal = ended && may_go_on();
}

void Investigation::narrow_lookups(const Keeps& keeps) {
  const auto* const hierarchy = std::get_if<HierarchyCase>(finding_.failure.failing.get());
  if (hierarchy == nullptr || hierarchy->lookups.empty() || finding_.history || finding_.flaky ||
      finding_.failure.answer->outcome == Outcome::answered || is_hang() || !has_time())
    return;
  std::vector<Case> candidates(hierarchy->lookups.size() + 1, *hierarchy);
  make_hierarchy(candidates[0]).lookups.clear();
  for (std::size_t i = 1; i < candidates.size(); ++i)
    make_hierarchy(candidates[i]).lookups = {hierarchy->lookups[i - 1]};
  if (std::optional<Sighting> kept = ask(candidates, keeps, true))
    finding_.failure = std::move(kept->failure);
}

}  // namespace c3::check
