#pragma once

#include "properties/budget/budget.hpp"
#include "properties/subjects/connection.hpp"
#include "properties/subjects/cost_model.hpp"
#include "properties/subjects/recording.hpp"

namespace c3::check {

/// Anything that answers cases. Whatever its kind, this is the one place that restarts it, retries
/// a request and finds the case to blame for a crash or a timeout. One thread uses it at a time.
///
/// Every call that waits may throw Interrupted, OutOfTime or ProtocolError. What the subject has
/// answered or suffered by then is returned first, and the exception comes from the next call.
class Subject {
 public:
  /// A request that crashed or hung, although each of its cases is answered when asked again.
  struct Incident {
    Answer death;
    /// The last case of that request: its index in the call, and its place.
    std::size_t index = 0;
    Recording::Mark mark;
  };

  struct Reply {
    /// How many cases, from the first, have an answer now. At least one, unless there is an
    /// incident.
    std::size_t answered = 0;
    double seconds = 0;
    std::optional<Incident> incident;
  };

  /// Starts the subject.
  Subject(std::unique_ptr<Connection> connection, const Budget& budget);

  /// Sends the cases, at most `max_batch` of them, as one request. If it dies, the reply ends
  /// with the case that killed it. `patience` shortens the wait for a single case; one that takes
  /// longer is then Outcome::too_slow.
  Reply ask(std::span<const Case> cases, std::span<Answer> answers,
            std::optional<double> patience = {});
  /// Sends all the cases as one request, and retries nothing. Returns how the subject died, if it
  /// did.
  std::optional<Answer> ask_once(std::span<const Case> cases, std::span<Answer> answers,
                                 std::optional<double> patience = {});
  /// The place of case `index` of the last call.
  [[nodiscard]] Recording::Mark mark_of(std::size_t index) const;

  /// The next request goes to a copy that has been asked nothing.
  void refresh() { is_running_ = is_running_ && recording_.is_empty(); }
  /// Whether the running copy has answered yet. A first answer is often slow, except from a
  /// command that is started afresh for each request anyway.
  [[nodiscard]] bool is_warm() const {
    return features_.support.has_hierarchies_as_programs || (is_running_ && !recording_.is_empty());
  }

  [[nodiscard]] const Features& features() const { return features_; }
  [[nodiscard]] const CostModel& cost() const { return cost_; }
  [[nodiscard]] const Budget& budget() const { return budget_; }
  [[nodiscard]] bool can_time_out() const { return connection_->can_time_out(); }
  /// The time that it has spent on requests.
  [[nodiscard]] double busy_seconds() const { return busy_seconds_; }

 private:
  void restart();
  double begin_call(std::span<const Case> cases, std::span<Answer> answers,
                    std::optional<double> patience);
  [[nodiscard]] double expected(std::span<const Case> cases) const;
  std::optional<Answer> exchange(std::size_t count, double wait);
  void find_culprit(Answer death, double waited);
  bool was_only_slow(const History& history, double waited);

  std::unique_ptr<Connection> connection_;
  const Budget& budget_;
  Features features_;
  CostModel cost_;
  Recording recording_;
  bool is_running_ = true;
  double busy_seconds_ = 0;
  std::exception_ptr postponed_;

  // The call in progress.
  std::span<const Case> cases_;
  std::span<Answer> answers_;
  Reply reply_;
  /// The index of the first case of each request that was made, and its mark.
  std::vector<std::pair<std::size_t, Recording::Mark>> marks_;
  /// The request died, and each of its cases has been answered since.
  bool has_ruled_out_cases_ = false;
  /// What the last request took, without the fixed cost and the warm-up.
  double last_work_ = 0;
};

}  // namespace c3::check
