// Telling a hang on a large case from a subject that is merely slow at that size.
#pragma once

#include <functional>

#include "properties/cases/answer.hpp"
#include "properties/cases/features.hpp"

namespace c3::check {

/// Asks one case, with a shortened wait or else the whole timeout.
using AskWithin = std::function<Outcome(const HierarchyCase&, std::optional<double> patience)>;

/// The subject has timed out on `large`. This looks among smaller versions of it for a cliff: one
/// that is answered within `quick` seconds, and one nearly the same that takes the whole timeout.
/// No polynomial cost, nor one that follows the number of paths, rises so steeply.
bool is_past_a_cliff(const HierarchyCase& large, const Features& features, double quick,
                     const AskWithin& ask);

}  // namespace c3::check
