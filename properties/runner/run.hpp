// What `verify`, `replay` and `enumerate` are given, and what they give back.
#pragma once

#include "properties/generators/shapes.hpp"
#include "properties/runner/known.hpp"
#include "properties/runner/mistakes.hpp"

namespace c3::check {

struct Finding {
  Failure failure;
  /// One pattern for each way in which the fault has shown.
  std::vector<Signature> patterns;
  const Mistake* mistake = nullptr;
  /// The failure did not repeat, so the case is as it was found.
  bool flaky = false;
  /// No simplification keeps the failure.
  bool minimal = false;
  /// Empty if it was not saved, and then `save_error` may say why.
  std::filesystem::path file;
  std::string save_error;
};

struct KnownResult {
  KnownEntry entry;
  std::uint64_t failures = 0;
  /// The size of the smallest shrunk case; 0 if none was shrunk.
  std::size_t smallest = 0;
};

/// What a scaling probe measured.
struct GrowthRow {
  std::string_view family;
  /// The largest size answered rightly, and the time that took.
  std::size_t size = 0;
  double seconds = 0;
  /// k, if time grows as size to the power k; absent if the times were too small to tell.
  std::optional<double> exponent;
  bool exponential = false;
  /// The smallest size with a wrong answer, and the first with no answer in time; 0 for none.
  std::size_t fails_at = 0;
  std::size_t timed_out_at = 0;
};

struct Report {
  Features features;
  LawSet laws;
  Tally tally;
  std::vector<Finding> findings;
  std::vector<KnownResult> known;
  /// It reached the most findings allowed before the work was done.
  bool stopped_early = false;
  double seconds = 0;
  /// The time within the subject, averaged over jobs.
  double subject_seconds = 0;

  // `verify` only.
  std::optional<std::uint64_t> seed;
  /// By size: the shapes that the subject answered.
  std::array<std::uint64_t, kShapeCounts.size()> shapes_covered{};
  /// Large cases that were not put to a subject that is too slow for them.
  std::uint64_t declined = 0;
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

  /// A run that checked nothing does not pass, nor one in which no chosen law had anything to
  /// decide.
  [[nodiscard]] bool checked_something() const;
  [[nodiscard]] bool passed() const { return findings.empty() && checked_something(); }
};

struct RunOptions {
  std::size_t jobs = 1;
  std::size_t max_findings = 10;
  /// Shell patterns for law names; none means all.
  std::vector<std::string> only;
  std::vector<KnownEntry> known;
  /// Where findings are saved; empty for nowhere.
  std::filesystem::path out;
  /// Called as soon as a finding is shrunk and saved.
  std::function<void(const Finding&, const Features&)> on_finding;
  /// Called now and then, by one thread at a time, with the share of the work done and the cases so
  /// far.
  std::function<void(double, std::uint64_t)> on_progress;
};

/// Starts a report on a subject. Throws std::invalid_argument if `only` leaves nothing to check.
Report open_report(const Features& features, const RunOptions& options,
                   bool has_other_checks = false);

/// Runs `work(0)` to `work(jobs - 1)` at once, and rethrows the first exception.
void run_in_parallel(std::size_t jobs, const std::function<void(std::size_t)>& work);

}  // namespace c3::check
