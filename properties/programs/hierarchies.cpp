#include "properties/programs/hierarchies.hpp"

#include <fmt/core.h>

#include "c3/text/text.hpp"
#include "properties/cases/labels.hpp"
#include "properties/cases/python_names.hpp"

namespace c3::check {
namespace {

using Kind = StepResult::Kind;

Use use_of(ClassId id) {
  return {id == 0 ? library("object") : static_cast<Target>(HierarchyProgram::step_of(id))};
}

}  // namespace

// The steps are the classes, then one question for each lookup, then one for each order.
HierarchyProgram::HierarchyProgram(const HierarchyCase& asked, const Features& features)
    : asked_(asked), has_orders_(!features.no_orders) {
  program_.stub = !asked.bases_come_first();
  has_lookups_ = !program_.stub || !features.support.left_out.has(Trait::stub_import);
  const std::vector<std::string> names = labels(asked, features);
  for (ClassId id = 0; id < asked.size(); ++id) {
    ids_[names[id]] = id;
    if (id == 0) continue;
    Step& step = program_.steps.emplace_back(Step{.name = names[id], .module = program_.stub});
    // In Python 2 a class without bases would be an old-style one.
    if (asked.classes[id].implied_root && features.python.major > 2) continue;
    std::ranges::transform(asked.bases(id), std::back_inserter(step.uses), use_of);
  }
  for (std::size_t number = 0; number < asked.lookups.size() && has_lookups_; ++number) {
    const Lookup& lookup = asked.lookups[number];
    const std::string method = method_of_lookup(asked, number);
    for (const ClassId id : lookup.defined_in)
      program_.steps[step_of(id)].methods.push_back({method});
    Step& step = program_.steps.emplace_back(Step{Verb::call, method, {use_of(lookup.on)}});
    if (lookup.after == kNoClass) continue;
    step.verb = Verb::super_call;
    step.uses.push_back(use_of(lookup.after));
  }
  for (std::size_t at = 0; at < asked.ask.size() && has_orders_; ++at)
    program_.steps.push_back({.verb = Verb::order, .uses = {use_of(asked.ask[at])}});
}

ClassId HierarchyProgram::class_called(std::string_view name) const {
  const auto found = ids_.find(name);
  return found == ids_.end() ? kNoClass : found->second;
}

void HierarchyProgram::translate(Answer& answer) const {
  const auto fail = [&](const StepResult& result) {
    answer.fail(Outcome::error, fmt::format("{}: {}", result.error, result.message));
  };
  // A class that the subject has refused leaves its name unbound, or bound by an earlier case. What
  // comes of that is no further error.
  std::vector<bool> is_lost(asked_.size());
  for (const std::size_t step : dependency_order(program_)) {
    if (program_.steps[step].is_question()) continue;
    const auto id = static_cast<ClassId>(step + 1);
    const StepResult& result = answer.steps[step];
    const bool lacks_base =
        std::ranges::any_of(asked_.bases(id), [&](ClassId base) { return is_lost[base]; });
    is_lost[id] = lacks_base || result.kind != Kind::ran;
    if (!lacks_base && !result.error.empty() && result.error != "TypeError") return fail(result);
  }
  for (std::size_t at = 0; at < asked_.ask.size(); ++at) {
    const ClassId id = asked_.ask[at];
    if (is_lost[id] || !has_orders_) {
      answer.verdicts.push_back(
          {.accepted = id == 0 ||
                       (has_orders_ ? !is_lost[id] : answer.steps[step_of(id)].kind == Kind::ran)});
      continue;
    }
    const StepResult& shown = answer.steps[program_.steps.size() - asked_.ask.size() + at];
    if (shown.kind != Kind::ran) return fail(shown);
    add_verdict(id, shown, answer);
    if (answer.outcome != Outcome::answered) return;
  }
  for (std::size_t number = 0; number < asked_.lookups.size(); ++number) {
    const StepResult result = has_lookups_ && !is_lost[asked_.lookups[number].on]
                                  ? answer.steps[step_of_lookup(asked_, number)]
                                  : StepResult();
    if (!result.error.empty() && result.error != "AttributeError") return fail(result);
    // A checker that accepts the calls of several definitions has not said which it found.
    const bool is_clear =
        result.kind != Kind::unknown && result.output.find(' ') == std::string::npos;
    answer.found.push_back(is_clear ? class_called(result.output.substr(0, result.output.find('.')))
                                    : kUndecided);
  }
}

void HierarchyProgram::add_verdict(ClassId id, const StepResult& shown, Answer& answer) const {
  ClassList order;
  for (std::string_view rest = shown.output; !rest.empty();) {
    const std::string_view name = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    order.push_back(class_called(name));
    if (order.back() == kNoClass)
      return answer.fail(
          Outcome::error,
          fmt::format("the order of class {} has {}, which is not in the case", id, mention(name)));
  }
  answer.add(Status::ok, order);
}

OwnClasses::OwnClasses(const Program& program) : class_of(program.steps.size()) {
  hierarchy.rooted = true;
  hierarchy.add({});
  for (std::size_t index = 0; index < program.steps.size(); ++index) {
    if (program.steps[index].verb == Verb::define) class_of[index] = hierarchy.add({});
  }
  for (const std::size_t index : dependency_order(program)) {
    const Step& step = program.steps[index];
    if (step.verb != Verb::define) {
      class_of[index] = step.uses[0].is_step() ? class_of[step.uses[0].step()] : 0;
      continue;
    }
    ClassDecl& declared = hierarchy.classes[class_of[index]];
    for (const Use& use : step.uses) {
      const ClassId base = use.is_step() ? class_of[use.step()] : 0;
      if (base != 0 || use.target == library("object")) declared.bases.push_back(base);
    }
    declared.implied_root = declared.bases.empty();
    if (declared.implied_root) declared.bases = {0};
  }
}

std::optional<Lookup> OwnClasses::lookup_of(const Program& program, std::size_t step) const {
  const Step& question = program.steps[step];
  if (question.asked_method().empty() || question.verb == Verb::class_call) return std::nullopt;
  Lookup lookup{class_of[step], kNoClass, {}};
  if (question.verb == Verb::super_call)
    lookup.after = question.uses[1].is_step() ? class_of[question.uses[1].step()] : 0;
  const std::vector<bool> is_needed = needed_by(program, step);
  for (std::size_t index = 0; index < program.steps.size(); ++index) {
    const std::vector<MethodDecl>& methods = program.steps[index].methods;
    const MethodDecl* const method = program.steps[index].method(question.asked_method());
    const bool may_be_abstract =
        question.verb == Verb::create && is_needed[index] &&
        std::ranges::count(methods, Form::abstract, &MethodDecl::form) != 0;
    if (may_be_abstract || (method != nullptr && method->chains())) return std::nullopt;
    if (method != nullptr) lookup.defined_in.push_back(class_of[index]);
  }
  return lookup;
}

ClassId OwnClasses::definer_in(const Program& program, const StepResult& result) const {
  // Making the instance may have printed something first.
  const std::string last = result.output.substr(result.output.rfind(' ') + 1);
  const std::vector<std::string> labels = step_labels(program);
  const auto found = std::ranges::find(labels, last.substr(0, last.find('.')));
  return last.empty() || found == labels.end()
             ? kNoClass
             : class_of[static_cast<std::size_t>(found - labels.begin())];
}

}  // namespace c3::check
