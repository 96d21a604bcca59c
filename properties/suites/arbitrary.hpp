// Our generators and our shrinker, as RapidCheck generators.
#pragma once

#include <rapidcheck.h>

#include "properties/generators/case_stream.hpp"
#include "properties/generators/hierarchies.hpp"

namespace c3::check {

/// Any case that `verify` makes for our engines, other than the largest.
rc::Gen<Case> any_case(Sources sources);
rc::Gen<HierarchyCase> any_hierarchy();
rc::Gen<HierarchyCase> hierarchy_of(Growth growth);

/// How RapidCheck prints a counterexample.
void showValue(const HierarchyCase& shown,
               std::ostream& out);                     // NOLINT(readability-identifier-naming)
void showValue(const Case& shown, std::ostream& out);  // NOLINT(readability-identifier-naming)

}  // namespace c3::check
