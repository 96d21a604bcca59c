// When a subject must answer, must accept and must reject.
#include <fmt/core.h>

#include "properties/laws/laws.hpp"

namespace c3::check::laws {

Ruling subject_answers(Trial& trial) {
  const Answer& answer = trial.answer();
  if (answer.outcome == Outcome::answered) return Ruling::holds;
  if (!is_judged(answer.outcome)) return Ruling::not_applicable;
  const Symptom death = answer.outcome == Outcome::crashed ? Symptom::crash : Symptom::error;
  return trial.broken({.symptom = answer.outcome == Outcome::timed_out ? Symptom::hang : death,
                       .detail = "the subject gave no answer",
                       .expected = "an answer",
                       .actual = answer.message});
}

Ruling rebase_accepted_iff_valid(Trial& trial) {
  const BasesChange& step = trial.asked().rebases[trial.item];
  const bool valid = trial.valid_rebases()[trial.item];
  if (valid == trial.answer().rebased[trial.item]) return Ruling::holds;
  const std::string change = fmt::format("setting the bases of {} to ({}) is ", trial.name(step.id),
                                         trial.show(step.bases));
  return trial.broken({.symptom = valid ? Symptom::refuses_rebase : Symptom::accepts_rebase,
                       .detail = valid ? "every class has an order after the change"
                                       : "the change leaves a class without an order",
                       .expected = change + (valid ? "accepted" : "refused"),
                       .actual = change + (valid ? "refused" : "accepted"),
                       .blame = {Blame::Part::rebase, trial.item}});
}

Ruling rejects_cycles(Trial& trial) {
  if (trial.oracle.has_chains(trial.id())) return Ruling::not_applicable;
  if (!trial.verdict().accepted) return Ruling::holds;
  return trial.class_broken(trial.oracle.status(trial.id()) == Status::cycle
                                ? "the class is its own ancestor"
                                : "one of its bases has no order");
}

Ruling rejects_duplicate_bases(Trial& trial) {
  if (trial.oracle.status(trial.id()) != Status::duplicate_base) return Ruling::not_applicable;
  return trial.verdict().accepted ? trial.class_broken("a base is listed twice") : Ruling::holds;
}

Ruling rejected_iff_constraints_cycle(Trial& trial) {
  const Oracle& oracle = trial.oracle;
  if (!oracle.has_chains(trial.id()) || oracle.mixed(trial.id())) return Ruling::not_applicable;
  // A single chain has no cycle, so there is nothing to decide unless the subject claims one.
  if (trial.bases().size() < 2 && trial.verdict().accepted) return Ruling::not_applicable;
  ConstraintGraph& graph = trial.scratch.graph;
  graph.reset(oracle.keep_first(trial.id()), oracle.size());
  for (const ClassId base : trial.bases()) graph.add_chain(oracle.order(base));
  graph.add_chain(trial.bases());
  const bool cyclic = graph.has_cycle();
  if (cyclic != trial.verdict().accepted) return Ruling::holds;
  return trial.class_broken(cyclic ? "its base list and its bases' orders contradict each other"
                                   : "its base list and its bases' orders can all be kept");
}

Ruling reason_applies(Trial& trial) {
  const Status truth = trial.oracle.status(trial.id());
  const Status given = trial.verdict().reason;
  if (trial.verdict().accepted || given == Status::ok || truth == Status::ok)
    return Ruling::not_applicable;
  if (given == truth) return Ruling::holds;
  // A repeated base and an inheritance cycle each make the constraints cyclic too. And a class on a
  // cycle may meet a repeated base before it finds the cycle.
  const auto repeats = [](ClassDecl declared) {
    std::ranges::sort(declared.bases);
    return std::ranges::adjacent_find(declared.bases) != declared.bases.end();
  };
  const bool also_applies =
      given == Status::inconsistent || (given == Status::duplicate_base && truth == Status::cycle &&
                                        std::ranges::any_of(trial.state().classes, repeats));
  return also_applies && !trial.features.exact_reasons
             ? Ruling::holds
             : trial.class_broken("the reason given does not apply");
}

}  // namespace c3::check::laws
