// The verdict rules that involve time.
#include <gmock/gmock.h>

#include <cmath>

#include "properties/report/report.hpp"
#include "properties/runner/replay.hpp"
#include "tests/unit/pretend_subject.hpp"

namespace c3::check {
namespace {

using testing::HasSubstr;

class Verdicts : public testing::Test, public Pretence {
 protected:
  Verdicts() {
    options.out = std::filesystem::path(testing::TempDir()) /
                  ("c3check-" + std::to_string(::getpid()) + "-" +
                   testing::UnitTest::GetInstance()->current_test_info()->name());
  }
  ~Verdicts() override { std::filesystem::remove_all(options.out); }

  void slow_where(const Trigger& holds, double seconds) {
    extra_seconds = [=](const Question& asked) { return holds(asked) ? seconds : 0; };
  }

  /// A default run must end in time with a finding of that symptom, which a replay shows again.
  Finding expect_finding(Symptom symptom) {
    const Report report = verify();
    EXPECT_LE(report.seconds, (2 * Budget::kSearchOfOthers) + (2 * options.timeout));
    const auto has_symptom = [&](const Finding& finding) {
      return finding.failure.violation.symptom == symptom;
    };
    const auto found = std::ranges::find_if(report.findings, has_symptom);
    if (found == report.findings.end())
      throw std::runtime_error("not found:\n" + format_summary(report, {}));
    EXPECT_FALSE(found->flaky);
    const Report again = replay(connect(), {&found->file, 1}, options);
    EXPECT_TRUE(std::ranges::any_of(again.findings, has_symptom)) << format_summary(again, {});
    return *found;
  }

  Report expect_pass(const SearchOptions& limits = {.seed = 1,
                                                    .seconds = Budget::kSearchOfOthers}) {
    Report report = verify(limits);
    EXPECT_EQ(report.status(), RunStatus::passed) << format_summary(report, {});
    return report;
  }

  void expect_inconclusive(const SearchOptions& limits, const std::string& advice) {
    const Report report = verify(limits);
    EXPECT_EQ(report.status(), RunStatus::inconclusive);
    EXPECT_THAT(why_inconclusive(report), HasSubstr(advice));
  }
};

bool is_large(const Question& asked) { return asked.size() > 40; }

TEST_F(Verdicts, ASlowWrongAnswerIsJudged) {
  is_wrong = [](const Question& asked) {
    return asked.paths() == 2 && asked.size() >= 4 && asked.hierarchy.bases(1) == ClassList{0};
  };
  slow_where(is_wrong, 1.5);
  EXPECT_EQ(class_count(*expect_finding(Symptom::wrong_order).failure.failing), 4);
}

TEST_F(Verdicts, ASlowWrongAnswerToALargeCaseIsJudged) {
  is_wrong = is_large;
  slow_where(is_wrong, 4);
  expect_finding(Symptom::wrong_order);
}

TEST_F(Verdicts, ManySlowWrongAnswersDoNotProlongTheRun) {
  is_wrong = [](const Question& asked) { return asked.most_bases() == 3; };
  slow_where(is_wrong, 3);
  expect_finding(Symptom::wrong_order);
}

TEST_F(Verdicts, AHangAfterManyCasesIsAFinding) {
  case_seconds = 0.0001;
  slow_where([](const Question& asked) { return asked.earlier_cases >= 500; }, kForEver);
  const Finding finding = expect_finding(Symptom::hang);
  ASSERT_TRUE(finding.history);
  EXPECT_GE(finding.history->earlier_cases(), 500);
}

TEST_F(Verdicts, AHangOnTheSecondCaseOfABatchIsAFinding) {
  slow_where([](const Question& asked) { return asked.place_in_request == 1; }, kForEver);
  const Finding finding = expect_finding(Symptom::hang);
  ASSERT_TRUE(finding.history);
  EXPECT_EQ(finding.history->requests.back().size(), 2);
}

TEST_F(Verdicts, AHangAfterManyCasesIsFoundWhereRequestsAreCostly) {
  case_seconds = 0.0001;
  request_seconds = [] { return 1.5; };
  slow_where([](const Question& asked) { return asked.earlier_cases >= 500; }, kForEver);
  expect_finding(Symptom::hang);
}

TEST_F(Verdicts, AHangJustAboveQuickSizesIsAFinding) {
  slow_where(is_large, kForEver);
  EXPECT_EQ(class_count(*expect_finding(Symptom::hang).failure.failing), 41);
}

TEST_F(Verdicts, AHangOnOneKindOfCaseCanBeKnownAndIsThenSteeredAround) {
  slow_where([](const Question& asked) { return asked.most_bases() > 4; }, kForEver);
  options.known = parse_known(format_known_file(verify(), {}), "written");
  EXPECT_GT(expect_pass({.seed = 2, .cases = 700}).left_out, 0);
}

TEST_F(Verdicts, AWrongAnswerAfterManyCasesKeepsItsHistory) {
  is_wrong = [](const Question& asked) { return asked.earlier_cases >= 300; };
  const Finding finding = expect_finding(Symptom::wrong_order);
  ASSERT_TRUE(finding.history);
  EXPECT_THAT(finding.history->earlier_cases(), testing::AllOf(testing::Ge(300), testing::Lt(330)));
}

TEST_F(Verdicts, ACrashThatNeedsABatchKeepsItsHistory) {
  crashes = [](const Question& asked) { return asked.place_in_request == 2; };
  const Finding finding = expect_finding(Symptom::crash);
  ASSERT_TRUE(finding.history);
  EXPECT_EQ(finding.history->requests.back().size(), 3);
}

TEST_F(Verdicts, PausesThatAddUpInABatchAreNoHang) {
  case_seconds = 0.00001;
  slow_where([](const Question& asked) { return asked.earlier_cases % 300 == 299; }, 6);
  EXPECT_THAT(verify().findings, testing::IsEmpty());
}

TEST_F(Verdicts, ATimeoutThatCouldNotBeNarrowedDownIsNamed) {
  slow_where([](const Question& asked) { return asked.size() == 4; }, kForEver);
  start_seconds = 3;
  expect_inconclusive({.seed = 1, .seconds = 1}, "no answer within 10 s");
}

TEST_F(Verdicts, AnEntryForAHangOnLargeCasesHoldsOnOtherSeeds) {
  start_seconds = 0.5;
  slow_where([](const Question& asked) { return asked.size() > 60; }, kForEver);
  options.known = parse_known(format_known_file(verify(), {}), "written");
  expect_pass({.seed = 2, .seconds = Budget::kSearchOfOthers});
}

TEST_F(Verdicts, AnEntryForLongNamesGivesTheirLength) {
  features.any_names = true;
  crashes = [](const Question& asked) {
    return std::ranges::any_of(asked.hierarchy.classes,
                               [](const ClassDecl& one) { return one.name.size() > 10; });
  };
  const Finding finding = expect_finding(Symptom::crash);
  for (const Facts& pattern : finding.patterns) EXPECT_GE(pattern.measure_of("min-name"), 11U);
}

TEST_F(Verdicts, ComingLateOrHavingAShortOrderExcusesNothing) {
  is_wrong = [](const Question& asked) { return asked.earlier_cases > 0; };
  options.known =
      parse_known("wrong-order [min-earlier=1]:\nwrong-order [max-order=99999]:\n", "typed");
  for (const KnownResult& known : verify({.seed = 1, .cases = 100}).known)
    EXPECT_EQ(known.failures, 0U);
}

TEST_F(Verdicts, AFindingThatAnErrorCutsShortStillReproduces) {
  is_wrong = [](const Question& asked) { return asked.earlier_cases > 30; };
  bool breaks_down = true;
  std::size_t requests_left = 12;
  request_seconds = [&] {
    if (breaks_down && answered.size() > 31 && --requests_left == 0)
      throw ProtocolError("not JSON");
    return 0.001;
  };
  const Report report = verify();
  ASSERT_FALSE(report.findings.empty());
  EXPECT_TRUE(report.findings[0].unconfirmed);
  breaks_down = false;
  EXPECT_EQ(replay(connect(), {&report.findings[0].file, 1}, options).status(), RunStatus::failed);
}

TEST_F(Verdicts, ASearchOfNoCasesIsRefused) {
  EXPECT_THROW(verify({.seed = 1, .cases = 0}), std::invalid_argument);
}

TEST_F(Verdicts, AHangThatNeverRepeatsIsStillAFinding) {
  slow_where([count = std::make_shared<int>()](const Question&) { return ++*count == 700; },
             kForEver);
  const Report report = verify();
  ASSERT_EQ(report.findings.size(), 1);
  EXPECT_TRUE(report.findings[0].flaky);
}

TEST_F(Verdicts, ExponentialGrowthShowsAboveAFixedCost) {
  request_seconds = [] { return 0.3; };
  extra_seconds = [](const Question& asked) { return 1e-6 * asked.paths(); };
  expect_finding(Symptom::exponential);
}

TEST_F(Verdicts, ExponentialGrowthShowsOnABusyMachine) {
  options.only = {"scaling/diamonds"};
  for (const double per_path : {1e-9, 1e-6, 1e-4}) {
    extra_seconds = [=](const Question& asked) { return per_path * asked.paths(); };
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      noise.emplace(seed);
      const Report report = verify();
      ASSERT_EQ(report.findings.size(), 1) << per_path << ", seed " << seed;
      EXPECT_EQ(report.findings[0].failure.violation.symptom, Symptom::exponential);
    }
  }
}

TEST_F(Verdicts, ExponentialGrowthShowsThoughTheSmallSizesAreDisturbed) {
  options.only = {"scaling/diamonds"};
  extra_seconds = [](const Question& asked) {
    return (4e-4 * asked.paths()) + (asked.size() > 16 && asked.size() < 22 ? 0.05 : 0);
  };
  const Report report = verify();
  ASSERT_EQ(report.findings.size(), 1);
  EXPECT_EQ(report.findings[0].failure.violation.symptom, Symptom::exponential);
}

TEST_F(Verdicts, AShiftedSquareIsNotExponential) {
  extra_seconds = [](const Question& asked) {
    return 0.001 * std::pow(std::max(0.0, asked.size() - 32), 2);
  };
  expect_pass();
  expect_pass({.seed = 1, .cases = 1500});
}

TEST_F(Verdicts, NoPolynomialOrPlateauRaisesAnAlarmOnABusyMachine) {
  const std::vector<std::function<double(const Question&)>> costs{
      [](const Question& asked) { return 1e-5 * std::pow(asked.size(), 3); },
      [](const Question& asked) { return 3e-7 * std::pow(asked.size(), 4); },
      [](const Question& asked) { return 0.004 * std::pow(std::max(0.0, asked.size() - 45), 2); },
      [](const Question& asked) {
        return asked.paths() > 3000 ? 1e-4 * std::pow(std::max(0.0, asked.size() - 32), 3) : 0;
      },
      [](const Question& asked) { return asked.size() < 50 ? 0 : 0.6 + (asked.size() / 200); }};
  options.only = {"scaling/*"};
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    noise.emplace(seed);
    for (const auto& cost : costs) {
      extra_seconds = cost;
      expect_pass();
    }
  }
}

TEST_F(Verdicts, APowerIsGivenOnlyIfTheTimingsFollowOne) {
  options.only = {"scaling/chain"};
  extra_seconds = [](const Question& asked) { return 1e-6 * std::pow(asked.size(), 2); };
  EXPECT_NEAR(expect_pass().growth.at(0).exponent.value_or(0), 2, 0.1);
  slow_where([](const Question& asked) { return asked.size() > 200; }, 0.8);
  EXPECT_FALSE(expect_pass().growth.at(0).exponent);
}

TEST_F(Verdicts, CostlyRequestsGetLargeBatches) {
  case_seconds = 0.0001;
  Random random(1);
  for (const double spread : {0.0, 1.0}) {
    request_seconds = [&] { return 1.5 + (spread * (random.below(1000) / 1000.0 - 0.5)); };
    largest_request = 0;
    EXPECT_GE(expect_pass().tally.cases, 2000) << spread;
    EXPECT_GT(largest_request, 900);
  }
}

TEST_F(Verdicts, CostlyRequestsStillGetTheirFindingsShrunk) {
  case_seconds = 0.0001;
  request_seconds = [] { return 1.5; };
  is_wrong = [](const Question& asked) { return asked.most_bases() > 4; };
  const Report report = verify();
  ASSERT_FALSE(report.findings.empty());
  EXPECT_TRUE(report.findings[0].minimal);
}

TEST_F(Verdicts, CostlyCasesGetSmallBatches) {
  case_seconds = 0.2;
  expect_pass();
  EXPECT_LE(largest_request, 16);
}

TEST_F(Verdicts, TooLittleTimeIsInconclusive) {
  expect_inconclusive({.seed = 1, .seconds = 0.0001}, "--time");
  case_seconds = 2;
  expect_inconclusive({.seed = 1, .seconds = 30}, "--time");
}

TEST_F(Verdicts, DecliningOrdinaryCasesIsInconclusiveButLargeOnesIsNot) {
  declines = [](const Question& asked) { return asked.most_bases() > 1; };
  expect_inconclusive({.seed = 1, .seconds = 3}, "declined");
  expect_inconclusive({.seed = 1, .cases = 50}, "declined");
  declines = is_large;
  expect_pass({.seed = 1, .seconds = 5});
  EXPECT_EQ(expect_pass({.seed = 1, .cases = 1200}).tally.cases, 1200);
}

TEST_F(Verdicts, DecliningAllOfAFeatureIsInconclusive) {
  features.rebase = true;
  declines = [](const Question& asked) { return !asked.hierarchy.rebases.empty(); };
  expect_inconclusive({.seed = 1, .seconds = 30}, "changes of bases");
}

TEST_F(Verdicts, ASlowSubjectThatAnswersInTimeGetsTheSameCases) {
  const SearchOptions limits{.seed = 3, .cases = 2500};
  expect_pass(limits);
  const std::multiset<std::uint64_t> of_quick = std::exchange(answered, {});
  slow_where(is_large, 4);
  expect_pass(limits);
  EXPECT_TRUE(answered == of_quick);
}

TEST_F(Verdicts, EveryRunEndsWithinTwiceItsTimeAndTwoTimeouts) {
  start_seconds = 3;
  const std::vector<Trigger> slow_cases{
      [](const Question&) { return true; }, is_large,
      [](const Question& asked) { return asked.most_bases() > 1; },
      [](const Question& asked) { return asked.earlier_cases > 20; }};
  for (const double seconds : {0.5, 4.0, 15.0}) {
    for (const double delay : {3.0, 9.0, kForEver}) {
      for (const Trigger& slow : slow_cases) {
        slow_where(is_wrong = slow, delay);
        const Report report = verify({.seed = 1, .seconds = seconds});
        // This clock cannot cut a start short, as a real wait for a greeting is.
        EXPECT_LE(report.seconds, (2 * seconds) + (2 * options.timeout) + start_seconds);
        EXPECT_NE(report.status(), RunStatus::passed)
            << seconds << " s, delay " << delay << ", trigger " << &slow - slow_cases.data()
            << format_summary(report, {});
      }
    }
  }
}

TEST_F(Verdicts, AnEntryIsStaleOnlyIfItsTriggerWasMet) {
  crashes = [](const Question& asked) { return asked.most_bases() > 4; };
  options.known =
      parse_known("crash [min-bases=5]:\nerror [min-bases=3]:\nerror [min-depth=5000]:\n", "known");
  const Report report = expect_pass({.seed = 1, .cases = 700});
  EXPECT_GT(report.known[0].cases, 0);
  EXPECT_THAT(format_summary(report, {}), HasSubstr("% of all"));
  EXPECT_FALSE(report.known[0].is_stale());
  EXPECT_TRUE(report.known[1].is_stale());
  EXPECT_FALSE(report.known[2].is_stale());
}

}  // namespace
}  // namespace c3::check
