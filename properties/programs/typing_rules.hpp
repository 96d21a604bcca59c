// A type checker may rightly refuse more than CPython does. These are the programs to keep from it.
#pragma once

#include "properties/programs/prediction.hpp"

namespace c3::check {

/// For each step: why a checker might rightly complain about it although it runs, or why a
/// complaint would not tell what the checker found. Null if there is no such reason.
std::vector<const char*> typing_objections(const Program& program, const Prediction& prediction);

}  // namespace c3::check
