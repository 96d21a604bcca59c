#pragma once

#include "c3/explain/conflict.hpp"
#include "c3/explain/cure.hpp"
#include "c3/linearize/status.hpp"
#include "properties/cases/case.hpp"
#include "properties/cases/trace.hpp"

namespace c3::check {

enum class Outcome : std::uint8_t {
  answered,
  /// The subject declined the case.
  unsupported,
  /// It reported an unexpected exception.
  error,
  crashed,
  /// It gave no answer within the whole timeout.
  timed_out,
  /// We stopped waiting, and hold nothing against it: the wait was shorter than the timeout, or
  /// the size of the case accounts for the time.
  too_slow,
};

/// Whether the laws have something to judge. Only such a case counts as checked.
constexpr bool is_judged(Outcome outcome) {
  return outcome != Outcome::unsupported && outcome != Outcome::too_slow;
}

/// What a subject said of one class.
struct Verdict {
  bool accepted = false;
  /// Of a rejection; `ok` if the subject does not say.
  Status reason = Status::ok;
  /// Whether Answer::classes holds the order. For a rejection by our engines it holds the blame.
  bool has_order = false;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// How another of our engines compares with the verdicts of an answer.
struct SecondOpinion {
  bool given = false;
  /// The first entry of `ask` on which it differs, if there is one, and what it says there.
  std::optional<std::uint32_t> position;
  Resolution resolution;
};

/// What the library says of the last rejected class that a case asks about.
struct Explanation {
  /// Which entry of `ask` that is; nothing if there is no explanation.
  std::optional<std::uint32_t> position;
  std::vector<Constraint> conflict;
  Cures cures;
};

/// In Answer::found: the subject's answer does not show what it finds.
inline constexpr ClassId kUndecided = kNoClass - 1;

/// A subject's reply to one Case.
struct Answer {
  Outcome outcome = Outcome::answered;
  /// Why it did not answer.
  std::string message;
  /// The end of its standard error, after a crash or timeout.
  std::string diagnostics;
  /// One for each entry of HierarchyCase::ask.
  std::vector<Verdict> verdicts;
  ClassList entries;
  std::vector<bool> rebased;
  /// One for each lookup: the class whose definition it found, kNoClass or kUndecided.
  ClassList found;
  Trace trace;
  /// One for each step of a program, or of the program that a hierarchy was asked as.
  std::vector<StepResult> steps;
  SelfChecks self_checks;
  // The results of the case's Inspections.
  SecondOpinion reference;
  SecondOpinion one_at_a_time;
  Explanation explanation;

  [[nodiscard]] ClassSpan classes(const Verdict& verdict) const {
    return ClassSpan(entries).subspan(verdict.first, verdict.count);
  }

  void clear() {
    outcome = Outcome::answered;
    message.clear();
    diagnostics.clear();
    if (verdicts.empty()) self_checks = {};
    verdicts.clear();
    entries.clear();
    rebased.clear();
    found.clear();
    trace.clear();
    steps.clear();
    reference.given = one_at_a_time.given = false;
    explanation.position.reset();
  }

  /// Adds a verdict: with `Status::ok`, the order; otherwise, a rejection and its blame.
  template <typename Ids>
  void add(Status status, const Ids& ids) {
    const std::size_t first = entries.size();
    for (const ClassId id : ids) entries.push_back(id);
    verdicts.push_back({status == Status::ok, status, status == Status::ok,
                        static_cast<std::uint32_t>(first),
                        static_cast<std::uint32_t>(entries.size() - first)});
  }

  void fail(Outcome how, std::string why) {
    clear();
    outcome = how;
    message = std::move(why);
  }
};

}  // namespace c3::check
