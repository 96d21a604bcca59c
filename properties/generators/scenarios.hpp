#pragma once

#include "properties/generators/random.hpp"
#include "properties/scenarios/scenario.hpp"

namespace c3::check {

/// A random scenario on one theme: metaclasses, instances, attributes, changes of bases, or all.
Scenario generate_scenario(Random& random);

}  // namespace c3::check
