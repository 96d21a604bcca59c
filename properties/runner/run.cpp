#include "properties/runner/run.hpp"

#include <fmt/format.h>

#include <future>

namespace c3::check {

bool Report::checked_something() const {
  const bool law_decided =
      laws.count() <= 1 || std::any_of(tally.exercised.begin() + 1, tally.exercised.end(),
                                       [](std::uint64_t count) { return count > 0; });
  return (tally.cases > 0 && law_decided) ||
         std::ranges::any_of(growth, [](const GrowthRow& row) { return row.size > 0; });
}

Report open_report(const Features& features, const RunOptions& options, bool has_other_checks) {
  Report report;
  report.features = features;
  report.laws = select_laws(features, options.only);
  if (report.laws.none() && !has_other_checks) {
    throw std::invalid_argument(
        fmt::format("no property that applies to {} matches '{}'; 'c3check laws' lists them",
                    features.name, fmt::join(options.only, "' or '")));
  }
  for (const KnownEntry& entry : options.known) {
    if (features.name.starts_with(entry.subject)) report.known.push_back({entry});
  }
  return report;
}

void run_in_parallel(std::size_t jobs, const std::function<void(std::size_t)>& work) {
  std::vector<std::future<void>> others;
  for (std::size_t job = 1; job < jobs; ++job)
    others.push_back(std::async(std::launch::async, work, job));
  work(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace c3::check
