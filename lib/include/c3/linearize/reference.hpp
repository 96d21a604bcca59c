#pragma once

#include "c3/linearize/status.hpp"

namespace c3 {

/// The textbook C3, one Resolution a class. It is slow on purpose, so that it can be checked by
/// eye, and shares no merge code with the optimized engine. Every base must be declared.
std::vector<Resolution> linearize_reference(const Hierarchy& hierarchy);

}  // namespace c3
