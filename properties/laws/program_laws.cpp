// Each step of a program must do what it does in CPython.
#include <fmt/core.h>

#include "properties/laws/laws.hpp"
#include "properties/programs/source_writing.hpp"

namespace c3::check::laws {
namespace {

using Kind = StepResult::Kind;

Symptom symptom_of_accepting(types::Refusal refusal) {
  using enum types::Refusal;
  constexpr auto kMissed = std::to_array<std::pair<types::Refusal, Symptom>>({
      {inconsistent, Symptom::accepts_inconsistent},
      {duplicate_base, Symptom::accepts_duplicate},
      {metaclass_conflict, Symptom::accepts_metaclass_conflict},
      {layout_conflict, Symptom::accepts_layout_conflict},
      {final_base, Symptom::accepts_final_base},
      {slots, Symptom::accepts_bad_slots},
      {abstract_instance, Symptom::accepts_abstract},
      {protocol, Symptom::accepts_bad_protocol},
      {generic, Symptom::accepts_bad_generic},
      {enumeration, Symptom::accepts_bad_enum},
      {named_tuple, Symptom::accepts_bad_named_tuple},
      {typed_dict, Symptom::accepts_bad_typed_dict},
  });
  const auto* const found =
      std::ranges::find(kMissed, refusal, &std::pair<types::Refusal, Symptom>::first);
  return found == kMissed.end() ? Symptom::accepts_invalid : found->second;
}

std::string_view first_line(std::string_view output) { return output.substr(0, output.find(',')); }

Symptom symptom_of(const Step& step, const PredictedStep& expected, const StepResult& given) {
  const bool should_raise = expected.result.kind == Kind::raised;
  if (!step.is_question() || expected.refusal != types::Refusal::other) {
    if (!should_raise) return Symptom::rejects_valid;
    return given.kind == Kind::raised ? Symptom::wrong_reason
                                      : symptom_of_accepting(expected.refusal);
  }
  if (step.verb == Verb::order) return Symptom::wrong_order;
  if (step.verb == Verb::metaclass) return Symptom::wrong_metaclass;
  if (step.verb == Verb::create && !should_raise && given.output.empty() &&
      given.kind == Kind::raised)
    return Symptom::refuses_instance;
  // If the first method is the right one, then a call of super() in it went wrong.
  const bool begins_rightly =
      !given.output.empty() && first_line(given.output) == first_line(expected.result.output);
  return step.verb == Verb::super_call || begins_rightly ? Symptom::wrong_super
                                                         : Symptom::wrong_lookup;
}

/// Completes a sentence whose subject is the statement.
std::string describe_run(const Step& step, const StepResult& result) {
  const bool calls = !step.asked_method().empty();
  std::string text =
      result.output.empty() ? "" : fmt::format("{} {}", calls ? "calls" : "prints", result.output);
  if (result.kind == Kind::raised)
    return fmt::format("{}{}raises {}: {}", text, text.empty() ? "" : ", and then ", result.error,
                       result.message);
  if (result.kind == Kind::unknown) return "is never reached";
  return !text.empty() ? text : calls ? "calls none of the program's methods" : "runs";
}

std::string describe_complaints(const Step& step, const StepResult& result) {
  if (!step.is_question())
    return result.kind == Kind::ran ? "it has no complaint" : "it complains: " + result.message;
  if (result.message.empty()) return "it has no complaint";
  if (result.kind == Kind::raised) return "it complains about every call: " + result.message;
  return fmt::format("it accepts the call {}{}, and says of the rest: {}",
                     result.output.empty() ? "without arguments" : "that fits ", result.output,
                     result.message);
}

Ruling judge_step(Trial& trial) {
  const Features& features = trial.features;
  const Step& step = trial.program().steps[trial.item];
  const PredictedStep& expected = trial.prediction()[trial.item];
  const StepResult& given = trial.answer().steps[trial.item];
  // A checker may have no view on a step, but a runtime must come to each.
  if (given.kind == Kind::unknown && !features.support.runs_code) return Ruling::not_applicable;
  if (agrees(given, expected.result)) return Ruling::holds;
  const std::string cpython =
      features.support.any_version
          ? "CPython"
          : fmt::format("CPython {}.{}", features.python.major, features.python.minor);
  return trial.broken(
      {.symptom = symptom_of(step, expected, given),
       .detail = fmt::format("it differs from {} on `{}`", cpython,
                             step_source(trial.program(), trial.item)),
       .expected = fmt::format("in {} it {}", cpython, describe_run(step, expected.result)),
       .actual = features.support.runs_code ? "here it " + describe_run(step, given)
                                            : describe_complaints(step, given),
       .blame = {Blame::Part::step, trial.item}});
}

Ruling judge_if(Trial& trial, std::initializer_list<Verb> verbs) {
  return std::ranges::count(verbs, trial.program().steps[trial.item].verb) != 0
             ? judge_step(trial)
             : Ruling::not_applicable;
}

}  // namespace

Ruling statement_runs_iff_valid(Trial& trial) {
  return judge_if(trial, {Verb::define, Verb::alias});
}

Ruling call_finds_method(Trial& trial) {
  return judge_if(trial, {Verb::create, Verb::call, Verb::class_call, Verb::super_call});
}

Ruling class_has_order_and_metaclass(Trial& trial) {
  return judge_if(trial, {Verb::order, Verb::metaclass});
}

Ruling model_orders_are_c3(Trial& trial) {
  const SelfChecks::Tally& tally = trial.answer().self_checks.orders;
  if (tally.breach.empty()) return tally.exercised ? Ruling::holds : Ruling::not_applicable;
  return trial.broken({.symptom = Symptom::wrong_order,
                       .detail = "the object model and the merge-free oracle differ",
                       .expected = "the oracle's orders",
                       .actual = tally.breach});
}

}  // namespace c3::check::laws
