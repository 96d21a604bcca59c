#include "fuzz/case_targets.hpp"
#include "properties/generators/families.hpp"
#include "properties/generators/scenarios.hpp"
#include "properties/generators/twists.hpp"
#include "properties/shrink/shrinker.hpp"

namespace c3::fuzzing {
namespace {

using namespace check;

/// Adds a class that merges others. Later classes go first, which usually makes it consistent.
void add_join(Case& edited, Random& random) {
  ClassList bases(random.between(1, 4));
  for (ClassId& base : bases)
    base = edited.size() - 1 - std::min(random.below(edited.size()), random.below(edited.size()));
  std::ranges::sort(bases, std::greater{});
  bases.erase(std::unique(bases.begin(), bases.end()), bases.end());
  edited.add(std::move(bases));
}

void mutate_hierarchy(Case& edited, CaseKind kind, Random& random) {
  const ClassId id = random.below(edited.size());
  ClassList& bases = edited.classes[id].bases;
  Oracle oracle;
  switch (random.below(kind == CaseKind::rebases ? 14 : 11)) {
    case 0:
      random.shuffle(bases);
      break;
    case 1:
      bases.insert(bases.begin() + random.below(bases.size() + 1), random.below(std::max(id, 1U)));
      break;
    case 2:
      bases.resize(random.below(bases.size() + 1));
      break;
    case 3:
      insert_class(edited, random.below(id + 1), {});
      break;
    case 4: {
      // A class between this one and its bases.
      insert_class(edited, id, {bases});
      edited.classes[id + 1].bases = {id};
      break;
    }
    case 5:
      edited.classes[id].classic = !edited.classes[id].classic;
      break;
    case 6:
      repeat_a_base(edited, random);
      break;
    case 7:
      if (random.one_in(16)) {
        build_family(families()[random.below(families().size())], random.between(4, 130),
                     Features::of_engine(""), random, edited, oracle);
        break;
      }
      [[fallthrough]];
    case 8:
    case 9:
    case 10:
      add_join(edited, random);
      break;
    default:
      add_rebases(edited, random);
  }
}

void mutate_scenario(Case& edited, Random& random) {
  if (random.one_in(8)) {
    edited.scenario = generate_scenario(random);
    return;
  }
  const std::vector<Edit> edits = scenario_edits(edited);
  if (random.one_in(2)) return random.pick(edits)(edited);
  // Repeat a statement at the end, where it meets whatever has changed since.
  const Statement repeated = random.pick(edited.scenario);
  edited.scenario.push_back(repeated);
}

}  // namespace

std::size_t mutate_case(CaseKind kind, std::span<std::uint8_t> buffer, std::size_t size,
                        unsigned seed) {
  Random random(seed);
  static Case edited;
  Bytes bytes;
  if (kind == CaseKind::scenario) {
    edited.scenario = decode_scenario(buffer.first(size));
    mutate_scenario(edited, random);
    bytes = encode_scenario(edited.scenario);
  } else {
    decode_hierarchy(buffer.first(size), edited);
    mutate_hierarchy(edited, kind, random);
    bytes = encode_hierarchy(edited);
  }
  if (bytes.size() > buffer.size()) return 0;
  std::ranges::copy(bytes, buffer.begin());
  return bytes.size();
}

}  // namespace c3::fuzzing
