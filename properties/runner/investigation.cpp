#include "properties/runner/investigation.hpp"

#include <numeric>
#include <unordered_set>

#include "properties/generators/conform.hpp"
#include "properties/generators/neighbours.hpp"
#include "properties/shrink/history_shrinker.hpp"
#include "properties/shrink/shrinker.hpp"

namespace c3::check {
namespace {

/// Shrinking is bounded by work as well as by time, so that the findings of a quick subject do not
/// depend on the clock. This is about a hundred passes over a case of a thousand classes.
constexpr std::size_t kMostShrinkWork = 30'000'000;
constexpr std::size_t kSmallestBatch = 4;
constexpr std::size_t kLargestBatch = 256;

/// Each crash costs a restart, so a crash gets this many times fewer neighbours.
constexpr std::size_t kCostOfCrash = 25;

Depth depth_for(const Violation& violation) {
  const std::optional<std::size_t> law = find_law(violation.law);
  return law && all_laws()[*law].occasional ? Depth::all : Depth::none;
}

/// A base may be repeated only because that takes fewer classes. This gives each repeat its own.
HierarchyCase without_repeats(const HierarchyCase& shrunk) {
  HierarchyCase plain = shrunk;
  for (ClassId id = 0; id < shrunk.size(); ++id) {
    std::set<ClassId> listed;
    for (std::size_t at = 0; at < shrunk.bases(id).size(); ++at) {
      if (listed.insert(shrunk.bases(id)[at]).second) continue;
      const ClassId fresh = plain.add({});
      plain.classes[id].bases[at] = fresh;
    }
  }
  return plain;
}

HierarchyCase with_at_most(std::size_t bases, HierarchyCase hierarchy) {
  for (ClassDecl& declared : hierarchy.classes)
    declared.bases.resize(std::min(declared.bases.size(), bases));
  return hierarchy;
}

}  // namespace

Investigation::Investigation(Sighting sighting, Subject& subject, LawSet laws, Describer& describer)
    : found_(std::move(sighting)),
      checker_(subject, laws),
      subject_(subject),
      budget_(subject.budget()),
      describer_(describer),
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

bool Investigation::is_costly_to_ask() const {
  return Budget::is_costly_request(subject_.cost().fixed());
}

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

/// Asks about the cases until a request holds one that fails as wanted.
std::optional<Sighting> Investigation::ask(std::span<Case> cases, const Keeps& keeps,
                                           bool keeps_lookups) {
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
  if (!has_time() || !repeats_) return;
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
       .cheap_batch = [&] { return is_costly_to_ask() ? largest_batch() : kSmallestBatch; },
       .largest_batch = [&] { return largest_batch(); },
       .give_up = [&] { return work > kMostShrinkWork || !has_time(); },
       // Over a thousand requests of one case each would not be worth it.
       .last_resort = last_resort && largest_batch() > 1});
  finding_.minimal = ended && has_time();
}

bool Investigation::repeats_alone(Case asked, const Keeps& keeps) {
  if (found_.mark.is_alone() && content_hash(asked) == content_hash(*found_.failure.failing) &&
      (is_hang() || !has_time())) {
    finding_.failure = found_.failure;
    return true;
  }
  subject_.refresh();
  checker_.check_some({&asked, 1}, {.depth = depth_});
  checker_.check_variants();
  // The hang of a large case may be reported on a smaller one, which serves as well.
  for (Sighting& seen : checker_.sightings) {
    if (is_hang() && seen.failure.violation.symptom == Symptom::hang) asked = *seen.failure.failing;
  }
  std::optional<Sighting> kept = take_kept({&asked, 1}, keeps);
  if (kept) finding_.failure = std::move(kept->failure);
  return kept.has_value();
}

void Investigation::confirm(const Keeps& keeps) {
  confirm_somehow(keeps);
  unconfirmed_at_.reset();
}

void Investigation::close() {
  if (!unconfirmed_at_ || unconfirmed_at_->is_alone()) return;
  finding_.unconfirmed = true;
  finding_.history = unconfirmed_at_->history();
}

void Investigation::confirm_somehow(const Keeps& keeps) {
  const bool was_minimal = std::exchange(finding_.minimal, false);
  if (!found_.needs_history) {
    if (repeats_alone(simplest_, keeps)) {
      finding_.minimal = was_minimal;
      return;
    }
    const Case& original = *found_.failure.failing;
    if (content_hash(std::exchange(simplest_, original)) != content_hash(original) &&
        repeats_alone(original, keeps))
      return;
  }
  // From here on the failure as it was found is all that is known to happen.
  const Failure shrunk = std::exchange(finding_.failure, found_.failure);
  unconfirmed_at_ = found_.mark;
  finding_.history = found_.mark.is_alone() ? std::nullopt : found_.mark.history();
  if (finding_.history && replay(*finding_.history, keeps)) return shrink_history(keeps);
  finding_.flaky = true;
  finding_.history.reset();
  if (!is_hang()) finding_.failure = shrunk;
}

/// Whether the failing case of the history fails again. For a hang, a brief wait stands in for the
/// timeout.
std::optional<Failure> Investigation::replay(History& history, const Keeps& keeps) {
  const Symptom symptom = found_.failure.violation.symptom;
  const bool died =
      replay_history(history, checker_, depth_, 0,
                     is_hang() ? std::optional(brief_wait(history.requests.back())) : std::nullopt);
  if (is_hang() && died) {
    Failure failure = found_.failure;
    failure.failing = std::make_shared<Case>(history.failing());
    failure.earlier_cases = history.earlier_cases();
    return keeps(describer_.describe(failure)) ? std::optional(failure) : std::nullopt;
  }
  // The history was judged when it was first asked, so its other failures are no news.
  std::erase_if(checker_.sightings, [&](const Sighting& seen) {
    return seen.number != 0 && seen.failure.violation.symptom == symptom;
  });
  std::optional<Sighting> kept = take_kept({&history.failing(), 1}, keeps);
  return kept ? std::optional(std::move(kept->failure)) : std::nullopt;
}

void Investigation::shrink_history(const Keeps& keeps) {
  // The history has just failed again, and only a hang is left to prove.
  if (!is_hang()) unconfirmed_at_.reset();
  History simplest = *finding_.history;
  std::optional<Failure> failure;
  const bool ended = check::shrink_history(
      simplest, checker_.features(),
      [&](History& candidate) {
        std::optional<Failure> again = replay(candidate, keeps);
        const bool fails = again.has_value();
        if (fails) failure = std::move(again);
        return fails;
      },
      [&] { return !has_time(); });
  if (!failure) return;
  // A brief wait does not prove a hang.
  if (is_hang() && !replay_history(simplest, checker_, depth_, 0, std::nullopt)) return;
  if (is_hang()) take_kept({&simplest.failing(), 1}, keeps);
  finding_.failure = std::move(*failure);
  finding_.history = std::move(simplest);
  finding_.minimal = ended;
}

std::optional<Facts> Investigation::ask_plainer(const Keeps& keeps) {
  const auto* const shrunk = std::get_if<HierarchyCase>(&simplest_);
  if (shrunk == nullptr || finding_.history || finding_.flaky) return std::nullopt;
  std::vector<HierarchyCase> versions;
  // These few requests are made even when shrinking has used up its time, since that is when they
  // tell the most.
  if (!finding_.minimal && is_large(simplest_))
    versions = {with_at_most(0, *shrunk), with_at_most(1, *shrunk)};
  if (has_time()) versions.push_back(without_repeats(*shrunk));

  Features bases_first = checker_.features();
  bases_first.forward = !shrunk->bases_come_first();
  Oracle oracle;
  for (HierarchyCase& version : versions) {
    if (version == *shrunk || !conform(version, bases_first, oracle)) continue;
    Case asked = std::move(version);
    if (is_hang()) {
      if (seems_to_hang(asked, keeps)) return describer_.describe(asked);
    } else if (const std::optional<Sighting> kept = ask({&asked, 1}, keeps)) {
      return describer_.describe(kept->failure);
    }
  }
  return std::nullopt;
}

Investigation::Respellings Investigation::ask_respelt(const Keeps& keeps) {
  constexpr std::size_t kTries = 24;
  const auto* const shrunk = std::get_if<HierarchyCase>(&simplest_);
  if (shrunk == nullptr || is_large(simplest_) || !can_explore() || !has_time()) return {};
  Random random(content_hash(simplest_));
  Oracle oracle;
  std::set<std::uint64_t> seen{content_hash(simplest_)};
  std::vector<Case> cases;
  for (std::size_t tries = 0;
       tries < kTries && cases.size() < std::max(largest_batch(), kSmallestBatch); ++tries) {
    HierarchyCase respelt = *shrunk;
    respell(respelt, random);
    if (conform(respelt, checker_.features(), oracle) && seen.insert(content_hash(respelt)).second)
      cases.emplace_back(std::move(respelt));
  }
  checker_.check_all(cases, {.depth = depth_});
  Respellings result;
  std::set<std::uint64_t> failed;
  for (Sighting& sighting : std::exchange(checker_.sightings, {})) {
    if (Facts facts = describer_.describe(sighting.failure);
        keeps(facts) && failed.insert(sighting.number).second) {
      result.failing.push_back(std::move(facts));
    } else {
      others_.push_back(std::move(sighting));
    }
  }
  result.any_passed = failed.size() < cases.size();
  return result;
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

void Investigation::explore(std::size_t neighbours, double seconds) {
  constexpr std::size_t kMostGrowth = 6;
  const double end = budget_.elapsed() + seconds;
  const Case start = *finding_.failure.failing;
  const bool crashes = found_.failure.violation.symptom == Symptom::crash;
  std::vector<Case> failing{start};
  std::unordered_set<std::uint64_t> seen{content_hash(start)};
  Random random(content_hash(start));
  Oracle oracle;
  for (std::size_t left = neighbours / (crashes ? kCostOfCrash : 1);
       left > 0 && budget_.elapsed() < end;) {
    std::vector<Case> batch;
    for (std::size_t room = crashes ? 1 : largest_batch(); room > 0 && left > 0;) {
      Case neighbour = random.one_in(4) ? start : random.pick(failing);
      for (std::size_t changes = random.between(1, 3); changes > 0; --changes) {
        mutate(neighbour, checker_.features(), random);
        if (!conform(neighbour, checker_.features(), oracle)) neighbour = start;
      }
      // A class is not judged after a wrong ancestor, so subclasses are often asked about first.
      if (auto* const hierarchy = std::get_if<HierarchyCase>(&neighbour);
          hierarchy != nullptr && random.one_in(2))
        std::ranges::sort(hierarchy->ask, std::greater{});
      left -= std::min(left, bulk_of(start));
      if (!seen.insert(content_hash(neighbour)).second) continue;
      room -= std::min(room, bulk_of(neighbour));
      batch.push_back(std::move(neighbour));
    }
    for (std::span<Case> rest = batch; !rest.empty() && budget_.elapsed() < end;)
      rest = rest.subspan(checker_.check_some(next_request(rest, subject_.cost())));
    const Case* last = nullptr;
    for (Sighting& sighting : std::exchange(checker_.sightings, {})) {
      const Case& failed = *sighting.failure.failing;
      // Each hang would cost a timeout, so one is enough.
      if (sighting.failure.violation.symptom == Symptom::hang) left = 0;
      if (std::exchange(last, &failed) != &failed &&
          class_count(failed) <= class_count(start) + kMostGrowth)
        failing.push_back(failed);
      others_.push_back(std::move(sighting));
    }
  }
}

bool replay_history(History& history, Checker& checker, Depth depth, std::uint64_t number,
                    std::optional<double> patience) {
  checker.subject().refresh();
  for (std::vector<Case>& request : history.requests) {
    const bool is_last = &request == &history.requests.back();
    std::vector<std::uint64_t> numbers(request.size(), number + 1);
    if (is_last) numbers[history.position] = number;
    const bool survived = checker.check_as_one(
        request, is_last ? history.position : request.size() - 1,
        {.depth = depth, .numbers = numbers, .patience = is_last ? patience : std::nullopt});
    if (!survived) return is_last;
  }
  return false;
}

}  // namespace c3::check
