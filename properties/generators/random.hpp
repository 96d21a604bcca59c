#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

namespace c3::check {

/// SplitMix64. The standard engines are slow to seed, and their distributions differ between
/// libraries; a case must depend on its seed alone, everywhere.
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t index = 0) : state_(mix(mix(seed) + index)) {}

  static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31U);
  }

  /// In [0, bound), for a bound of 1 to 2^32.
  std::uint32_t below(std::size_t bound) {
    state_ += 0x9E3779B97F4A7C15;
    return static_cast<std::uint32_t>((mix(state_) >> 32U) * bound >> 32U);
  }
  std::uint32_t between(std::size_t least, std::size_t most) {
    return static_cast<std::uint32_t>(least) + below(most - least + 1);
  }
  bool one_in(std::size_t odds) { return below(odds) == 0; }
  template <typename Items>
  auto& pick(Items& items) {
    return items[below(std::size(items))];
  }
  template <typename Items>
  void shuffle(Items& items) {
    for (std::size_t i = std::size(items); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace c3::check
