// Cases with the oracle's answers, as lines of JSON for test suites in other languages.
#pragma once

#include <filesystem>
#include <functional>

#include "properties/cases/features.hpp"

namespace c3::check {

using LineSink = std::function<void(const std::string&)>;

void solve_generated(std::uint64_t seed, std::uint64_t count, const Features& features,
                     const LineSink& sink);
void solve_shapes(std::size_t classes, const Features& features, const LineSink& sink);
/// Each file is given the features that it needs, and keeps its names.
void solve_files(std::span<const std::filesystem::path> paths, Features features,
                 const LineSink& sink);

}  // namespace c3::check
