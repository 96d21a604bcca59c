// Type checkers and runtimes for the suite to judge. They answer only programs, so they are not
// among `all_faults()`, and they state no minimum.
#pragma once

#include "tests/planted/faults.hpp"

namespace c3::planted {

const std::vector<Fault>& program_faults();

/// The same subjects without a fault.
Fault sound_checker();
Fault sound_runtime();

}  // namespace c3::planted
