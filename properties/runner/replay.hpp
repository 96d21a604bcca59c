#pragma once

#include "properties/runner/report.hpp"

namespace c3::check {

/// The given files, and the `.hier` and `.scenario` files below the given folders, in a fixed
/// order. A `.mro` file stands for the `.hier` beside it.
std::vector<std::filesystem::path> find_case_files(std::span<const std::filesystem::path> paths);

/// Runs saved cases against every law. A `.mro` beside a `.hier` is its expected answer, and a
/// `.trace` beside a `.scenario` is. A `.history` beside either is asked first. A case that needs a
/// feature the subject lacks is unsupported, which makes the run inconclusive.
Report replay(const ConnectionFactory& connect, std::span<const std::filesystem::path> paths,
              const RunOptions& options);

}  // namespace c3::check
