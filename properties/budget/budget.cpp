#include "properties/budget/budget.hpp"

#include <algorithm>

namespace c3::check {
namespace {

constexpr double kLeastGreetingWait = 15;
/// Kept back from the deadline, to end the subject and write the reports.
constexpr double kClosingShare = 0.3;
constexpr double kLongestClosing = 2;

// Shares of the search time.
constexpr double kOpeningShare = 0.5;
constexpr double kGrowthShare = 0.25;
constexpr double kLargeCasesShare = 0.3;
constexpr double kLargeCasesShareWhenCounting = 0.5;
constexpr double kOneLargeCaseShare = 0.05;
constexpr double kShareOfSizesForTools = 1.0 / 3;
/// Showing that growth is exponential takes about this many times the fixed cost.
constexpr double kRequestsOfGrowth = 60;
constexpr double kUntimedGrowth = 15;

constexpr double kOneInvestigation = 20;
constexpr double kJointShrinkingFactor = 1.3;
constexpr double kRequestsOfTriage = 40;
constexpr double kUntimedFindings = 90;
constexpr double kOneExploration = 3;
constexpr double kAllExploration = 15;

/// A request that takes less than this is not worth saving.
constexpr double kCheapRequest = 0.05;
/// Batches are sized for their cases to take ten times the fixed cost, but not much over this.
constexpr double kLongestWork = 1;

/// A batch may take this many times as long as expected. If it is then answered in pieces in under
/// half of that margin's worth, slowness is not the reason: a busy machine does not vary so much.
constexpr double kBatchMargin = 6;
constexpr double kExplainedShare = 1.0 / 3;
constexpr double kLeastBriefWait = 0.15;
constexpr double kBriefMargin = 3;
constexpr double kQuickShare = 0.1;

constexpr double kTimerNoise = 0.001;
constexpr double kFixedCostNoise = 0.02;
constexpr double kLeastTellingTime = 0.1;
constexpr double kTellingFactor = 40;
constexpr double kLeastGrowthWait = 1;

}  // namespace

void Budget::suit_to_tool(double start_seconds) {
  start_allowance_ = 2 * start_seconds;
  share_of_sizes_ = kShareOfSizesForTools;
}

double Budget::until_deadline() const {
  return (2 * search()) + (2 * limits_.timeout) -
         std::min(kClosingShare * search(), kLongestClosing) - elapsed();
}

double Budget::progress() const { return (elapsed() - on_findings_) / search(); }

bool Budget::search_is_over() const { return progress() >= 1 || overtime_is_over(); }

bool Budget::overtime_is_over() const { return elapsed() >= 2 * search(); }

bool Budget::opening_is_overdue() const { return progress() >= kOpeningShare; }

bool Budget::growth_must_wait(double fixed) const {
  return share_of_sizes_ < 1 && kRequestsOfGrowth * fixed > search();
}

double Budget::growth_share() const {
  return is_timed() ? share_of_sizes_ * kGrowthShare * search() : kUntimedGrowth;
}

bool Budget::affords_large_case(double predicted, double fixed, double spent,
                                bool counts_cases) const {
  if (share_of_sizes_ == 1 && !is_costly_request(fixed + predicted)) return true;
  if (counts_cases) return spent + predicted <= kLargeCasesShareWhenCounting * search();
  return spent < share_of_sizes_ * kLargeCasesShare * search() &&
         predicted <= std::max(kOneLargeCaseShare * search(), timeout() / 4);
}

double Budget::investigation_share() const {
  const double left = is_timed() ? (2 * search()) + (limits_.timeout / 2) - elapsed()
                                 : kUntimedFindings - on_findings_;
  // Half is kept for the failures that may follow.
  return std::clamp(left / 2, 0.0, kOneInvestigation);
}

double Budget::joint_shrinking_share() const {
  return kJointShrinkingFactor * investigation_share();
}

double Budget::wait_for_triage(double fixed) { return kRequestsOfTriage * fixed; }

double Budget::exploration_share(double fixed, double spent) const {
  return std::min({kOneExploration + fixed, kAllExploration - spent, investigation_share()});
}

double Budget::greeting_wait() const { return std::max(kLeastGreetingWait, timeout()); }

double Budget::work_per_request(double fixed) {
  return std::clamp(10 * fixed, kCheapRequest, std::max(kLongestWork, 2 * fixed));
}

bool Budget::is_costly_request(double seconds) { return seconds > kCheapRequest; }

double Budget::batch_wait(double expected) const {
  return std::max(timeout(), kBatchMargin * expected);
}

bool Budget::explains_wait(double taken, double wait) { return taken >= kExplainedShare * wait; }

double Budget::brief_wait(double expected) const {
  return std::min(kLeastBriefWait + (kBriefMargin * expected), batch_wait(expected));
}

double Budget::quick_wait(double fixed) const {
  return std::min((2 * fixed) + (kQuickShare * timeout()), timeout() / 2);
}

double Budget::least_measurable(double fixed, double jitter) {
  return std::max({kTimerNoise, kFixedCostNoise * fixed, 2 * jitter});
}

double Budget::telling_time(double least_measurable) {
  return std::max(kLeastTellingTime, kTellingFactor * least_measurable);
}

double Budget::growth_wait(double fixed, double least_measurable) const {
  return std::min((2 * fixed) + std::max(kLeastGrowthWait, 4 * telling_time(least_measurable)),
                  timeout());
}

}  // namespace c3::check
