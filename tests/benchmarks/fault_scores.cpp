// c3_fault_scores [PLANTED_FUZZER]: for each planted fault and each strategy, the median number of
// cases until the first failure over ten seeds, and the median size that it shrinks to.
#include <fmt/core.h>

#include "properties/generators/case_stream.hpp"
#include "properties/generators/shapes.hpp"
#include "properties/subjects/commands/child.hpp"
#include "tests/planted/scoring.hpp"

namespace c3::planted {
namespace {

using namespace check;

constexpr std::uint64_t kSeeds = 10;
constexpr std::uint64_t kMostCases = 20'000;

using Generator = std::function<void(std::uint64_t index, Case&)>;

std::optional<Score> score(const Fault& fault, const Generator& generate) {
  Scorer scorer(fault);
  Case made;
  for (std::uint64_t index = 0; index < kMostCases; ++index) {
    generate(index, made);
    if (const std::optional<Score> found = scorer.try_case(made)) return found;
  }
  return std::nullopt;
}

/// What a first property test would use: up to ten classes, each with up to three earlier bases.
void uniform_dag(Random random, HierarchyCase& out) {
  out.reset(random.between(1, 10));
  for (ClassId id = 1; id < out.size(); ++id) {
    ClassList& bases = out.classes[id].bases;
    for (ClassId base = 0; base < id; ++base) bases.push_back(base);
    random.shuffle(bases);
    bases.resize(random.below(std::min(id, 3U) + 1));
  }
  out.ask_all();
}

std::optional<Score> run_fuzzer(const std::string& program, const Fault& fault,
                                std::uint64_t seed) {
  Child child(std::vector<std::string>{"env", "C3_FAULT=" + fault.name, program,
                                       fmt::format("-seed={}", seed),
                                       fmt::format("-runs={}", kMostCases), "-max_len=600"});
  if (child.exchange("", 600, 100) != Child::Event::line) return std::nullopt;
  return Score{std::stoul(child.output()),
               std::stoul(child.output().substr(child.output().find(' ')))};
}

std::string median(std::uint64_t seeds,
                   const std::function<std::optional<Score>(std::uint64_t)>& trial) {
  std::vector<Score> found;
  // Once half of the seeds have missed, so has the median.
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    if (const std::optional<Score> one = trial(seed)) found.push_back(*one);
    if (2 * (seed - found.size()) >= seeds) return "-";
  }
  std::ranges::sort(found, {}, &Score::cases);
  const std::uint64_t cases = found[seeds / 2].cases;
  std::ranges::sort(found, {}, &Score::classes);
  return fmt::format("{} ({})", cases, found[found.size() / 2].classes);
}

void print_row(const Fault& fault, const char* fuzzer) {
  const bool about_types = fault.features.scenarios;
  const auto from_stream = [&](bool shapes) {
    return median(kSeeds, [&](std::uint64_t seed) {
      CaseStream stream(fault.features, seed,
                        {.shapes = shapes, .hierarchies = shapes || !about_types});
      return score(fault, [&](std::uint64_t index, Case& out) { stream.make(index, out); });
    });
  };
  const std::string exhaustive = about_types ? "n/a" : median(1, [&](std::uint64_t) {
    return score(fault,
                 [](std::uint64_t index, Case& out) { small_shape(index, make_hierarchy(out)); });
  });
  const std::string uniform = about_types ? "n/a" : median(kSeeds, [&](std::uint64_t seed) {
    return score(fault, [&](std::uint64_t index, Case& out) {
      uniform_dag(Random(seed, index), make_hierarchy(out));
    });
  });
  const std::string fuzzed =
      fuzzer == nullptr
          ? "not run"
          : median(kSeeds, [&](std::uint64_t seed) { return run_fuzzer(fuzzer, fault, seed); });
  fmt::print("| {} | {} | {} | {} | {} | {} | {} |\n", fault.name, fault.minimum, from_stream(true),
             exhaustive, from_stream(false), fuzzed, uniform);
  std::fflush(stdout);
}

}  // namespace
}  // namespace c3::planted

int main(int argc, char** argv) try {
  fmt::print(
      "| Fault | Minimum | `verify` | Exhaustive | Random | Fuzzer | Uniform DAGs |\n| --- | --: | "
      "--: | --: | --: | --: | --: |\n");
  for (const c3::planted::Fault& fault : c3::planted::all_faults())
    c3::planted::print_row(fault, argc > 1 ? argv[1] : nullptr);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
