#pragma once

#include "properties/cases/features.hpp"
#include "properties/cases/hierarchy_case.hpp"

namespace c3::check {

/// A, B, ..., Z, C26, C27, ...
std::string default_name(std::size_t number);

/// Matches [A-Za-z][A-Za-z0-9_]* and is no Python keyword.
bool is_identifier(std::string_view name);

/// Whether the subject accepts a class of that name.
bool is_allowed_name(std::string_view name, const Features& features);

/// The name of each class as the subject sees it. Default names avoid all others.
std::vector<std::string> labels(const HierarchyCase& named, const Features& features);

/// A distinct plain name for each class, as its saved file has them.
std::vector<std::string> distinct_labels(const HierarchyCase& named, const Features& features);

}  // namespace c3::check
