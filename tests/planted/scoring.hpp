#pragma once

#include "properties/generators/conform.hpp"
#include "properties/runner/run.hpp"
#include "tests/planted/faults.hpp"

namespace c3::planted {

struct Score {
  std::uint64_t cases = 0;
  /// After shrinking.
  std::size_t classes = 0;
};

/// Counts the cases that it takes to find one fault.
class Scorer {
 public:
  explicit Scorer(const Fault& fault)
      : fault_(fault),
        subject_(fault.connect()(), budget_),
        checker_(subject_, select_laws(fault.features)) {}

  std::optional<Score> try_case(check::Case& made) {
    ++cases_;
    if (conform(made, checker_.features(), oracle_)) checker_.check_some({&made, 1});
    if (checker_.sightings.empty()) return std::nullopt;
    check::RunOptions options;
    options.max_findings = 1;
    const check::Report report = check::Run::conduct(
        fault_.connect(), options, std::nullopt, false,
        [&](check::Run& run) { run.checker().sightings = std::exchange(checker_.sightings, {}); });
    return Score{cases_, class_count(*report.findings.at(0).failure.failing)};
  }

 private:
  const Fault& fault_;
  check::Budget budget_{check::real_clock(), {}};
  check::Subject subject_;
  check::Checker checker_;
  check::Oracle oracle_;
  std::uint64_t cases_ = 0;
};

}  // namespace c3::planted
