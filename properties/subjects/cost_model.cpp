#include "properties/subjects/cost_model.hpp"

#include <algorithm>

#include "properties/budget/budget.hpp"

namespace c3::check {

bool CostModel::has_costly_requests() const {
  return starts_a_process_ || Budget::is_costly_request(fixed());
}

// Until a larger request has taken no longer than a smaller one, what looks like a fixed cost may
// be a cost per case. So the batch grows fourfold then, and sixteenfold after that. A subject whose
// cost is all fixed gets a thousand cases in its fourth request.
void CostModel::learn(std::size_t cases, double seconds, bool cold) {
  constexpr double kCautiousGrowth = 4;
  constexpr double kBoldGrowth = 16;
  // Differences below this share of the fixed cost are taken for noise.
  constexpr double kNoise = 0.05;
  constexpr double kClearlyLower = 0.8;
  // A new process also fills its caches again, which the cost of a tiny request does not show.
  constexpr double kLongerForProcess = 2;

  if (!fixed_) {
    first_ = seconds;
  } else if (cold && seconds > expected(cases)) {
    seconds = std::max(seconds - warm_up(), expected(cases));
  }
  const bool is_new_ground = !fixed_ || seconds < kClearlyLower * *fixed_;
  fixed_ = std::min(fixed_.value_or(seconds), seconds);
  // One case says nothing about batches: it is often chosen for being unusual.
  if (cases == 1 && batch_size_ > 1) return;

  const auto count = static_cast<double>(cases);
  const double work = std::max({seconds - *fixed_, kNoise * *fixed_, 1e-9});
  const double wanted_work =
      (starts_a_process_ ? kLongerForProcess : 1) * Budget::work_per_request(*fixed_);
  const double growth = std::min(wanted_work / work, is_new_ground ? kCautiousGrowth : kBoldGrowth);
  const std::size_t fitting =
      std::clamp<std::size_t>(static_cast<std::size_t>(count * growth), 1, max_batch_);
  if (2 * cases >= batch_size_) per_case_ = (is_new_ground ? seconds : work) / count;
  // A small batch that was quick says nothing against larger ones.
  batch_size_ = work > wanted_work ? fitting : std::max(batch_size_, fitting);
}

}  // namespace c3::check
