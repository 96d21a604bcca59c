// What a search, a replay and an enumeration have in common.
#pragma once

#include <atomic>
#include <deque>

#include "properties/runner/triage.hpp"

namespace c3::check {

/// One run: its subjects, its budget, and the report as it grows.
class Run {
 public:
  /// Starts the subjects, calls `work`, and completes the report. It does not throw: whatever ends
  /// the work early is put in the report, and the failures seen until then still become findings.
  /// Without `measures_growth`, `options.only` must leave a law to check.
  static Report conduct(const ConnectionFactory& connect, const RunOptions& options,
                        std::optional<double> search_seconds, bool measures_growth,
                        const std::function<void(Run&)>& work);

  /// A checker of the chosen laws for each job. Their tallies make up the report's.
  [[nodiscard]] Checker& checker(std::size_t job = 0) { return checkers_[job]; }
  /// Takes all checkers' sightings to the triage. No job may be working.
  void triage_sightings();
  /// Runs `work(job)` for every job at once, and then rethrows the first exception.
  void in_parallel(const std::function<void(std::size_t job)>& work);
  /// Whether another job has thrown, so that this one should return.
  [[nodiscard]] bool is_aborted() const { return aborted_; }
  /// Makes the run inconclusive if any of its cases goes unanswered.
  void require_every_answer() { needs_every_answer_ = true; }

  const RunOptions& options;
  Budget budget;
  Report report;
  Triage triage;

 private:
  Run(const RunOptions& with, std::optional<double> search_seconds);
  void open(const ConnectionFactory& connect, bool measures_growth);
  void choose_laws(bool measures_growth);
  void attempt(const std::function<void()>& step);
  void close();

  std::deque<Subject> subjects_;
  std::deque<Checker> checkers_;
  std::atomic<bool> aborted_ = false;
  bool needs_every_answer_ = false;
};

}  // namespace c3::check
