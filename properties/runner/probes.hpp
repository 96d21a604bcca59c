#pragma once

#include "properties/runner/pacer.hpp"
#include "properties/runner/triage.hpp"

namespace c3::check {

/// The families to probe, as indices into `families()`. Their properties are "scaling/FAMILY".
std::vector<std::size_t> select_probes(const Features& features,
                                       std::span<const std::string> globs);

/// Grows one family step by step, asking about its last class, for about `seconds` at most.
/// Wrong answers and exponential growth go to `triage`. Polynomial slowness is only measured.
GrowthRow probe_family(std::size_t family, double seconds, Subject& subject, Triage& triage,
                       Pacer& pacer);

}  // namespace c3::check
