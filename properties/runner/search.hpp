#pragma once

#include "properties/generators/case_stream.hpp"
#include "properties/runner/report.hpp"

namespace c3::check {

struct SearchOptions {
  std::uint64_t seed = 0;
  /// The search ends at the first limit that it reaches; one must be given. Growth is measured
  /// only if there is a time limit, if nothing else is chosen, or after a timeout that it may
  /// explain.
  std::optional<double> seconds = {};
  std::optional<std::uint64_t> cases = {};
  Sources sources = {};
};

/// The main job: puts the case stream to a subject, and measures its growth. Each job gets a
/// subject of its own.
Report search(const ConnectionFactory& connect, const SearchOptions& limits,
              const RunOptions& options);

}  // namespace c3::check
