// The laws about class creation, instance creation and attributes.
#include <fmt/format.h>

#include "properties/laws/laws.hpp"
#include "properties/oracle/execution.hpp"

namespace c3::check::laws {
namespace {

Ruling report(Trial& trial, const SelfChecks::Tally& tally) {
  if (tally.breach.empty()) return tally.exercised ? Ruling::holds : Ruling::not_applicable;
  return trial.broken({.symptom = Symptom::wrong_trace,
                       .detail = "the object model contradicts itself",
                       .expected = "a consistent state",
                       .actual = tally.breach});
}

/// A trace entry without what is not compared: the text of an error, unless `exact`.
std::string comparable(std::string entry, bool exact, types::Version version) {
  if (!entry.starts_with("! ")) return entry;
  if (!exact) return entry.substr(0, entry.find(':'));
  if (version.major > 2) return entry;
  // Python 2 adds this to some errors of a class statement, and lists stalled heads in no order.
  constexpr std::string_view kPrefix = "Error when calling the metaclass bases\n    ";
  if (const std::size_t at = entry.find(kPrefix); at != std::string::npos)
    entry.erase(at, kPrefix.size());
  constexpr std::string_view kHeads = "(MRO) for bases ";
  const std::size_t at = entry.find(kHeads);
  if (at == std::string::npos) return entry;
  std::vector<std::string> heads;
  for (std::size_t first = at + kHeads.size(); first < entry.size();
       first += heads.back().size() + 2) {
    heads.push_back(entry.substr(first, entry.find(',', first) - first));
  }
  std::ranges::sort(heads);
  return fmt::format("{}{}", entry.substr(0, at + kHeads.size()), fmt::join(heads, ", "));
}

}  // namespace

Ruling trace_matches_model(Trial& trial) {
  const Scenario& scenario = trial.scenario();
  const Execution model = execute(scenario, trial.features.python);
  const Trace& given = trial.answer().trace;
  std::size_t statement = 0;
  for (std::size_t i = 0; i < std::max(model.trace.size(), given.size()); ++i) {
    const std::string expected = i < model.trace.size() ? model.trace[i] : "(nothing more)";
    const std::string actual = i < given.size() ? given[i] : "(nothing more)";
    if (expected == actual) {
      if (expected.starts_with("# ")) statement = std::stoul(expected.substr(2)) - 1;
      continue;
    }
    // Of several reasons to refuse new bases, which one is met first depends on history.
    const bool rebase = scenario[statement].action == Action::rebase;
    const bool exact = trial.features.exact_errors && !rebase;
    if (comparable(expected, exact, trial.features.python) ==
        comparable(actual, exact, trial.features.python))
      continue;
    Symptom symptom = Symptom::wrong_trace;
    if (rebase && expected.starts_with("= ") && actual.starts_with("! TypeError"))
      symptom = Symptom::refuses_rebase;
    if (rebase && expected.starts_with("! ") && actual.starts_with("= "))
      symptom = Symptom::accepts_rebase;
    const std::string detail =
        symptom == Symptom::refuses_rebase
            ? fmt::format(
                  "statement {} leaves every class with an order, yet it is refused; CPython "
                  "refuses some such changes too, as its known deviations list",
                  statement + 1)
            : fmt::format("the trace departs from CPython {}.{}'s at statement {}",
                          trial.features.python.major, trial.features.python.minor, statement + 1);
    return trial.broken({.symptom = symptom,
                         .detail = detail,
                         .expected = expected,
                         .actual = actual,
                         .blame = {Blame::Part::statement, statement}});
  }
  return model.trace.empty() ? Ruling::not_applicable : Ruling::holds;
}

Ruling cache_equals_walk(Trial& trial) { return report(trial, trial.answer().self_checks.cache); }

Ruling cooperative_super(Trial& trial) {
  return report(trial, trial.answer().self_checks.cooperative_super);
}

Ruling metaclass_derives(Trial& trial) {
  return report(trial, trial.answer().self_checks.metaclass);
}

Ruling refusal_changes_nothing(Trial& trial) {
  return report(trial, trial.answer().self_checks.refusal);
}

}  // namespace c3::check::laws
