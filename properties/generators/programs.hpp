#pragma once

#include "properties/cases/features.hpp"
#include "properties/cases/program.hpp"
#include "properties/generators/random.hpp"

namespace c3::check {

/// A random program of a few classes. Each program uses only a random few of the traits (swarm
/// testing), so a subject that is wrong about one is still tested on the rest. It needs `conform`.
Program generate_program(const Features& features, Random& random);

/// Makes one small change. The result needs `conform`.
void mutate_program(Program& edited, const Features& features, Random& random);

}  // namespace c3::check
