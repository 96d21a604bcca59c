#pragma once

#include "properties/oracle/mistakes.hpp"
#include "properties/runner/checker.hpp"

namespace c3::check {

/// Asks the subject about hierarchies that tell the known wrong algorithms apart, and returns
/// those that are in line with all its answers.
std::vector<const Mistake*> diagnose(Checker& checker);

}  // namespace c3::check
