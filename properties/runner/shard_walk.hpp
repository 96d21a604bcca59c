// One job's share of the shapes of a shard.
#pragma once

#include <atomic>

#include "properties/runner/enumerate.hpp"

namespace c3::check {

/// What the jobs of an enumeration share. It holds no pointer, so that it can lie in memory that
/// forked processes share as well.
struct ShardState {
  /// Counts only the units of this shard.
  std::atomic<std::uint64_t> next_unit = 0;
  /// The furthest unit of the whole walk that a job has entered.
  std::atomic<std::uint64_t> reached = 0;
  std::atomic<std::uint64_t> shapes = 0;
  std::atomic<std::uint64_t> consistent = 0;
  std::atomic<bool> stop = false;
};

/// Every job makes the whole walk, and enters the units that it is first to take.
class ShardWalk : protected ShapeWalk {
 public:
  ShardWalk(const EnumerateOptions& scope, ShardState& state)
      : ShapeWalk(scope.classes), scope_(scope), state_(state) {}

  void walk();

 protected:
  bool claim(std::uint64_t unit) override;
  /// Counts the current shape, and returns whether its last class has an order.
  bool count_shape() {
    const bool is_consistent = oracle().accepts(oracle().size() - 1);
    ++shapes_;
    consistent_ += is_consistent ? 1 : 0;
    return is_consistent;
  }

 private:
  void publish_counts();

  const EnumerateOptions& scope_;
  ShardState& state_;
  std::uint64_t own_units_ = 0;
  std::uint64_t wanted_unit_ = 0;
  /// Since they were last added to the shared state.
  std::uint64_t shapes_ = 0;
  std::uint64_t consistent_ = 0;
};

/// The number of units in the whole walk.
std::uint64_t count_units(std::size_t classes);

}  // namespace c3::check
