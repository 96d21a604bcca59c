#include <gtest/gtest.h>

#include <map>

#include "properties/cases/case_file.hpp"
#include "properties/runner/search.hpp"
#include "properties/subjects/commands/adapter.hpp"
#include "properties/suites/test_name.hpp"
#include "tests/planted/pairs.hpp"

namespace c3::planted {
namespace {

using namespace check;

/// A default run checks several times as many.
constexpr std::uint64_t kCases = 200'000;

Report first_finding(const ConnectionFactory& subject, std::uint64_t seed,
                     std::vector<std::string> only = {}) {
  RunOptions options;
  options.max_findings = 1;
  options.timeout = 60;
  options.only = std::move(only);
  return search(subject, {.seed = seed, .cases = kCases}, options);
}

class PlantedFault : public testing::TestWithParam<std::size_t> {
 protected:
  static const Fault& fault() { return all_faults()[GetParam()]; }
};

constexpr std::size_t kGroups = 4;

class PlantedFaults : public testing::TestWithParam<std::size_t> {};

TEST_P(PlantedFaults, AreFoundOnTenSeedsOfTenAndShrunkToTheirMinimum) {
  std::size_t runs = 0;
  std::size_t at_minimum = 0;
  for (std::size_t index = GetParam(); index < all_faults().size(); index += kGroups) {
    const Fault& fault = all_faults()[index];
    for (std::uint64_t seed = 1; seed <= 10; ++seed, ++runs) {
      const Report report = first_finding(fault.connect(), seed);
      ASSERT_EQ(report.findings.size(), 1) << fault.name << ", seed " << seed;
      const Case& shrunk = *report.findings[0].failure.failing;
      EXPECT_GE(class_count(shrunk), fault.minimum) << fault.name << " has a smaller case:\n"
                                                    << format_case(shrunk, fault.features);
      at_minimum += class_count(shrunk) == fault.minimum ? 1 : 0;
      if (class_count(shrunk) > fault.minimum)
        std::cout << fault.name << ", seed " << seed << ": " << class_count(shrunk) << " classes\n";
    }
  }
  std::cout << at_minimum << " of " << runs << " runs reached the minimum\n";
  EXPECT_GE(100 * at_minimum, 95 * runs);
}

INSTANTIATE_TEST_SUITE_P(, PlantedFaults, testing::Range<std::size_t>(0, kGroups));

TEST_P(PlantedFault, IsFoundThroughTheProtocol) {
  if (fault().name == "rejection/lists-one-stalled-head")
    GTEST_SKIP() << "the protocol does not carry stalled heads";
  const Report report =
      first_finding([] { return connect_to_adapter({C3_PLANTED_ADAPTER, fault().name}); }, 1);
  ASSERT_EQ(report.findings.size(), 1);
  EXPECT_FALSE(report.findings[0].flaky);
}

INSTANTIATE_TEST_SUITE_P(, PlantedFault, testing::Range<std::size_t>(0, all_faults().size()),
                         [](const auto& param) {
                           return test_name(all_faults()[param.param].name);
                         });

class EachLaw : public testing::TestWithParam<std::size_t> {};

TEST_P(EachLaw, CatchesSomeFaultAlone) {
  const std::map<std::string_view, std::string_view> quarry{
      {"subject/answers", "root/crash-when-listed-first"},
      {"rebase/accepted-iff-valid", "rebase/accepts-cycles"},
      {"rejection/cycle", "malformed/sees-self-loops-only"},
      {"rejection/duplicate-base", "malformed/drops-repeated-base"},
      {"rejection/reason", "rejection/calls-conflict-a-cycle"},
      {"order/precedence-graph", "shape/reversed-bases"},
      {"depth-first/trees", "shape/breadth-first"},
      {"depth-first/keep-last", "shape/keep-last"},
      {"classic/python27-rule", "classic/keeps-last-visits"},
      {"lookup/first-definition", "lookup/ignores-its-order"},
      {"lookup/super", "lookup/super-uses-the-named-class"},
      {"engine/equals-reference", "rejection/lists-one-stalled-head"},
      {"engine/one-at-a-time", "rejection/lists-one-stalled-head"},
      {"explain/cycle", "rejection/invents-a-conflict"},
      {"explain/cure", "rejection/invents-a-conflict"},
      {"relation/renaming", "names/ignores-case"},
      {"relation/declaration-order", "shape/sorts-bases"},
      {"relation/unrelated-class", "state/cache-ignores-base-order"},
      {"relation/base-in-its-place", "shape/refuses-redundant-base"},
      {"relation/whole-order-as-bases", "shape/refuses-redundant-base"},
      {"relation/fresh-base", "shape/breadth-first"},
      {"relation/pass-through", "shape/breadth-first"},
      {"relation/bases-moved-up", "shape/breadth-first"},
      {"types/cached-lookup", "types/subclass-caches-stay"},
      {"types/cooperative-super", "types/super-uses-the-named-class"},
      {"types/metaclass-derives", "types/no-metaclass-scan"},
      {"types/refusal-changes-nothing", "types/refusal-is-not-undone"},
      {"types/trace", "types/no-prepare"},
      {"programs/class-statement", "checker/object-is-dropped"},
      {"programs/call", "checker/init-along-best-bases"},
      {"programs/order-and-metaclass", "runtime/first-metaclass-stays"},
      {"programs/model-orders", "runtime/order-has-each-name-once"}};
  const Law& law = all_laws()[GetParam()];
  Fault fault = find_fault(quarry.contains(law.name) ? quarry.at(law.name) : "shape/depth-first");
  // Only our own object model is asked to check itself.
  fault.features.self_checks |= law.scope == Scope::whole_program ||
                                (law.scope == Scope::scenario && law.name != "types/trace");
  const Report report = first_finding(fault.connect(), 1, {std::string(law.name)});
  ASSERT_EQ(report.findings.size(), 1);
  EXPECT_EQ(report.findings[0].failure.violation.law, law.name);
}

INSTANTIATE_TEST_SUITE_P(, EachLaw, testing::Range<std::size_t>(0, all_laws().size()),
                         [](const auto& param) { return test_name(all_laws()[param.param].name); });

TEST(Findings, NameEachKnownMistakeOnceForEachSymptom) {
  for (const Mistake& mistake : known_mistakes()) {
    const Fault& fault = find_fault(std::string("shape/").append(mistake.name));
    const Report report = search(fault.connect(), {.seed = 1, .cases = 3000}, {});
    std::set<Symptom> symptoms;
    for (const Finding& finding : report.findings) {
      EXPECT_EQ(finding.mistake, &mistake) << mistake.name;
      EXPECT_TRUE(symptoms.insert(finding.failure.violation.symptom).second) << mistake.name;
    }
    EXPECT_FALSE(symptoms.empty()) << mistake.name;
  }
}

TEST(Findings, DoNotDependOnTheNumberOfJobs) {
  Fault fault = find_fault("rejection/invents-a-conflict");
  std::vector<std::vector<Case>> results;
  for (const std::size_t jobs : {1U, 2U, 5U}) {
    RunOptions options;
    options.jobs = jobs;
    const Report report = search(fault.connect(), {.seed = 7, .cases = 1200}, options);
    EXPECT_EQ(report.tally.cases, 1200);
    results.emplace_back();
    for (const Finding& finding : report.findings)
      results.back().push_back(*finding.failure.failing);
    EXPECT_FALSE(results.back().empty());
    EXPECT_EQ(results.back(), results.front());
  }
}

class KnownFile : public testing::TestWithParam<const char*> {};

// `./dev pairs` does this for every fault.
TEST_P(KnownFile, ExcusesItsFaultOnANewSeedAndHidesNoOther) {
  const Fault& first = find_fault(GetParam());
  const std::vector<KnownEntry> known = parse_known(written_for(first, 1), "written");
  EXPECT_EQ(unexcused(first, known, 2), "");
  const Failures of_first = failures_of(first, false, 2);
  for (const char* second :
       {"shape/no-restart", "names/ascii-only", "size/reads-8-bases", "types/no-prepare"}) {
    EXPECT_EQ(judge_pair(of_first, failures_of(find_fault(second), false, 2), known),
              PairResult::found)
        << second;
  }
}

INSTANTIATE_TEST_SUITE_P(, KnownFile,
                         testing::Values("shortcut/first-base-has-the-last", "names/zero-is-false",
                                         "size/reads-16-bases", "rebase/subclasses-stay-stale",
                                         "types/delete-makes-no-data-descriptor"),
                         [](const auto& param) { return test_name(param.param); });

}  // namespace
}  // namespace c3::planted
