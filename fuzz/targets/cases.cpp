// Three targets, by C3_CASE_KIND: linearize_differential, linearize_rebase and types_scenario.
#include "fuzz/case_targets.hpp"
#include "fuzz/target.hpp"

c3::fuzzing::CaseKind c3::fuzzing::target_kind() { return CaseKind::C3_CASE_KIND; }

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return c3::fuzzing::fuzz_case(c3::fuzzing::target_kind(), {data, size});
}
