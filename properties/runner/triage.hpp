#pragma once

#include <deque>

#include "properties/runner/investigation.hpp"

namespace c3::check {

/// Gives every failure its place in the report. One that a known entry excuses is counted there,
/// and one that a finding's patterns cover is a repeat. Any other is shrunk, and then either widens
/// the finding that has its cause or becomes a new one.
class Triage {
 public:
  Triage(Report& report, const RunOptions& options, Budget& budget)
      : report_(report), options_(options), budget_(budget), describer_(report.features) {}

  /// Returns whether any of the failures was not excused. If the subject cannot be asked any more,
  /// the failures are reported as they stand, and then the exception is passed on. `origin` is the
  /// file that holds their case, if there is one.
  bool consider(std::vector<Sighting> sightings, Subject& subject,
                const std::filesystem::path& origin = {});
  /// From now on failures are reported as they were found.
  void stop_asking() { can_ask_ = false; }

  /// Whether the run should end: it has its most findings, or a hang that cannot be steered around.
  [[nodiscard]] bool has_enough() const;

 private:
  [[nodiscard]] KnownResult* excuse_for(const Facts& facts) const;
  [[nodiscard]] bool is_repeat(const Facts& facts) const;
  [[nodiscard]] Facts pattern_of(Facts facts, bool needs_history = false) const;
  [[nodiscard]] Finding* finding_for(const Facts& pattern) const;

  void shrink_jointly(std::vector<Sighting>& programs, Subject& subject);
  bool place(Sighting sighting, bool is_of_the_run, Subject& subject);
  bool joins_by_threshold(const Facts& found);
  void investigate(Sighting sighting, Subject& subject);
  Facts learn_pattern(Investigation& investigation, const Investigation::Keeps& is_same_fault);
  [[nodiscard]] Finding* finding_for_unshrunk(const Finding& unshrunk, const Facts& found) const;
  [[nodiscard]] bool may_explore(const Subject& subject) const;
  void explore(Investigation& investigation, std::size_t neighbours, const Subject& subject);
  void diagnose_once(Subject& subject, LawSet laws);
  void add_finding(Finding finding, Facts pattern);
  bool while_possible(const std::function<void()>& step);

  Report& report_;
  const RunOptions& options_;
  Budget& budget_;
  Describer describer_;
  /// The wrong algorithms that the subject's answers are in line with, once it has been asked.
  std::optional<std::vector<const Mistake*>> diagnosed_;
  bool can_ask_ = true;
  double seconds_exploring_ = 0;
  std::exception_ptr postponed_;
  KnownAnswers answers_;
  /// Failures that were seen while others were investigated.
  std::deque<Sighting> by_catch_;
  /// For each entry, the case that it last excused, so that a case is counted once.
  std::map<const KnownResult*, std::shared_ptr<const Case>> last_excused_;
  /// The file and the hash of the case that the call in progress is about.
  std::filesystem::path origin_;
  std::uint64_t origin_hash_ = 0;
};

}  // namespace c3::check
