#pragma once

#include "properties/findings/describer.hpp"
#include "properties/runner/joint_shrinking.hpp"
#include "properties/runner/report.hpp"

namespace c3::check {

/// The work on one failure that nothing covers yet: asking the subject again to shrink it, to see
/// whether it repeats, and to learn what it needs.
///
/// Each step may throw what Subject throws. `finding()` is a failure that was really seen at every
/// moment, so it can be reported as it stands.
class Investigation {
 public:
  /// Whether a failure with these facts may take the place of the one in hand.
  using Keeps = std::function<bool(const Facts&)>;

  /// `laws` must include the one that was broken.
  Investigation(Sighting sighting, Subject& subject, LawSet laws, Describer& describer,
                const KnownAnswers& answers);

  /// Simplifies the case for as long as it has a failure that `keeps` accepts.
  void shrink(const Keeps& keeps, bool last_resort);
  /// Sees that the failure happens on a fresh copy of the subject. If it does not, this falls back
  /// on the case as it was found, then on its history, and last marks it as flaky.
  void confirm(const Keeps& keeps);
  /// If `confirm` has not come to its end, keeps what the subject was asked before the failure, so
  /// that the finding reproduces whether or not it needs that.
  void close();
  /// A shrunk case may have parts that its fault does not need. This asks plainer versions that are
  /// no smaller, and returns the facts of the first that still fails.
  std::optional<Facts> ask_plainer(const Keeps& keeps);
  struct Respellings {
    std::vector<Facts> failing;
    bool any_passed = false;
  };
  /// Asks the same hierarchy with its classes declared in other orders, and its root named or not.
  Respellings ask_respelt(const Keeps& keeps);
  /// Of a case that got no answer, keeps only the lookup that is to blame, or none.
  void narrow_lookups(const Keeps& keeps);
  /// Asks about random neighbours of the case, and of those that fail in turn.
  /// `neighbours` is in the units of `bulk_of`.
  void explore(std::size_t neighbours, double seconds);
  /// Neighbours say nothing of a failure that is not due to its case alone, and a hang costs too
  /// much. So do the many failing programs of a costly subject, whose search meets enough of them.
  [[nodiscard]] bool can_explore() const {
    return !is_hang() && !finding_.history && !finding_.flaky &&
           !(std::holds_alternative<Program>(simplest_) && is_costly_to_ask());
  }

  [[nodiscard]] Finding& finding() { return finding_; }
  /// Those of the simplest failure so far. For a hang, that may rest on a brief wait.
  Facts facts();
  /// The other failures that were seen on the way.
  std::vector<Sighting> take_others();

 private:
  static constexpr std::size_t kSmallestBatch = 4;

  [[nodiscard]] bool is_hang() const { return found_.failure.violation.symptom == Symptom::hang; }
  [[nodiscard]] bool has_time() const { return budget_.elapsed() < deadline_; }
  [[nodiscard]] bool was_asked_ahead() const {
    return answers_.contains(content_hash(*found_.failure.failing));
  }
  /// Shrinking needs no time for as long as the answers are known.
  [[nodiscard]] bool may_go_on() const {
    return has_time() || (!is_cut_short_ && was_asked_ahead());
  }
  [[nodiscard]] bool is_costly_to_ask() const;
  [[nodiscard]] std::size_t largest_batch() const;
  [[nodiscard]] double brief_wait(std::span<const Case> cases) const;

  std::optional<Sighting> take_kept(std::span<const Case> cases, const Keeps& keeps);
  std::optional<Sighting> recall(std::span<const Case> cases, const Keeps& keeps);
  std::optional<Sighting> ask(std::span<Case> cases, const Keeps& keeps,
                              bool keeps_lookups = false);
  std::optional<std::size_t> pick_failing(std::span<Case> candidates, const Keeps& keeps);
  bool seems_to_hang(Case& candidate, const Keeps& keeps);
  void confirm_somehow(const Keeps& keeps);
  bool repeats_alone(Case asked, const Keeps& keeps);
  std::optional<Failure> replay(History& history, const Keeps& keeps);
  void shrink_history(const Keeps& keeps);

  const Sighting found_;
  Checker checker_;
  Subject& subject_;
  const Budget& budget_;
  Describer& describer_;
  const KnownAnswers& answers_;
  /// The laws that it takes to see the failure.
  Depth depth_;
  double deadline_;
  Finding finding_;
  /// The simplest case so far. For a hang, only `confirm` shows that it takes the whole timeout.
  Case simplest_;
  /// What the subject took over the failing case, once that was measured.
  std::optional<double> failing_seconds_;
  bool repeats_ = true;
  /// The time is up, and an answer was needed that is not known.
  bool is_cut_short_ = false;
  /// Where the simplest failure was seen, until it is confirmed.
  std::optional<Recording::Mark> unconfirmed_at_;
  std::vector<Sighting> others_;
};

/// Sends the requests of a history as they are to a fresh copy of the subject. The sightings of the
/// failing case get the number `number`, and all others one more. `patience` shortens the wait for
/// the last request. Returns whether the subject died on that one, or outlasted the wait.
bool replay_history(History& history, Checker& checker, Depth depth, std::uint64_t number,
                    std::optional<double> patience);

}  // namespace c3::check
