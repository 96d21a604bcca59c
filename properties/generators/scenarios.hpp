#pragma once

#include "properties/cases/scenario.hpp"
#include "properties/generators/random.hpp"

namespace c3::check {

/// A random scenario on one theme: metaclasses, instances, attributes, changes of bases, or all.
///
/// Each scenario goes without a random subset of the members, behaviours, oddities and actions
/// (swarm testing). Any one of them is absent from at least 40% of scenarios, so a subject that is
/// wrong about one is still tested on the rest. Only the class statement is always present.
Scenario generate_scenario(Random& random);

}  // namespace c3::check
