#include "properties/programs/fairness.hpp"

#include <algorithm>

#include "properties/cases/python_names.hpp"
#include "properties/programs/linking.hpp"
#include "properties/programs/patch_releases.hpp"
#include "properties/programs/prediction.hpp"
#include "properties/programs/typing_rules.hpp"

namespace c3::check {
namespace {

using Kind = StepResult::Kind;

/// The oldest versions that have the model's library, and `class X[T]`.
constexpr types::Version kOldestWithLibrary{3, 9};
constexpr types::Version kOldestWithTypeParameters{3, 12};

/// Without these, a program does the same in every version.
constexpr Traits kVersionBound{Trait::builtin,        Trait::slots,     Trait::abc,
                               Trait::collection_abc, Trait::generic,   Trait::subscript,
                               Trait::type_parameter, Trait::protocol,  Trait::enumeration,
                               Trait::named_tuple,    Trait::typed_dict};

/// What no subject is asked, because the source code for it would not be what the model runs.
const char* flaw_in_form(const Program& program, const Step& step) {
  const bool is_special = step.name.starts_with("__");
  if (step.is_question() && is_special && (step.verb != Verb::call || step.name == "__init__"))
    return "a special method is asked about only through its operation";
  if (step.is_question() && std::ranges::any_of(step.uses, [](const Use& use) {
        return use.argument != TypeArgument::none;
      }))
    return "a question names its classes without type arguments";
  if (program.stub && (step.verb == Verb::alias || step.nested))
    return "a stub has only plain class statements";
  for (const MethodDecl& method : step.methods) {
    if (method.form == Form::class_chain && method.name.starts_with("__"))
      return "a special method is no class method";
  }
  const bool is_record = std::ranges::any_of(step.uses, [](const Use& use) {
    return !use.is_step() &&
           library_name(use.target).traits.meets({Trait::named_tuple, Trait::typed_dict});
  });
  if (is_record && (!step.methods.empty() || step.verb == Verb::alias))
    return "NamedTuple and TypedDict are used only as bases of classes without methods";
  return nullptr;
}

class Screening {
 public:
  Screening(Program& edited, const Features& features)
      : program_(edited), features_(features), support_(features.support) {}

  std::string run() && {
    drop_where([&](std::size_t index) { return flaw_in_form(program_, program_.steps[index]); });
    drop_where([&](std::size_t index) { return missing_from_subject(program_.steps[index]); });
    drop_mispredicted();
    drop_unlinkable();
    if (traits_of(program_).meets(support_.left_out)) {
      std::string traits;
      const Traits used = traits_of(program_);
      used.without(used.without(support_.left_out)).for_each_name([&](std::string_view name) {
        traits.append(traits.empty() ? "" : ", ").append(name);
      });
      program_.steps.clear();
      return "it uses what is left out for this subject: " + traits;
    }
    return std::move(first_reason_);
  }

 private:
  /// `reason(index)` is null for a step that may stay.
  void drop_where(const auto& reason) {
    std::vector<bool> dropped;
    for (std::size_t index = 0; index < program_.steps.size(); ++index) {
      const char* const why = reason(index);
      if (why == nullptr) continue;
      if (first_reason_.empty()) first_reason_ = why;
      dropped.resize(program_.steps.size());
      dropped[index] = true;
    }
    if (!dropped.empty()) drop_steps(program_, std::move(dropped));
  }

  [[nodiscard]] const char* missing_from_subject(const Step& step) const {
    bool lacks = false;
    for_each_use(step, [&](const Use& use) {
      lacks |= std::ranges::count(support_.lacking, use.target) != 0;
    });
    if (!step.is_question() && std::ranges::count(features_.reserved, step.name) != 0)
      return "its name is reserved for this subject";
    return lacks ? "the subject lacks a library class that it uses" : nullptr;
  }

  void drop_mispredicted() {
    const Prediction prediction = predict(program_, features_.python);
    const Traits traits = traits_of(program_);
    // The rules change once and stay changed, so what the two ends agree on holds in between.
    const Prediction oldest =
        support_.any_version && traits.meets(kVersionBound)
            ? predict(program_, traits.has(Trait::type_parameter) ? kOldestWithTypeParameters
                                                                  : kOldestWithLibrary)
            : Prediction();
    const std::vector<const char*> untypable =
        support_.runs_code ? std::vector<const char*>() : typing_objections(program_, prediction);
    drop_where([&](std::size_t index) -> const char* {
      Step& step = program_.steps[index];
      const auto& [result, refusal] = prediction[index];
      if (result.kind == Kind::unknown) return result.message.c_str();
      if (!oldest.empty() && !agrees(oldest[index].result, result))
        return "versions of Python differ on it; choose one with --python";
      if (traits.has(Trait::enumeration) && differs_between_patch_releases(program_, index))
        return "patch releases of CPython differ on it";
      if (!untypable.empty() && untypable[index] != nullptr) return untypable[index];
      if (result.kind != Kind::raised) return nullptr;
      if (step.verb == Verb::alias) return "an alias would raise";
      if (refusal != types::Refusal::generic &&
          std::ranges::count(step.uses, Use{library("typing.Generic")}) != 0)
        return "it breaks another rule besides having a plain Generic, so it would only repeat a "
               "finding";
      const bool is_refusal = step.verb == Verb::define || step.verb == Verb::create;
      if (is_refusal && support_.unchecked_refusals[static_cast<std::size_t>(refusal)])
        return "the subject never checks the rule that it breaks";
      // An error must come from a statement at the top of the entry file. Anywhere else it would
      // end an import, or be blamed on another line.
      if (!program_.stub) step.module = 0;
      step.nested = false;
      return nullptr;
    });
  }

  void drop_unlinkable() {
    const auto is_plain = [](const Step& step) {
      return step.module == 0 && (step.is_question() || step.name.empty());
    };
    while (!std::ranges::all_of(program_.steps, is_plain)) {
      const Linking linking = link(program_, "");
      const bool has_namesakes = program_.stub && linking.traits.has(Trait::same_name);
      if (!linking.broken && !has_namesakes) return;
      drop_where([&](std::size_t index) {
        const bool is_broken =
            has_namesakes ? linking.names[index] != linking.labels[index] : index == linking.broken;
        return is_broken ? "a name in it would mean another class, or none" : nullptr;
      });
    }
  }

  Program& program_;
  const Features& features_;
  const ProgramSupport& support_;
  std::string first_reason_;
};

}  // namespace

std::string drop_unfair_steps(Program& edited, const Features& features) {
  return Screening(edited, features).run();
}

}  // namespace c3::check
