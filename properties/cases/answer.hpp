#pragma once

#include "c3/linearize/status.hpp"
#include "properties/cases/case.hpp"
#include "properties/cases/trace.hpp"

namespace c3::check {

enum class Outcome : std::uint8_t { answered, unsupported, error, crashed, timed_out };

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

/// A subject's reply to one Case.
struct Answer {
  Outcome outcome = Outcome::answered;
  /// Why it did not answer.
  std::string message;
  /// The end of its standard error, after a crash or timeout.
  std::string diagnostics;
  /// One for each entry of Case::ask.
  std::vector<Verdict> verdicts;
  ClassList entries;
  std::vector<bool> rebased;
  /// One for each lookup: the class whose definition it found, or kNoClass.
  ClassList found;
  Trace trace;
  SelfChecks self_checks;

  [[nodiscard]] ClassSpan classes(const Verdict& verdict) const {
    return ClassSpan(entries).subspan(verdict.first, verdict.count);
  }

  void clear() {
    outcome = Outcome::answered;
    message.clear();
    diagnostics.clear();
    verdicts.clear();
    entries.clear();
    rebased.clear();
    found.clear();
    if (!trace.empty()) self_checks = {};
    trace.clear();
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
