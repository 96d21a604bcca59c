// The few calls of built-in constructors with an argument that the model can judge. An enumeration
// needs them, since it passes each member's value to its data type.
#pragma once

#include "c3/types/runtime.hpp"

namespace c3::types {

/// Returns if `allocator.__new__` accepts the arguments, of which there is at least one. Otherwise
/// throws Error, or NotModelled if the model cannot tell.
void check_new_arguments(Runtime& runtime, const Class* allocator, const Arguments& arguments);
/// The same for `owner.__init__`.
void check_init_arguments(Runtime& runtime, const Class* owner, const Arguments& arguments);

}  // namespace c3::types
