#include "fuzz/case_targets.hpp"
#include "properties/generators/families.hpp"
#include "properties/generators/neighbours.hpp"
#include "properties/generators/scenarios.hpp"
#include "properties/shrink/passes.hpp"

namespace c3::fuzzing {
namespace {

using namespace check;

Bytes mutate_hierarchy(ByteSpan bytes, CaseKind kind, Random& random) {
  static Case edited;
  Features features = Features::of_engine("");
  features.rebase = kind == CaseKind::rebases;
  HierarchyCase& hierarchy = make_hierarchy(edited);
  decode_hierarchy(bytes, hierarchy);
  if (random.one_in(128)) {
    Oracle oracle;
    const Family& family = families()[random.below(families().size())];
    build_family(family, random.between(4, 130), features, random, hierarchy, oracle);
  } else {
    mutate(edited, features, random);
  }
  return encode_hierarchy(hierarchy);
}

Bytes mutate_scenario(ByteSpan bytes, Random& random) {
  if (random.one_in(8)) return encode_scenario(generate_scenario(random));
  Case edited = decode_scenario(bytes);
  auto& scenario = std::get<Scenario>(edited);
  Edits<Scenario> simplifications;
  for (const Pass<Scenario>& pass : scenario_passes()) pass.propose(scenario, simplifications);
  if (random.one_in(3)) {
    random.pick(simplifications)(scenario);
  } else {
    mutate(edited, {}, random);
  }
  return encode_scenario(scenario);
}

}  // namespace

std::size_t mutate_case(CaseKind kind, std::span<std::uint8_t> buffer, std::size_t size,
                        unsigned seed) {
  Random random(seed);
  const Bytes bytes = kind == CaseKind::scenario
                          ? mutate_scenario(buffer.first(size), random)
                          : mutate_hierarchy(buffer.first(size), kind, random);
  if (bytes.size() > buffer.size()) return 0;
  std::ranges::copy(bytes, buffer.begin());
  return bytes.size();
}

}  // namespace c3::fuzzing
