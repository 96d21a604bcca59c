// From the facts of failures to the patterns that stand for their fault.
#pragma once

#include <optional>
#include <vector>

#include "properties/findings/facts.hpp"
#include "properties/oracle/mistakes.hpp"

namespace c3::check {

/// Whether the symptom is measured on a whole family or file. Asking one case again would not show
/// it, so it is not shrunk.
constexpr bool is_measured(Symptom symptom) {
  return symptom == Symptom::exponential || symptom == Symptom::recorded_answer;
}

/// The narrowest pattern that is worth writing for a failure; it always covers that failure. If the
/// failure is like one of the `diagnosed` algorithms, the pattern says only that.
Facts pattern_for(Facts failure, std::span<const Mistake* const> diagnosed = {});

/// The wrong algorithm that the pattern names, or null.
const Mistake* mistake_in(const Facts& pattern);

Facts without_accidents(Facts pattern);

/// Whether `failure` has the marks by which `pattern` knows its fault, such as its kind of error.
bool has_identity_of(const Facts& pattern, const Facts& failure);

/// Whether `failure` shows in the way that `pattern` says.
bool has_manner_of(const Facts& pattern, const Facts& failure);

/// Whether `simpler` needs nothing unusual that `pattern` does not.
bool has_no_new_cause(const Facts& pattern, const Facts& simpler);

/// Whether `simpler` repeats a base only to reach the number of bases that `pattern` needs, and has
/// no other new cause.
bool repeats_for_width(const Facts& pattern, Facts simpler);

/// Whether the shrunk failure `right` belongs in the finding of `left`. Different symptoms never
/// do.
bool share_a_cause(const Facts& left, const Facts& right);

/// The narrowest pattern that covers all that the two do. They must have one symptom.
Facts common_to(const Facts& left, const Facts& right);

/// A pattern for a large failure that has all the causes and thresholds of `known`, if it has. That
/// spares shrinking it down to the same threshold again, which is costly.
std::optional<Facts> by_threshold_of(const Facts& known, const Facts& failure);

/// Makes `patterns`, which are those of one finding, cover all that `added` does.
///
/// Each failure is evidence of what the fault does not need. So two patterns that differ only in
/// conditions of shape become one, with what they have in common. Patterns that differ in more
/// stay apart, until there are so many that more ways to fail must be expected.
void absorb(std::vector<Facts>& patterns, Facts added);

}  // namespace c3::check
