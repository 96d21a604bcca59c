// The Python functions and classes that the statements of a scenario call.
#pragma once

#include <string>

#include "c3/types/version.hpp"

namespace c3::check {

/// The names of a scenario's attributes, as a Python tuple.
std::string python_attribute_names();

/// Every helper, for Python 2 and 3 alike. They append to `_trace`.
std::string all_python_helpers();

/// Only the helpers that `statements` use, directly or through another helper. They print what
/// they would log.
std::string python_helpers_for(std::string_view statements, types::Version version);

}  // namespace c3::check
