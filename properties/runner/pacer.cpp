#include "properties/runner/pacer.hpp"

#include <cmath>

#include "properties/generators/families.hpp"

namespace c3::check {
namespace {

double ratio(std::size_t larger, std::size_t smaller) {
  return static_cast<double>(larger) / static_cast<double>(smaller);
}

/// A prediction reaches from one threshold of the families to the next, and no further.
constexpr double kFurthestPrediction = 2.2;

}  // namespace

Pacer::Pacer(const Budget& budget, bool counts_cases)
    : budget_(budget), counts_cases_(counts_cases), paces_(families().size()) {}

void Pacer::add(std::uint64_t index, const Origin& origin) {
  const std::scoped_lock lock(mutex_);
  queue_.insert(std::ranges::upper_bound(queue_, index, {}, &Member::index), {index, origin});
}

void Pacer::put_back(std::span<const Member> members) {
  for (const Member& member : members) add(member.index, member.origin);
}

/// Upwards, time is taken to grow as the cube of the size; downwards, to fall as its square.
double Pacer::predict(const Origin& origin, const CostModel& cost) const {
  const std::vector<Timing>& timings = paces_[origin.family].timings;
  if (timings.empty())
    return cost.per_case() * std::pow(ratio(origin.size, kLargestUnpaced / 2), 2);
  const auto above = std::ranges::lower_bound(timings, origin.size, {}, &Timing::size);
  const Timing& nearest = above == timings.end() ? timings.back() : *above;
  return nearest.seconds *
         std::pow(ratio(origin.size, nearest.size), above == timings.end() ? 3 : 2);
}

/// Whether the family has timed out at this size, or its last three timings follow a power of the
/// size that leads past the timeout. A subject that is slow by a constant shows no such power.
bool Pacer::would_time_out(const Origin& origin) const {
  constexpr double kMostDisagreement = 1.5;
  const auto& [timings, ceiling] = paces_[origin.family];
  if (origin.size >= ceiling) return true;
  if (timings.size() < 3 || origin.size <= timings.back().size) return false;
  const std::span<const Timing> last = std::span(timings).last(3);
  const auto power = [](const Timing& from, const Timing& to) {
    return std::log(to.seconds / from.seconds) / std::log(ratio(to.size, from.size));
  };
  const double earlier = power(last[0], last[1]);
  const double later = power(last[1], last[2]);
  return std::abs(earlier - later) <= kMostDisagreement &&
         last[2].seconds * std::pow(ratio(origin.size, last[2].size), std::min(earlier, later)) >
             budget_.timeout();
}

std::vector<Pacer::Member> Pacer::next_group(const CostModel& cost) {
  const std::scoped_lock lock(mutex_);
  std::vector<Member> group;
  double work = 0;
  for (; !queue_.empty(); queue_.pop_front()) {
    Member& member = queue_.front();
    const std::vector<Timing>& timings = paces_[member.origin.family].timings;
    member.predicted = predict(member.origin, cost);
    // Alone, a member is timed exactly. That is given up only where requests are costly.
    const bool is_foreseeable =
        ratio(member.origin.size, timings.empty() ? kLargestUnpaced : timings.back().size) <=
        kFurthestPrediction;
    if (!group.empty() &&
        (!cost.has_costly_requests() || !is_foreseeable || group.size() >= cost.batch_size() ||
         work + member.predicted > Budget::work_per_request(cost.fixed())))
      break;
    if (would_time_out(member.origin) ||
        !budget_.affords_large_case(member.predicted, cost.fixed(), spent_, counts_cases_)) {
      ++left_out_;
    } else {
      work += member.predicted;
      group.push_back(member);
    }
  }
  return group;
}

void Pacer::record(std::span<const Member> members, bool in_time, double seconds,
                   const CostModel& cost) {
  constexpr double kTiny = 1e-7;
  constexpr double kWellAbove = 1.5;
  const std::scoped_lock lock(mutex_);
  if (cost.has_costly_requests() || Budget::is_costly_request(seconds)) spent_ += seconds;
  if (!in_time) {
    const Origin& origin = members.back().origin;
    paces_[origin.family].ceiling = std::min(paces_[origin.family].ceiling, origin.size);
    return;
  }
  double predicted = 0;
  for (const Member& member : members) predicted += member.predicted + kTiny;
  for (const Member& member : members) {
    // Each takes its predicted share of the request's time.
    const double own =
        std::max(seconds - cost.fixed(), kTiny) * (member.predicted + kTiny) / predicted;
    std::vector<Timing>& timings = paces_[member.origin.family].timings;
    if (timings.empty() || ratio(member.origin.size, timings.back().size) >= kWellAbove)
      timings.push_back({member.origin.size, own});
  }
}

std::size_t Pacer::waiting() const {
  const std::scoped_lock lock(mutex_);
  return queue_.size();
}

std::uint64_t Pacer::left_out() const {
  const std::scoped_lock lock(mutex_);
  return left_out_;
}

}  // namespace c3::check
