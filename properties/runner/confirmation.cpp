// The step of an investigation that sees whether a failure repeats, alone or after its history.
#include "properties/runner/investigation.hpp"
#include "properties/shrink/history_shrinker.hpp"

namespace c3::check {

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
  // Running into the deadline would leave the other known answers unused.
  if (was_asked_ahead() && budget_.until_deadline() < budget_.brief_wait(subject_.cost().fixed()))
    return;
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
