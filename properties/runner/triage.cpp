#include "properties/runner/triage.hpp"

#include <fmt/core.h>

#include "properties/cases/case_file.hpp"
#include "properties/cases/history_file.hpp"
#include "properties/findings/patterns.hpp"
#include "properties/runner/diagnosis.hpp"

namespace c3::check {
namespace {

/// How many neighbours are asked about after a new finding, and after a failure that widens one.
/// Each failure among them that is not covered yet is explored in turn, so this goes on until the
/// patterns have stopped growing.
constexpr std::size_t kNeighboursOfFinding = 4000;
constexpr std::size_t kNeighboursOfWidening = 1500;

/// The number of a sighting that is of no case of the run.
constexpr std::uint64_t kAskedAhead = ~std::uint64_t{0};

void sort_by_precedence(std::vector<Sighting>& sightings, Describer& describer) {
  std::multimap<Precedence, Sighting> sorted;
  for (Sighting& seen : sightings) {
    Precedence key = precedence_of(seen.failure, describer.describe(seen.failure));
    sorted.emplace(std::move(key), std::move(seen));
  }
  sightings.clear();
  for (auto& [key, seen] : sorted) sightings.push_back(std::move(seen));
}

}  // namespace

bool Triage::has_enough() const {
  const auto is_unavoidable_hang = [](const Finding& finding) {
    return finding.failure.violation.symptom == Symptom::hang &&
           (finding.history || std::ranges::any_of(finding.patterns, is_too_broad));
  };
  return report_.findings.size() >= options_.max_findings ||
         std::ranges::any_of(report_.findings, is_unavoidable_hang);
}

bool Triage::consider(std::vector<Sighting> sightings, Subject& subject,
                      const std::filesystem::path& origin) {
  for (const KnownResult& known : report_.known) {
    if (const Mistake* const mistake = mistake_in(known.entry.pattern))
      describer_.watch_for(*mistake);
  }
  bool any_unexcused = false;
  const auto place_all = [&](std::span<Sighting> some) {
    for (Sighting& sighting : some) {
      const bool is_of_the_run = sighting.number != kAskedAhead;
      origin_ = origin;
      origin_hash_ = origin.empty() ? 0 : content_hash(*sighting.failure.failing);
      any_unexcused |= place(std::move(sighting), is_of_the_run, subject);
      for (origin_.clear(); !by_catch_.empty(); by_catch_.pop_front())
        place(std::move(by_catch_.front()), false, subject);
    }
  };
  // Programs come last, since a fault that a bare hierarchy shows accounts for many of them.
  const auto last = std::ranges::stable_partition(sightings, [](const Sighting& seen) {
    return !std::holds_alternative<Program>(*seen.failure.failing);
  });
  place_all({sightings.begin(), last.begin()});
  std::vector<Sighting> programs(std::make_move_iterator(last.begin()),
                                 std::make_move_iterator(last.end()));
  if (origin.empty() && subject.cost().has_costly_requests()) shrink_jointly(programs, subject);
  sort_by_precedence(programs, describer_);
  place_all(programs);
  if (postponed_) std::rethrow_exception(std::exchange(postponed_, nullptr));
  return any_unexcused;
}

void Triage::shrink_jointly(std::vector<Sighting>& programs, Subject& subject) {
  if (programs.empty() || has_enough()) return;
  const auto pattern_if_new = [&](const Facts& facts) {
    return excuse_for(facts) != nullptr || is_repeat(facts) ? std::nullopt
                                                            : std::optional(pattern_of(facts));
  };
  const double start = budget_.elapsed();
  JointShrinking joint(subject, report_.laws, describer_, pattern_if_new, answers_);
  // Several leaders are often variations of one finding.
  const std::size_t most_leaders =
      4 * std::min<std::size_t>(options_.max_findings - report_.findings.size(), 1000);
  while_possible([&] { joint.run(programs, most_leaders, budget_.joint_shrinking_share()); });
  for (Sighting& seen : joint.take_sightings())
    programs.emplace_back(std::move(seen)).number = kAskedAhead;
  budget_.charge_to_findings(budget_.elapsed() - start);
}

KnownResult* Triage::excuse_for(const Facts& facts) const {
  const auto found = std::ranges::find_if(
      report_.known, [&](const KnownResult& known) { return excuses(known.entry, facts); });
  return found == report_.known.end() ? nullptr : &*found;
}

bool Triage::is_repeat(const Facts& facts) const {
  // Each file with a wrong record is a mistake of its own.
  return facts.symptom != Symptom::recorded_answer &&
         std::ranges::any_of(report_.findings, [&](const Finding& finding) {
           return std::ranges::any_of(finding.patterns,
                                      [&](const Facts& pattern) { return covers(pattern, facts); });
         });
}

Facts Triage::pattern_of(Facts facts, bool needs_history) const {
  if (!needs_history) facts.measures.erase("min-earlier");
  return diagnosed_ ? pattern_for(std::move(facts), *diagnosed_) : pattern_for(std::move(facts));
}

Finding* Triage::finding_for(const Facts& pattern) const {
  if (pattern.symptom == Symptom::recorded_answer) return nullptr;
  const auto found = std::ranges::find_if(report_.findings, [&](const Finding& finding) {
    return std::ranges::any_of(finding.patterns,
                               [&](const Facts& other) { return share_a_cause(other, pattern); });
  });
  return found == report_.findings.end() ? nullptr : &*found;
}

/// Returns whether the failure was not excused.
bool Triage::place(Sighting sighting, bool is_of_the_run, Subject& subject) {
  const Facts facts = describer_.describe(sighting.failure);
  if (KnownResult* const known = excuse_for(facts)) {
    const std::shared_ptr<const Case>& failing = sighting.failure.failing;
    ++known->failures;
    if (is_of_the_run && std::exchange(last_excused_[known], failing) != failing) ++known->cases;
    if (known->smallest == 0 || class_count(*failing) < known->smallest)
      known->smallest = class_count(*failing);
    return false;
  }
  if (is_repeat(facts) || joins_by_threshold(facts)) return true;
  if (has_enough()) {
    report_.stopped_early = true;
    return true;
  }
  const double start = budget_.elapsed();
  investigate(std::move(sighting), subject);
  budget_.charge_to_findings(budget_.elapsed() - start);
  return true;
}

bool Triage::joins_by_threshold(const Facts& found) {
  for (Finding& finding : report_.findings) {
    for (const Facts& known : finding.patterns) {
      if (std::optional<Facts> pattern = by_threshold_of(known, found)) {
        absorb(finding.patterns, std::move(*pattern));
        return true;
      }
    }
  }
  return false;
}

/// Runs a step that asks the subject, and returns whether it came to its end.
bool Triage::while_possible(const std::function<void()>& step) {
  if (!can_ask_) return false;
  try {
    step();
    return true;
  } catch (const OutOfTime&) {
    can_ask_ = false;
  } catch (const std::exception&) {
    can_ask_ = false;
    postponed_ = std::current_exception();
  }
  return false;
}

bool Triage::may_explore(const Subject& subject) const {
  return can_ask_ && report_.findings.size() + 1 < options_.max_findings &&
         budget_.exploration_share(subject.cost().fixed(), seconds_exploring_) > 0;
}

void Triage::explore(Investigation& investigation, std::size_t neighbours, const Subject& subject) {
  const double start = budget_.elapsed();
  while_possible([&] {
    investigation.explore(neighbours,
                          budget_.exploration_share(subject.cost().fixed(), seconds_exploring_));
  });
  seconds_exploring_ += budget_.elapsed() - start;
}

void Triage::diagnose_once(Subject& subject, LawSet laws) {
  if (diagnosed_ || budget_.investigation_share() == 0) return;
  diagnosed_.emplace();
  Checker checker(subject, laws);
  while_possible([&] { diagnosed_ = diagnose(checker); });
  std::ranges::move(checker.sightings, std::back_inserter(by_catch_));
  for (const Mistake* const mistake : *diagnosed_) describer_.watch_for(*mistake);
}

// Shrinking has two stages. The first takes only steps whose pattern still covers the failure as it
// was found, and so learns what that failure needs. The second is for the reader of a new finding,
// and takes any step that needs no other cause. Neither steps to a failure that is excused.
void Triage::investigate(Sighting sighting, Subject& subject) {
  const Failure failure = sighting.failure;
  const Violation& violation = failure.violation;
  const std::optional<std::size_t> law = find_law(violation.law);
  const LawSet laws = law && report_.laws[*law] ? report_.laws : select_laws(report_.features);
  if (violation.blame.part == Blame::Part::asked_class ||
      violation.blame.part == Blame::Part::lookup)
    diagnose_once(subject, laws);
  const Facts found = describer_.describe(failure);
  if (is_measured(found.symptom)) return add_finding({failure}, pattern_of(found));

  const Facts as_found = pattern_of(found);
  const auto is_same_fault = [&](const Facts& facts) {
    return has_identity_of(as_found, facts) && excuse_for(facts) == nullptr;
  };
  const auto covers_found = [&](const Facts& facts) {
    return is_same_fault(facts) && covers(pattern_of(facts), found);
  };
  const bool needs_history = sighting.needs_history;
  Investigation investigation(std::move(sighting), subject, laws, describer_, answers_);
  Finding& finding = investigation.finding();
  while_possible([&] { investigation.shrink(covers_found, false); });
  std::vector<Facts> patterns{learn_pattern(investigation, is_same_fault)};
  Finding* home = needs_history ? nullptr : finding_for(patterns[0]);
  if (home == nullptr) {
    // A failure with another cause is set aside to become a finding of its own, if there is room.
    const bool is_last = report_.findings.size() + 1 >= options_.max_findings;
    const auto is_no_other_cause = [&](const Facts& facts) {
      if (!is_same_fault(facts)) return false;
      const Facts simpler = pattern_of(facts);
      return is_last || has_no_new_cause(patterns[0], simpler) ||
             repeats_for_width(patterns[0], simpler) || share_a_cause(patterns[0], simpler);
    };
    while_possible([&] {
      investigation.shrink(is_no_other_cause, true);
      investigation.confirm(is_same_fault);
      investigation.narrow_lookups(is_same_fault);
    });
    const Facts confirmed = learn_pattern(investigation, is_same_fault);
    // What was learnt by shrinking the case alone does not hold if it needs its history.
    if (finding.history) patterns = {common_to(confirmed, pattern_of(found, true))};
    patterns.push_back(confirmed);
    home = finding_for(confirmed);
    if (home == nullptr) home = finding_for_unshrunk(finding, found);
  }

  const bool explores = may_explore(subject) && investigation.can_explore();
  // A large failure that could not lose one class of its order may need that very length. The line
  // says so until a neighbour with a longer one fails.
  const std::size_t order = found.measure_of("min-order");
  const bool has_neighbours = 100 * bulk_of(*finding.failure.failing) < kNeighboursOfFinding;
  for (Facts& pattern : patterns) {
    if (explores && has_neighbours && order > kLargestShape &&
        pattern.measure_of("min-order") == order)
      pattern.measure("max-order", order);
  }
  const bool is_new = home == nullptr;
  if (is_new) {
    investigation.close();
    add_finding(finding, patterns.back());
    home = &report_.findings.back();
  }
  for (Facts& pattern : patterns) absorb(home->patterns, std::move(pattern));
  if (explores)
    explore(investigation, is_new ? kNeighboursOfFinding : kNeighboursOfWidening, subject);
  std::ranges::move(investigation.take_others(), std::back_inserter(by_catch_));
}

/// The pattern of the investigation's failure as it now stands.
Facts Triage::learn_pattern(Investigation& investigation,
                            const Investigation::Keeps& is_same_fault) {
  const Finding& finding = investigation.finding();
  Facts pattern = pattern_of(investigation.facts(), finding.history.has_value());
  const auto fails_alike = [&](const Facts& facts) {
    return is_same_fault(facts) && has_manner_of(pattern, facts);
  };
  bool depends_on_spelling = false;
  while_possible([&] {
    if (const std::optional<Facts> plain = investigation.ask_plainer(fails_alike))
      pattern = common_to(pattern, pattern_of(*plain));
    const Investigation::Respellings respelt = investigation.ask_respelt(fails_alike);
    for (const Facts& facts : respelt.failing) pattern = common_to(pattern, pattern_of(facts));
    depends_on_spelling = respelt.any_passed;
  });
  return depends_on_spelling ? pattern : without_accidents(pattern);
}

/// What a failure needs that could not be shrunk is unknown, so its identity is all there is to go
/// by. It must not become one of many findings of the same fault.
Finding* Triage::finding_for_unshrunk(const Finding& unshrunk, const Facts& found) const {
  const bool had_no_chance =
      unshrunk.flaky || !can_ask_ || !Budget::is_costly_request(budget_.investigation_share());
  if (unshrunk.minimal || !had_no_chance) return nullptr;
  const auto same = std::ranges::find_if(report_.findings, [&](const Finding& other) {
    return other.flaky == unshrunk.flaky && has_identity_of(other.patterns[0], found);
  });
  return same == report_.findings.end() ? nullptr : &*same;
}

void Triage::add_finding(Finding finding, Facts pattern) {
  finding.mistake = mistake_in(pattern);
  finding.patterns = {std::move(pattern)};
  const Case& failing = *finding.failure.failing;
  const Violation& violation = finding.failure.violation;
  try {
    if (!origin_.empty() && content_hash(failing) == origin_hash_ && !finding.history) {
      finding.file = origin_;
    } else if (!options_.out.empty()) {
      const std::string stem =
          fmt::format("{}{}", to_string(violation.symptom),
                      finding.history && !finding.unconfirmed ? "-after-others" : "");
      finding.file = save_case(options_.out, stem, failing, report_.features,
                               fmt::format("{} broke {}; expected {}", report_.features.name,
                                           violation.law, violation.expected));
      if (finding.history)
        write_atomically(history_beside(finding.file),
                         format_history(*finding.history, report_.features));
    }
  } catch (const std::runtime_error& error) {
    finding.save_error = error.what();
  }
  report_.findings.push_back(std::move(finding));
  try {
    if (options_.on_finding) options_.on_finding(report_.findings.back(), report_.features);
  } catch (const std::exception&) {
    postponed_ = std::current_exception();
  }
}

}  // namespace c3::check
