#pragma once

#include <limits>
#include <optional>
#include <stdexcept>

#include "properties/budget/clock.hpp"

namespace c3::check {

/// What the user has said about time, in seconds.
struct TimeLimits {
  /// `--time`: how long to search. Without it, only the cases bound a run.
  std::optional<double> search = {};
  /// `--timeout`: the longest wait for one answer.
  double timeout = 10;
};

/// Thrown where a run would have to wait past its deadline.
class OutOfTime : public std::runtime_error {
 public:
  explicit OutOfTime(
      const std::string& what = "the subject still owed an answer when the time was up")
      : std::runtime_error(what) {}
};

/// Every duration and share of a run. With a search time T and a timeout t, a run is laid out so:
///
///   0 ........ T             the search; time spent on findings does not count towards it
///   ............ 2T          the search goes on only for what a pass still needs
///   .............. 2T + t/2  findings are shrunk and explored
///   ................ 2T + 2t the deadline: no wait goes past it
///
/// All times are in seconds. `fixed` is always the subject's cost of a request with one tiny case.
/// Many threads may read a Budget, while none is changing it.
class Budget {
 public:
  static constexpr double kUnlimited = std::numeric_limits<double>::infinity();
  /// The default search times.
  static constexpr double kSearchOfEngines = 10;
  static constexpr double kSearchOfOthers = 30;
  /// How often a wait looks up to see whether a signal has come or the subject has died.
  static constexpr double kPoll = 0.02;
  /// How long a subject gets to exit at the end of its input, and to be seen dead after it has
  /// closed its output.
  static constexpr double kFarewell = 0.5;
  static constexpr double kLastWords = 0.2;
  /// How long a tool gets to print its version.
  static constexpr double kVersionWait = 15;

  Budget(const Clock& clock, TimeLimits limits) : clock_(clock), limits_(limits) {}

  /// For a checker or runtime that takes about `start_seconds` to start for each request. It gets
  /// time for that on top of the timeout. And large cases get less of the run, since most faults of
  /// such tools are in small programs.
  void suit_to_tool(double start_seconds);
  /// To be called once the subject has started. Until then no time passes.
  void start() { started_ = clock_.now(); }
  [[nodiscard]] double now() const { return clock_.now(); }
  [[nodiscard]] double elapsed() const { return started_ ? now() - *started_ : 0; }
  [[nodiscard]] bool is_timed() const { return limits_.search.has_value(); }
  [[nodiscard]] double until_deadline() const;

  // The phases of a search.

  /// The share of the search time that is used, from 0 up.
  [[nodiscard]] double progress() const;
  [[nodiscard]] bool search_is_over() const;
  [[nodiscard]] bool overtime_is_over() const;
  /// Growth is measured once the opening is done, or this is true.
  [[nodiscard]] bool opening_is_overdue() const;
  /// Whether measuring the growth of a tool that is so slow to start could use up the search.
  [[nodiscard]] bool growth_must_wait(double fixed) const;
  /// For all the measurements of growth that only give figures.
  [[nodiscard]] double growth_share() const;
  /// Whether to ask a large case that is predicted to take so long, when slow large cases have
  /// taken `spent` already. A run that is bound by a number of cases leaves out as few as it can.
  [[nodiscard]] bool affords_large_case(double predicted, double fixed, double spent,
                                        bool counts_cases) const;

  // Findings.

  /// For shrinking one failure, from now.
  [[nodiscard]] double investigation_share() const;
  /// For shrinking many failures together, from now.
  [[nodiscard]] double joint_shrinking_share() const;
  /// How long failures may wait, so that more of them share the requests of one triage.
  [[nodiscard]] static double wait_for_triage(double fixed);
  /// For exploring one failure, when exploring has taken `spent` already.
  [[nodiscard]] double exploration_share(double fixed, double spent) const;
  void charge_to_findings(double seconds) { on_findings_ += seconds; }

  // Waits.

  [[nodiscard]] double timeout() const { return limits_.timeout + start_allowance_; }
  [[nodiscard]] double greeting_wait() const;
  /// For the controls of a subject, which meet it with cold caches.
  [[nodiscard]] static double control_wait(double greeting_wait) { return 8 * greeting_wait; }
  /// The time that the cases of one request should take, beyond its fixed cost.
  [[nodiscard]] static double work_per_request(double fixed);
  /// Whether requests are so costly that fewer of them are worth more cases.
  [[nodiscard]] static bool is_costly_request(double seconds);
  /// For a request of several cases: at least the timeout.
  [[nodiscard]] double batch_wait(double expected) const;
  /// Whether cases that took `taken` when asked again account for their batch outlasting `wait`.
  [[nodiscard]] static bool explains_wait(double taken, double wait);
  /// A wait after which we only suspect a hang, and go on to narrow it down.
  [[nodiscard]] double brief_wait(double expected) const;
  /// An answer within this is "a small fraction of the timeout".
  [[nodiscard]] double quick_wait(double fixed) const;

  // Measuring growth.

  /// Times below this are lost in the noise, when timings of one request differ by `jitter`.
  [[nodiscard]] static double least_measurable(double fixed, double jitter);
  /// A time long enough to tell exponential growth from a power.
  [[nodiscard]] static double telling_time(double least_measurable);
  [[nodiscard]] double growth_wait(double fixed, double least_measurable) const;

 private:
  [[nodiscard]] double search() const { return limits_.search.value_or(kUnlimited); }

  const Clock& clock_;
  TimeLimits limits_;
  std::optional<double> started_;
  double on_findings_ = 0;
  double start_allowance_ = 0;
  /// What is kept of the usual shares for growth and for large cases.
  double share_of_sizes_ = 1;
};

}  // namespace c3::check
