// What `verify`, `replay` and `enumerate` give back.
#pragma once

#include <filesystem>

#include "properties/findings/known_file.hpp"
#include "properties/generators/shapes.hpp"
#include "properties/oracle/mistakes.hpp"
#include "properties/runner/checker.hpp"

namespace c3::check {

/// The failures of one fault that have one symptom.
struct Finding {
  /// The simplest of them.
  Failure failure;
  /// What the subject must be asked first, if the case does not fail by itself.
  std::optional<History> history = {};
  /// Together they cover each of the failures.
  std::vector<Facts> patterns = {};
  const Mistake* mistake = nullptr;
  /// The failure was seen, but did not happen again on a fresh copy of the subject.
  bool flaky = false;
  /// The run ended before the failure could be asked of a fresh copy. `history` is then all that
  /// came before it, needed or not.
  bool unconfirmed = false;
  /// No simplification keeps the failure.
  bool minimal = false;
  /// Empty if it was not saved, and then `save_error` may say why.
  std::filesystem::path file = {};
  std::string save_error = {};
};

/// What became of one known entry.
struct KnownResult {
  KnownEntry entry;
  /// The failures that it excused, and how many of the checked cases had one.
  std::uint64_t failures = 0;
  std::uint64_t cases = 0;
  /// The size of the smallest case that it excused, or 0.
  std::size_t smallest = 0;
  /// Some checked case had all that the entry asks of a case.
  bool trigger_met = false;

  [[nodiscard]] bool is_stale() const { return trigger_met && failures == 0; }
};

/// What was measured of one family.
struct GrowthRow {
  std::string_view family;
  /// The largest size answered rightly, and the time that took.
  std::size_t size = 0;
  double seconds = 0;
  /// k, if the timings show that time grows as size to the power k.
  std::optional<double> exponent = {};
  bool exponential = false;
  /// The first size with a wrong answer, and the first with no answer in time; 0 for none.
  std::size_t fails_at = 0;
  std::size_t timed_out_at = 0;
};

enum class RunStatus : std::uint8_t { passed, failed, inconclusive };

struct Report {
  Features features;
  LawSet laws;
  Tally tally;
  std::vector<Finding> findings;
  /// The entries that apply to this subject.
  std::vector<KnownResult> known;
  /// What a pass needs and this run lacks, each with what to change.
  std::vector<std::string> missing;
  /// Why the run ended before its work was done, if an error or a signal ended it.
  std::exception_ptr error;
  /// It ended before its work was done because of its findings.
  bool stopped_early = false;
  /// Cases that were not asked because they were like one that is known to hang the subject.
  std::uint64_t left_out = 0;
  double seconds = 0;
  /// The time within the subject, averaged over jobs.
  double subject_seconds = 0;

  // `verify` only.
  std::optional<std::uint64_t> seed;
  /// By size: the shapes that the subject answered, in every root mix.
  std::array<std::uint64_t, kShapeCounts.size()> shapes_covered{};
  /// Large cases that were not put to a subject that is too slow for them.
  std::uint64_t too_large = 0;
  std::vector<GrowthRow> growth;

  // `enumerate` only.
  struct Enumeration {
    std::size_t classes = 0;
    std::uint64_t shapes = 0;
    std::uint64_t consistent = 0;
    bool all_laws = true;
  };
  std::optional<Enumeration> enumeration;

  // `replay` only.
  std::vector<std::filesystem::path> failed_files;

  [[nodiscard]] RunStatus status() const {
    if (!findings.empty()) return RunStatus::failed;
    return missing.empty() && !error ? RunStatus::passed : RunStatus::inconclusive;
  }
  /// The text of `error`, or "".
  [[nodiscard]] std::string error_text() const;
};

struct RunOptions {
  std::size_t jobs = 1;
  std::size_t max_findings = 10;
  /// The longest wait for one answer, in seconds.
  double timeout = TimeLimits().timeout;
  /// Shell patterns for law names; none means all.
  std::vector<std::string> only;
  std::vector<KnownEntry> known;
  /// Where findings are saved; empty for nowhere.
  std::filesystem::path out;
  const Clock* clock = &real_clock();
  /// Called as soon as a finding is shrunk and saved.
  std::function<void(const Finding&, const Features&)> on_finding;
  /// Called for what is probably a mistake of the user's, but does not stop the run.
  std::function<void(const std::string&)> on_warning;
  /// Called now and then, by one thread at a time, with the share of the work done and the cases so
  /// far.
  std::function<void(double, std::uint64_t)> on_progress;
};

}  // namespace c3::check
