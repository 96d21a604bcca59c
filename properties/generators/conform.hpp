#pragma once

#include "properties/cases/case.hpp"
#include "properties/cases/features.hpp"
#include "properties/oracle/oracle.hpp"

namespace c3::check {

/// Changes a case as little as it takes for the protocol to allow it with these features. Every
/// case passes through here unless it is built to conform, so no subject is asked an unfair
/// question. Returns false if nothing is left to ask.
bool conform(HierarchyCase& edited, const Features& features, Oracle& oracle);
bool conform(Case& edited, const Features& features, Oracle& oracle);

/// Why the case would lose its point if it were made to conform, such as "needs the feature
/// 'rebase'"; or "" if it would not.
std::string obstacle_to(const Case& wanted, const Features& features, Oracle& oracle);

}  // namespace c3::check
