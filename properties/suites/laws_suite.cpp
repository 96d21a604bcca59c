// Each law, as a RapidCheck property of our engines.
#include <gtest/gtest.h>

#include "properties/runner/checker.hpp"
#include "properties/subjects/engines.hpp"
#include "properties/suites/arbitrary.hpp"
#include "properties/suites/test_name.hpp"

namespace c3::check {
namespace {

std::vector<std::size_t> laws_of_our_engines() {
  std::vector<std::size_t> laws;
  for (std::size_t law = 0; law < all_laws().size(); ++law) {
    if (select_laws(Features::of_engine(""))[law]) laws.push_back(law);
  }
  return laws;
}

class Engines : public testing::TestWithParam<std::size_t> {};

TEST_P(Engines, Obey) {
  const Law& law = all_laws()[GetParam()];
  const Budget budget(real_clock(), {});
  Subject engines(connect_directly(engine_features(), engine_function()), budget);
  Checker checker(engines, laws_of(Scope::reply).set(GetParam()));
  const rc::Gen<Case> cases =
      any_case({.hierarchies = law.scope != Scope::scenario && law.scope != Scope::whole_program,
                .scenarios = law.scope == Scope::reply || law.scope == Scope::scenario,
                .programs = law.scope == Scope::reply || law.scope == Scope::whole_program});
  EXPECT_TRUE(rc::check(std::string(law.name), [&] {
    Case asked = *cases;
    checker.check_all({&asked, 1}, {.depth = Depth::all});
    for (const Sighting& seen : std::exchange(checker.sightings, {})) {
      const Failure& failure = seen.failure;
      RC_FAIL(failure.violation.detail + "\nexpected: " + failure.violation.expected +
              "\nactual:   " + failure.violation.actual);
    }
  }));
  EXPECT_GE(checker.tally.exercised[GetParam()], 20)
      << "too few cases gave the law something to decide";
}

INSTANTIATE_TEST_SUITE_P(, Engines, testing::ValuesIn(laws_of_our_engines()),
                         [](const auto& param) { return test_name(all_laws()[param.param].name); });

}  // namespace
}  // namespace c3::check
