#pragma once

#include "properties/generators/case_stream.hpp"
#include "properties/runner/run.hpp"

namespace c3::check {

struct SearchOptions {
  std::uint64_t seed = 0;
  /// The search ends at the first limit that it reaches; one must be given. The scaling probes
  /// depend on the clock, so they run only if there is a time limit, and take at most half of it.
  std::optional<double> seconds = {};
  std::optional<std::uint64_t> cases = {};
  Sources sources = {};
};

/// The main job: puts the case stream and the scaling probes to a subject. Each job gets a subject
/// of its own. Failures are taken in the order of their cases, so findings do not depend on the
/// jobs.
Report search(const SubjectFactory& make_subject, const SearchOptions& limits,
              const RunOptions& options);

}  // namespace c3::check
