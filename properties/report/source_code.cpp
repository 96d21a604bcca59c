#include "properties/report/source_code.hpp"

#include "properties/oracle/python_program.hpp"
#include "properties/report/code_writing.hpp"

namespace c3::check {

std::string hierarchy_code(const HierarchyCase& shown, const Features& features,
                           std::span<const Lookup> lookups) {
  const code::Question question(shown, features, lookups);
  if (features.language == "perl") return code::in_perl(question);
  if (features.language == "solidity") return code::in_solidity(question);
  if (features.language == "javascript") return code::in_javascript(question);
  return code::in_python(question);
}

std::string scenario_code(const Scenario& scenario, types::Version version) {
  return standalone_python_program(scenario, execute(scenario, version), version);
}

std::string failure_code(const Failure& failure, const Features& features) {
  const auto for_hierarchy = [&](const HierarchyCase& shown) {
    std::span<const Lookup> lookups;
    if (failure.violation.blame.part == Blame::Part::lookup)
      lookups = {&shown.lookups.at(failure.violation.blame.position), 1};
    if (failure.answer->outcome != Outcome::answered) lookups = shown.lookups;
    return hierarchy_code(shown, features, lookups);
  };
  return by_kind(*failure.failing, for_hierarchy, [&](const Scenario& scenario) {
    return scenario_code(scenario, features.python);
  });
}

}  // namespace c3::check
