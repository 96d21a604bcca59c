// Any text is either refused with an InputError, or survives being written and read again, and
// runs.
#include "c3/text/errors.hpp"
#include "fuzz/target.hpp"
#include "properties/oracle/python_program.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace c3::check;
  Scenario scenario;
  try {
    scenario = parse_scenario(c3::fuzzing::as_text(data, size), "text");
  } catch (const c3::InputError&) {
    return 0;
  }
  c3::fuzzing::require(parse_scenario(format_scenario(scenario), "text") == scenario,
                       "the scenario survives");
  const Execution execution = execute(scenario, c3::types::Version{});
  c3::fuzzing::require(python_program(scenario, execution, {}).empty() == execution.trace.empty(),
                       "what ran can be written as Python");
  return 0;
}
