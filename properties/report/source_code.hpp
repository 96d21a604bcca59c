#pragma once

#include "properties/cases/case.hpp"
#include "properties/cases/features.hpp"

namespace c3::check {

/// The case as a program in the subject's language (Python, Perl, Solidity or JavaScript; Python
/// for any other). A name that is no identifier there appears only as a string literal.
std::string source_code(const Case& shown, const Features& features);

}  // namespace c3::check
