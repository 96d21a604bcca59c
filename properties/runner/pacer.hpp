#pragma once

#include <deque>
#include <mutex>

#include "properties/budget/budget.hpp"
#include "properties/cases/answer.hpp"
#include "properties/generators/case_stream.hpp"
#include "properties/subjects/cost_model.hpp"

namespace c3::check {

/// Keeps the larger members of the families from using up a run. They queue here, and leave in
/// groups that are predicted to fit one request. A member is left out only if the subject is too
/// slow for it, so a subject that answers in time gets them all. Thread-safe.
class Pacer {
 public:
  /// Smaller members are asked like any other case.
  static constexpr std::size_t kLargestUnpaced = 20;

  struct Member {
    /// Its number in the stream.
    std::uint64_t index = 0;
    Origin origin;
    double predicted = 0;
  };

  /// `counts_cases` if the run is bound by a number of cases.
  Pacer(const Budget& budget, bool counts_cases);

  void add(std::uint64_t index, const Origin& origin);
  /// Empty if no member is waiting.
  std::vector<Member> next_group(const CostModel& cost);
  /// Puts members back that were not asked after all.
  void put_back(std::span<const Member> members);
  /// The request with these members took `seconds`. The last was answered only if `in_time`.
  void record(std::span<const Member> members, bool in_time, double seconds, const CostModel& cost);

  [[nodiscard]] std::size_t waiting() const;
  [[nodiscard]] std::uint64_t left_out() const;

 private:
  struct Timing {
    std::size_t size = 0;
    /// Without the fixed cost of a request.
    double seconds = 0;
  };
  struct Pace {
    /// By rising size, each well above the one before.
    std::vector<Timing> timings;
    /// The least size that was not answered in time.
    std::size_t ceiling = ~std::size_t{0};
  };

  [[nodiscard]] double predict(const Origin& origin, const CostModel& cost) const;
  [[nodiscard]] bool would_time_out(const Origin& origin) const;

  const Budget& budget_;
  bool counts_cases_;
  mutable std::mutex mutex_;
  std::deque<Member> queue_;
  /// By family.
  std::vector<Pace> paces_;
  double spent_ = 0;
  std::uint64_t left_out_ = 0;
};

}  // namespace c3::check
