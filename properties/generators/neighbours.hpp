// Small random changes to a case. The fuzzers use them as mutations, and the runner to learn which
// parts of a failing case the fault needs.
#pragma once

#include "properties/cases/case.hpp"
#include "properties/cases/features.hpp"
#include "properties/generators/random.hpp"

namespace c3::check {

/// Makes one change, of a kind that the subject's features allow. The result needs `conform`.
void mutate(Case& edited, const Features& features, Random& random);

/// Writes the same hierarchy in another way: with another order of declaration, in which bases
/// still come first, and with other classes leaving the root implied. The result needs `conform`.
void respell(HierarchyCase& edited, Random& random);

}  // namespace c3::check
