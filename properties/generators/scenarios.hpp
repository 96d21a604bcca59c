#pragma once

#include "properties/cases/scenario.hpp"
#include "properties/generators/random.hpp"

namespace c3::check {

/// A random scenario on one theme: metaclasses, instances, attributes, changes of bases, or all.
Scenario generate_scenario(Random& random);

}  // namespace c3::check
