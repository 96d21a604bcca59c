#include "properties/runner/pacer.hpp"

#include <algorithm>

#include "properties/generators/families.hpp"

namespace c3::check {
namespace {

constexpr std::size_t kAlwaysAffordable = 20;
constexpr std::size_t kUnlimited = ~std::size_t{0};
constexpr double kQuickSeconds = 0.25;

}  // namespace

Pacer::Pacer(double budget, bool can_time_out) : budget_(budget) {
  for (const Family& family : families()) {
    ranges_.push_back({kAlwaysAffordable / 2,
                       family.many_paths && !can_time_out ? kAlwaysAffordable : kUnlimited});
  }
}

bool Pacer::admits(const Origin& origin) const {
  const std::scoped_lock lock(mutex_);
  const Range& range = ranges_[origin.family];
  return origin.size <= std::min(2 * range.quick, range.ceiling) &&
         (budget_ > 0 || origin.size <= kAlwaysAffordable);
}

void Pacer::record(const Origin& origin, double seconds) {
  const std::scoped_lock lock(mutex_);
  Range& range = ranges_[origin.family];
  budget_ -= seconds;
  if (seconds < kQuickSeconds) {
    range.quick = std::max(range.quick, origin.size);
  } else if (seconds > 4 * kQuickSeconds) {
    range.ceiling = std::min(range.ceiling, std::max(origin.size / 2, kAlwaysAffordable));
  }
}

void Pacer::record_growth(std::size_t family, bool exponential) {
  const std::scoped_lock lock(mutex_);
  for (std::size_t other = 0; other < ranges_.size(); ++other) {
    const bool alike = families()[family].many_paths && families()[other].many_paths &&
                       families()[other].needs == families()[family].needs;
    if (other == family ? exponential || alike : alike)
      ranges_[other].ceiling = exponential ? kAlwaysAffordable : kUnlimited;
  }
}

}  // namespace c3::check
