// `.history` files, which docs/formats.md describes. One lies beside a saved case whose fault shows
// only after earlier cases, or beside others in a request.
#pragma once

#include <filesystem>

#include "properties/cases/case.hpp"
#include "properties/cases/features.hpp"

namespace c3::check {

std::filesystem::path history_beside(std::filesystem::path case_file);

/// The failing case is only marked, since it has a file of its own.
std::string format_history(const History& history, const Features& features);

/// Puts `failing` where the text marks it. Throws InputError.
History parse_history(std::string_view text, std::string_view source, const Case& failing);

}  // namespace c3::check
