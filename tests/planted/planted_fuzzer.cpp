// Fuzzes the planted fault that C3_FAULT names. On finding it, prints the cases tried and the
// shrunk size.
#include <iostream>

#include "fuzz/case_targets.hpp"
#include "tests/planted/scoring.hpp"

namespace {

const c3::planted::Fault& fault() {
  static const char* const name = std::getenv("C3_FAULT");
  static const c3::planted::Fault& chosen = c3::planted::find_fault(name == nullptr ? "" : name);
  return chosen;
}

}  // namespace

c3::fuzzing::CaseKind c3::fuzzing::target_kind() {
  if (fault().features.scenarios) return CaseKind::scenario;
  return fault().features.rebase ? CaseKind::rebases : CaseKind::hierarchy;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static c3::planted::Scorer scorer(fault());
  c3::check::Case decoded;
  decode_case(c3::fuzzing::target_kind(), {data, size}, decoded);
  if (const std::optional<c3::planted::Score> score = scorer.try_case(decoded)) {
    std::cout << score->cases << ' ' << score->classes << '\n' << std::flush;
    std::_Exit(0);
  }
  return 0;
}
