#pragma once

#include "properties/programs/for_checker.hpp"

namespace c3::check {

/// The complaints in a checker's output: each line that has FILE:LINE for a Python file, unless it
/// is marked as a note. Where the place stands alone behind an arrow, the heading above it decides.
std::vector<Complaint> find_complaints(std::string_view output);

/// Whether the output says that the tool itself has failed.
bool shows_internal_error(std::string_view output);

}  // namespace c3::check
