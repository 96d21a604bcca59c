// Generated programs have the mix that the laws need, are fair to their subject, and survive every
// form that they take.
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "properties/cases/packing.hpp"
#include "properties/cases/program_file.hpp"
#include "properties/generators/case_stream.hpp"
#include "properties/generators/conform.hpp"
#include "properties/generators/neighbours.hpp"
#include "properties/generators/programs.hpp"
#include "properties/generators/small_programs.hpp"
#include "properties/programs/linking.hpp"
#include "properties/programs/prediction.hpp"
#include "properties/shrink/passes.hpp"
#include "properties/shrink/shrinker.hpp"
#include "properties/subjects/controls.hpp"

namespace c3::check {
namespace {

using Kind = StepResult::Kind;

Features checker_features() {
  Features features;
  prepare_for_checker(features, std::nullopt);
  return features;
}

Features runtime_features() {
  Features features;
  prepare_for_runtime(features, types::Version{});
  return features;
}

/// The first programs of a run.
std::vector<Program> programs_for(const Features& features, std::size_t count) {
  CaseStream stream(features, 1, {.hierarchies = false, .scenarios = false});
  std::vector<Program> programs;
  Case made;
  while (programs.size() < count) {
    stream.make(programs.size(), made);
    programs.push_back(std::get<Program>(made));
  }
  return programs;
}

/// The parameter says whether they are for a runtime.
class Programs : public testing::TestWithParam<bool> {
 protected:
  [[nodiscard]] std::vector<Program> first(std::size_t count) const {
    return programs_for(features_, count);
  }

  const Features features_ = GetParam() ? runtime_features() : checker_features();
};

TEST_P(Programs, SurviveTheirFiles) {
  for (const Program& written : first(2000)) {
    const std::string text = format_program(written);
    Program read = parse_program(text, "text");
    ASSERT_EQ(bound_names(read), bound_names(written)) << text;
    for (std::size_t index = 0; index < read.steps.size(); ++index) {
      if (!read.steps[index].is_question()) read.steps[index].name = written.steps[index].name;
    }
    ASSERT_TRUE(read == written) << text;
  }
}

TEST_P(Programs, SurvivePackingIntoUsedMemory) {
  std::vector<Case> received(1);
  std::string bytes;
  for (const Program& program : first(2000)) {
    const std::vector<Case> sent{program};
    pack(sent, bytes);
    unpack(bytes, received);
    ASSERT_TRUE(received == sent) << format_program(program);
  }
}

TEST_P(Programs, ConformInOneGo) {
  Oracle oracle;
  std::size_t changed = 0;
  for (std::uint64_t seed = 0; seed < 5000; ++seed) {
    Random random(seed);
    Case once = generate_program(features_, random);
    for (std::size_t times = random.below(4); times > 0; --times) mutate(once, features_, random);
    const Case raw = once;
    if (!conform(once, features_, oracle)) continue;
    changed += once == raw ? 0 : 1;
    Case twice = once;
    ASSERT_TRUE(conform(twice, features_, oracle) && twice == once)
        << format_program(std::get<Program>(raw)) << "became\n"
        << format_program(std::get<Program>(once)) << "and then\n"
        << format_program(std::get<Program>(twice));
  }
  EXPECT_GT(changed, 500);
}

// A fault hides whatever else is wrong with the programs that show it, so each trait must be absent
// from most of them.
TEST_P(Programs, HaveEachTraitSometimesAndNoneMostly) {
  constexpr std::size_t kCount = 3000;
  std::array<std::size_t, kTraitNames.size()> programs_with{};
  for (const Program& program : first(kCount)) {
    const Traits traits = traits_of(program);
    for (std::size_t trait = 0; trait < kTraitNames.size(); ++trait)
      programs_with[trait] += traits.has(static_cast<Trait>(trait)) ? 1 : 0;
  }
  for (std::size_t trait = 0; trait < kTraitNames.size(); ++trait) {
    if (features_.support.left_out.has(static_cast<Trait>(trait))) {
      EXPECT_EQ(programs_with[trait], 0) << kTraitNames[trait];
      continue;
    }
    EXPECT_GE(programs_with[trait], kCount / 500) << kTraitNames[trait];
    EXPECT_LT(programs_with[trait], kCount / 2) << kTraitNames[trait];
  }
}

TEST_P(Programs, AreOftenValidAndBreakEachRuleSometimes) {
  constexpr std::size_t kCount = 3000;
  std::size_t valid = 0;
  std::map<types::Refusal, std::size_t> refusals;
  for (const Program& program : first(kCount)) {
    const Prediction prediction = predict(program, features_.python);
    bool is_valid = true;
    for (std::size_t index = 0; index < prediction.size(); ++index) {
      const auto& [result, refusal] = prediction[index];
      ASSERT_NE(result.kind, Kind::unknown) << format_program(program);
      if (result.kind != Kind::raised) continue;
      ++refusals[refusal];
      is_valid = is_valid && program.steps[index].is_question();
    }
    valid += is_valid ? 1 : 0;
  }
  EXPECT_GT(valid, kCount * 3 / 10);
  EXPECT_LT(valid, kCount * 7 / 10);
  for (int rule = 0; rule <= static_cast<int>(types::Refusal::typed_dict); ++rule)
    EXPECT_GE(refusals[static_cast<types::Refusal>(rule)], kCount / 500) << "refusal " << rule;
}

TEST_P(Programs, HaveOnlySimplificationsThatAreSimplerAndFair) {
  Oracle oracle;
  std::set<std::string> passes;
  for (const Program& program : first(200)) {
    const SimplicityKey key = simplicity_of(program);
    Simplifications simpler(program, features_);
    while (const std::optional<Case> next = simpler.next([](std::uint64_t) { return true; })) {
      passes.emplace(simpler.last_pass());
      ASSERT_TRUE(std::is_lt(simplicity_of(*next) <=> key)) << format_program(program);
      ASSERT_EQ(obstacle_to(*next, features_, oracle), "")
          << format_program(std::get<Program>(*next));
    }
  }
  EXPECT_EQ(passes.size(), program_passes().size());
}

INSTANTIATE_TEST_SUITE_P(, Programs, testing::Bool(),
                         [](const auto& param) { return param.param ? "runtime" : "checker"; });

TEST(ProgramsForAnyChecker, DoTheSameInEveryVersion) {
  for (const Program& program : programs_for(checker_features(), 4000)) {
    const Prediction newest = predict(program, types::kNewestVersion);
    // Older versions cannot parse a type parameter, and a checker for those is given none.
    const int oldest = traits_of(program).has(Trait::type_parameter) ? 12 : 9;
    for (int minor = oldest; minor < types::kNewestVersion.minor; ++minor) {
      const Prediction older = predict(program, types::Version{3, minor});
      for (std::size_t index = 0; index < older.size(); ++index) {
        EXPECT_TRUE(agrees(older[index].result, newest[index].result))
            << "3." << minor << " says \"" << older[index].result.message << "\" of step " << index
            << " in\n"
            << format_program(program);
      }
    }
  }
}

TEST(SmallPrograms, AreAllDifferent) {
  std::set<std::string> seen;
  for (std::size_t number = 0; number < small_program_count(); ++number) {
    const std::string text = format_program(small_program(number));
    EXPECT_TRUE(seen.insert(text).second) << "number " << number << ":\n" << text;
  }
}

}  // namespace
}  // namespace c3::check
