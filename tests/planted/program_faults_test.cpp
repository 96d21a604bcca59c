#include "tests/planted/program_faults.hpp"

#include <gtest/gtest.h>

#include "properties/cases/case_file.hpp"
#include "properties/runner/search.hpp"
#include "properties/suites/test_name.hpp"

namespace c3::planted {
namespace {

using namespace check;

/// A real tool answers some 6,000 cases in a default run. At least this many of them are programs.
constexpr std::uint64_t kProgramsOfChecker = 4500;
constexpr std::uint64_t kProgramsOfRuntime = 2500;
constexpr std::size_t kMostClasses = 6;

std::uint64_t programs_for(const Fault& subject) {
  return subject.features.support.runs_code ? kProgramsOfRuntime : kProgramsOfChecker;
}

Report first_finding(const Fault& subject, std::uint64_t seed) {
  RunOptions options;
  options.max_findings = 1;
  return search(subject.connect(),
                {.seed = seed, .cases = programs_for(subject), .sources = {.hierarchies = false}},
                options);
}

class ProgramFault : public testing::TestWithParam<std::size_t> {};

TEST_P(ProgramFault, IsFoundOnTenSeedsOfTenAndShrunk) {
  const Fault& fault = program_faults()[GetParam()];
  std::cout << fault.name << ", programs/classes:";
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const Report report = first_finding(fault, seed);
    EXPECT_EQ(report.findings.size(), 1) << "seed " << seed;
    if (report.findings.empty()) continue;
    const Failure& failure = report.findings[0].failure;
    const std::string shown = format_case(*failure.failing, fault.features);
    // A planted fault that throws would be found for that, and not for what it is meant to show.
    EXPECT_TRUE(failure.violation.law.starts_with("programs/")) << shown;
    EXPECT_LE(class_count(*failure.failing), kMostClasses) << "seed " << seed << ":\n" << shown;
    std::cout << ' ' << report.tally.cases << '/' << class_count(*failure.failing);
  }
  std::cout << '\n';
}

INSTANTIATE_TEST_SUITE_P(, ProgramFault, testing::Range<std::size_t>(0, program_faults().size()),
                         [](const auto& param) {
                           return test_name(program_faults()[param.param].name);
                         });

TEST(SoundSubjects, PassWithNothingLeftOut) {
  for (const Fault& subject : {sound_checker(), sound_runtime()}) {
    const Report report = first_finding(subject, 1);
    EXPECT_EQ(report.status(), RunStatus::passed) << subject.name;
    EXPECT_EQ(report.tally.cases, programs_for(subject)) << subject.name;
    EXPECT_EQ(subject.features.support.notes, std::vector<std::string>()) << subject.name;
  }
}

}  // namespace
}  // namespace c3::planted
