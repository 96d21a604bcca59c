#pragma once

#include "properties/generators/conform.hpp"
#include "properties/runner/triage.hpp"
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
      : subject_(fault.subject()), checker_(*subject_, select_laws(fault.features)) {}

  std::optional<Score> try_case(check::Case& made) {
    ++cases_;
    std::vector<check::Failure> failures;
    if (conform(made, checker_.features(), oracle_))
      checker_.check_some({&made, 1}, failures, check::Depth::none);
    if (failures.empty()) return std::nullopt;
    const check::RunOptions options;
    check::Report report = open_report(checker_.features(), options);
    check::Triage(report, options).consider(failures[0], checker_);
    return Score{cases_, class_count(report.findings.at(0).failure.failing)};
  }

 private:
  std::unique_ptr<check::Subject> subject_;
  check::Checker checker_;
  check::Oracle oracle_;
  std::uint64_t cases_ = 0;
};

}  // namespace c3::planted
