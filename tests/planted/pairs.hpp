// Whether the known-findings file that is written for one planted fault hides another.
#pragma once

#include "properties/findings/failure.hpp"
#include "properties/findings/known_file.hpp"
#include "tests/planted/faults.hpp"

namespace c3::planted {

/// The cases of each run. That is past the last threshold of the size families.
inline constexpr std::uint64_t kPairCases = 6000;

/// The text that `--write-known` gives for the fault on that seed.
std::string written_for(const Fault& fault, std::uint64_t seed);

/// The lines of the findings that the fault still has with those entries; empty if it passes.
std::string unexcused(const Fault& fault, const std::vector<check::KnownEntry>& known,
                      std::uint64_t seed);

/// A fault's failures on the stream of a subject that has every feature, by the number of their
/// case. The fault is asked each of those cases that its own features allow.
using Failures = std::multimap<std::uint64_t, check::Failure>;
Failures failures_of(const Fault& fault, bool rooted, std::uint64_t seed);

enum class PairResult : std::uint8_t {
  /// The second never fails on a case that the first answers rightly.
  not_shown,
  found,
  hidden,
};

/// What becomes of a subject that has the first fault, and the second on each case that the first
/// answers rightly, given the entries that were written for the first.
PairResult judge_pair(const Failures& of_first, const Failures& of_second,
                      const std::vector<check::KnownEntry>& known);

}  // namespace c3::planted
