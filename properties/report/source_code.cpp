#include "properties/report/source_code.hpp"

#include "properties/oracle/python_program.hpp"
#include "properties/report/code_writing.hpp"

namespace c3::check {

std::string hierarchy_code(const Case& shown, const Features& features,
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

std::string source_code(const Case& shown, const Features& features, const Violation& violation) {
  if (shown.is_scenario()) return scenario_code(shown.scenario, features.python);
  std::span<const Lookup> lookups;
  if (violation.symptom == Symptom::wrong_lookup || violation.symptom == Symptom::wrong_super)
    lookups = {&shown.lookups.at(violation.position), 1};
  if (violation.symptom == Symptom::error || violation.symptom == Symptom::crash)
    lookups = shown.lookups;
  return hierarchy_code(shown, features, lookups);
}

}  // namespace c3::check
