// The rules about what instances hold in memory, apart from those that a Runtime may override.
#pragma once

#include "c3/types/runtime.hpp"

namespace c3::types {

/// What a loop over `value` gives, for the values that `__slots__` and `mro()` may be.
std::vector<Value> items_of(Runtime& runtime, Value value);

/// Refuses `new_base` as the best base of `target` if the instances that exist would not suit it.
void check_change_of_best_base(Version version, const Class* target, const Class* new_base);

}  // namespace c3::types
