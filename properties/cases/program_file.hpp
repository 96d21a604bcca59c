// `.program` text, one line a step. docs/formats.md describes it.
#pragma once

#include "properties/cases/program.hpp"

namespace c3::check {

std::string format_program(const Program& program);
/// Throws InputError.
Program parse_program(std::string_view text, std::string_view source);

}  // namespace c3::check
