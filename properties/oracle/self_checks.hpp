// The laws of the object model that need no interpreter. Each looks at a runtime's state.
#pragma once

#include "c3/types/runtime.hpp"
#include "properties/oracle/execution.hpp"

namespace c3::check {

using Classes = std::span<types::Class* const>;

/// Cached lookup equals a plain walk along the order. This also fills the cache for later steps.
void check_cache(types::Runtime& runtime, Classes classes, SelfChecks::Tally& tally);

/// A new class's metaclass derives from the metaclass of each base.
void check_metaclass(const types::Class* created, SelfChecks::Tally& tally);

/// A chain of `super()` calls visits each definition once, in order. `visits` holds the classes
/// whose method `name` ran for an instance of `type`. They must be the classes of its order that
/// define `name`, up to the first whose definition is not among the `cooperative` ones, which call
/// `super()`.
void check_cooperative_super(const types::Class* type, types::Symbol name, types::Values visits,
                             types::Values cooperative, SelfChecks::Tally& tally);

/// The bases, orders and attributes of `classes`, to compare before and after a refused step.
std::vector<const void*> snapshot(Classes classes);

}  // namespace c3::check
