#include "tests/planted/pairs.hpp"

#include "properties/findings/describer.hpp"
#include "properties/findings/patterns.hpp"
#include "properties/generators/conform.hpp"
#include "properties/report/report.hpp"
#include "properties/runner/search.hpp"

namespace c3::planted {

using namespace check;

namespace {

/// The planted faults are written for brevity, and take cubic time on hundreds of long merges. So
/// here they decline those, and keep the cases that are large in any other way.
ConnectionFactory connect_quick(const Features& features, const AnswerFunction& answer) {
  return [&] {
    return connect_directly(features, [&](const Case& asked, Answer& given) {
      const auto* const hierarchy = std::get_if<HierarchyCase>(&asked);
      const auto is_merge = [](const ClassDecl& declared) { return declared.bases.size() > 1; };
      if (hierarchy != nullptr && hierarchy->size() > 300 &&
          std::ranges::count_if(hierarchy->classes, is_merge) > 8)
        return given.fail(Outcome::unsupported, "too costly");
      answer(asked, given);
    });
  };
}

/// A fault in class creation gets only scenarios, as with `--only 'types/*'`.
SearchOptions run_of(const Fault& fault, std::uint64_t seed) {
  return {.seed = seed, .cases = kPairCases, .sources = {.hierarchies = !fault.features.scenarios}};
}

}  // namespace

std::string written_for(const Fault& fault, std::uint64_t seed) {
  RunOptions options;
  options.max_findings = ~std::size_t{0};
  return format_known_file(
      search(connect_quick(fault.features, fault.answer), run_of(fault, seed), options), {});
}

std::string unexcused(const Fault& fault, const std::vector<KnownEntry>& known,
                      std::uint64_t seed) {
  RunOptions options;
  options.known = known;
  const Report report =
      search(connect_quick(fault.features, fault.answer), run_of(fault, seed), options);
  return report.status() == RunStatus::passed
             ? ""
             : why_inconclusive(report) + format_known_file(report, {});
}

Failures failures_of(const Fault& fault, bool rooted, std::uint64_t seed) {
  Features every = usual_features();
  every.rebase = every.classic = every.scenarios = true;
  Features own = fault.features;
  own.root = every.root = rooted ? std::optional("object") : std::nullopt;
  const Budget budget(real_clock(), {});
  Subject subject(connect_quick(own, fault.answer)(), budget);
  Checker checker(subject, select_laws(own));
  CaseStream stream(every, seed);
  Oracle oracle;
  Case made;
  for (std::uint64_t index = 0; index < kPairCases; ++index) {
    stream.make(index, made);
    const std::uint64_t hash = content_hash(made);
    if (conform(made, own, oracle) && content_hash(made) == hash)
      checker.check_some({&made, 1}, {.numbers = {&index, 1}});
  }
  Failures failures;
  for (Sighting& seen : checker.sightings) failures.emplace(seen.number, std::move(seen.failure));
  return failures;
}

PairResult judge_pair(const Failures& of_first, const Failures& of_second,
                      const std::vector<KnownEntry>& known) {
  const Features features;
  Describer describer(features);
  for (const KnownEntry& entry : known) {
    if (const Mistake* const mistake = mistake_in(entry.pattern)) describer.watch_for(*mistake);
  }
  PairResult result = PairResult::not_shown;
  for (const auto& [number, failure] : of_second) {
    if (of_first.contains(number)) continue;
    const Facts facts = describer.describe(failure);
    if (std::ranges::none_of(known, [&](const KnownEntry& entry) { return excuses(entry, facts); }))
      return PairResult::found;
    result = PairResult::hidden;
  }
  return result;
}

}  // namespace c3::planted
