#pragma once

#include "properties/cases/case.hpp"
#include "properties/cases/features.hpp"
#include "properties/laws/trial.hpp"

namespace c3::check {

/// The case as a program in the subject's language (Python, Perl, Solidity or JavaScript; Python
/// for any other). A name that is no identifier there appears only as a string literal. In Python,
/// it ends with the lookup that `violation` concerns, if there is one.
std::string source_code(const Case& shown, const Features& features,
                        const Violation& violation = {});

}  // namespace c3::check
