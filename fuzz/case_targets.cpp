#include "fuzz/case_targets.hpp"

#include "properties/report/report.hpp"
#include "properties/subjects/engines.hpp"

namespace c3::fuzzing {

using namespace check;

namespace {

/// The order of calls that a fuzzer makes must not matter, so this keeps nothing but memory.
struct Harness {
  Budget budget{real_clock(), {}};
  Subject engines{connect_directly(engine_features(), engine_function()), budget};
  Checker every_law{engines, select_laws(engines.features())};
  Checker differential{
      engines, select_laws(engines.features(),
                           std::vector<std::string>{
                               "order/least-admissible", "classic/*", "rebase/*", "rejection/cycle",
                               "rejection/reason", "engine/equals-reference", "types/*"})};
  Oracle oracle;
};

Harness& harness() {
  static Harness instance;
  return instance;
}

}  // namespace

void decode_case(CaseKind kind, ByteSpan bytes, Case& decoded) {
  if (kind == CaseKind::scenario) {
    decoded = decode_scenario(bytes);
    return;
  }
  HierarchyCase& out = make_hierarchy(decoded);
  decode_hierarchy(bytes, out);
  if (kind == CaseKind::hierarchy) {
    out.rebases.clear();
    return;
  }
  // Bases can only be changed in a valid hierarchy, so a class that spoils it keeps one base.
  Oracle& oracle = harness().oracle;
  oracle.clear();
  for (ClassDecl& declared : out.classes) {
    std::erase_if(declared.bases, [&](ClassId base) { return base >= oracle.size(); });
    if (oracle.declare(declared.bases, declared.classic) == Status::ok) continue;
    oracle.retract();
    declared.bases.resize(1);
    oracle.declare(declared.bases, declared.classic);
  }
}

std::optional<Failure> find_failure(Case& asked, bool thorough) {
  constexpr std::uint64_t kOddsOfEveryLaw = 16;
  const bool every_law = thorough || (std::holds_alternative<HierarchyCase>(asked) &&
                                      content_hash(asked) % kOddsOfEveryLaw == 0);
  Checker& checker = every_law ? harness().every_law : harness().differential;
  // This lets go of the record of earlier cases. If memory grew with each input, libFuzzer would
  // search for a leak each time, which takes a hundred times as long as the check.
  harness().engines.refresh();
  checker.check_all({&asked, 1}, {.depth = thorough ? Depth::all : Depth::in_turn});
  if (checker.sightings.empty()) return std::nullopt;
  return std::move(std::exchange(checker.sightings, {}).front().failure);
}

int fuzz_case(CaseKind kind, ByteSpan bytes) {
  static Case decoded;
  decode_case(kind, bytes, decoded);
  if (std::optional<Failure> failure = find_failure(decoded, false)) {
    const Finding finding{std::move(*failure)};
    std::fputs(format_finding(finding, harness().engines.features(), {}).c_str(), stderr);
    std::abort();
  }
  return 0;
}

}  // namespace c3::fuzzing
