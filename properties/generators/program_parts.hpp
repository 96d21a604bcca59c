// The later stages of making a random program. Neither takes one that is a stub already.
#pragma once

#include "properties/cases/features.hpp"
#include "properties/cases/program.hpp"
#include "properties/generators/random.hpp"

namespace c3::check {

/// Adds methods, and questions about the class that has the most ancestors.
void add_questions(Program& edited, const Features& features, Random& random);

/// Changes how the classes are named and where they are declared, which must change nothing else:
/// aliases, nesting, shared names, modules, the ways to import, and stubs.
void dress(Program& edited, const Features& features, Random& random);

}  // namespace c3::check
