#include "properties/runner/shard_walk.hpp"

#include "properties/generators/random.hpp"

namespace c3::check {

void ShardWalk::walk() {
  wanted_unit_ = state_.next_unit++;
  run();
  publish_counts();
}

void ShardWalk::publish_counts() {
  state_.shapes += std::exchange(shapes_, 0);
  state_.consistent += std::exchange(consistent_, 0);
}

bool ShardWalk::claim(std::uint64_t unit) {
  // Each run of `shards` units is dealt out from a random start, so that no shard is favoured by a
  // pattern in the walk.
  const std::size_t shards = scope_.shards;
  if (state_.stop || (unit + Random::mix(unit / shards)) % shards != scope_.shard) return false;
  if (own_units_ > wanted_unit_) wanted_unit_ = state_.next_unit++;
  if (own_units_++ != wanted_unit_) return false;
  publish_counts();
  state_.reached = unit;
  return true;
}

std::uint64_t count_units(std::size_t classes) {
  struct Counter final : ShapeWalk {
    using ShapeWalk::ShapeWalk;
    bool claim(std::uint64_t /*unit*/) override {
      ++units;
      return false;
    }
    void on_shape() override {}
    std::uint64_t units = 0;
  } counter(classes);
  counter.run();
  return counter.units;
}

}  // namespace c3::check
