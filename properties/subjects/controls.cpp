#include "properties/subjects/controls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "properties/budget/clock.hpp"
#include "properties/cases/program_file.hpp"
#include "properties/cases/python_names.hpp"
#include "properties/programs/linking.hpp"
#include "properties/programs/prediction.hpp"

namespace c3::check {
namespace {

using Kind = StepResult::Kind;
using types::Refusal;

/// One thing that a subject may lack. It has it if it is right about any one of the programs.
struct Control {
  std::variant<Trait, Refusal> subject;
  /// For the report.
  std::string_view what;
  /// In the syntax of `.program` files.
  std::array<std::string_view, 3> programs;
  /// A runtime is judged on everything else, whether it has it or not.
  bool is_for_runtimes = false;
  /// A subject that cannot parse it may give up on the whole request.
  bool is_risky = false;
};

constexpr std::string_view kPlainClasses = "A:\nB: A";
constexpr std::size_t kRepeated = 3;
constexpr bool kRuntimesToo = true;
constexpr bool kRisky = true;

constexpr auto kControls = std::to_array<Control>({
    {Refusal::inconsistent,
     "inconsistent orders",
     {"A:\nB: A\nC: A B", "A:\nB:\nC: A B\nD: B A\nE: C D"}},
    {Refusal::duplicate_base, "repeated bases", {"A:\nB: A A"}},
    {Refusal::metaclass_conflict,
     "metaclass conflicts",
     {"M: type\nN: type\nA [metaclass=M]:\nB [metaclass=N]:\nC: A B",
      "M: type\nN: type\nA [metaclass=M]:\nB [metaclass=N]: A"}},
    {Refusal::layout_conflict,
     "layout conflicts",
     {"A: int str", "A: list dict", "A [slots=field]:\nB [slots=field]:\nC: A B"}},
    {Refusal::final_base, "final bases", {"A: bool", "A: range"}},
    {Refusal::slots,
     "invalid __slots__",
     {"A [slots=field]: int", "A:\nB [slots=dict]: A", "A:\nB [slots=weakref]: A"}},
    {Refusal::protocol, "the bases of protocols", {"A:\nB: A typing.Protocol"}},
    {Refusal::generic, "the rules of Generic", {"A: typing.Generic", "A:\nB: A[int]"}},
    {Refusal::enumeration,
     "the bases of enumerations",
     {"A [constant]: enum.Enum\nB: A", "A: enum.Enum int"}},
    {Refusal::named_tuple, "the bases of NamedTuple classes", {"A:\nB: typing.NamedTuple A"}},
    {Refusal::typed_dict, "the bases of TypedDict classes", {"A:\nB: typing.TypedDict A"}},
    {Refusal::abstract_instance,
     "instances of abstract classes",
     {"A [abstract=m]: abc.ABC\n_ [create]: A"}},
    {Refusal::other, "other invalid classes", {"A:\nB: A A", "A:\nB: A\nC: A B"}},

    {Trait::call, "method calls", {"A [def=m]:\n_ [call=m]: A"}},
    {Trait::create, "new instances", {"A:\n_ [create]: A"}},
    {Trait::init, "calls of __init__", {"A [def=__init__]:\n_ [create]: A"}},
    {Trait::special_method, "special methods", {"A [def=__call__]:\n_ [call=__call__]: A"}},
    {Trait::class_call,
     "methods of metaclasses",
     {"M [def=m]: type\nA [metaclass=M]:\n_ [class-call=m]: A"}},
    {Trait::super_call, "super() outside a method", {"A [def=m]:\nB: A\n_ [super-call=m]: B B"}},
    {Trait::redefinition, "redefined names", {"A:\nB [name=A]:"}},
    {Trait::order, "__mro__", {"A:\n_ [order]: A"}, kRuntimesToo},
    {Trait::modules,
     "imports of other files",
     {"A [module=a]:\nB [module=a]: A\nC: A B", "A [module=a, def=m]:\n_ [call=m]: A",
      "A [module=a]:\nB: A A"},
     kRuntimesToo,
     kRisky},
    {Trait::type_parameter,
     "the syntax class X[T]",
     {"A [type-parameter]:\nB:\nC: B\nD: B C", "A [type-parameter]:\nB [def=m]:\n_ [call=m]: B",
      "A [type-parameter]:\nB:\nC: B B"},
     kRuntimesToo,
     kRisky},
    {Trait::stub,
     "stub files",
     {"B [module=stub]: A\nA [module=stub]:\nC [module=stub]: A B",
      "B [module=stub]: A\nA [module=stub]:\nC [module=stub]: B B",
      "B [module=stub]: A\nA [module=stub, def=m]:\n_ [call=m]: B"},
     false,
     kRisky},
    {Trait::stub_import,
     "imports from stub files",
     {"B [module=stub]: A\nA [module=stub, def=m]:\n_ [call=m]: B"},
     false,
     kRisky},
});

class Controls {
 public:
  Controls(Features& features, const AskControls& ask)
      : features_(features), support_(features.support), ask_(ask) {}

  std::vector<Case> run() && {
    std::vector<const Control*> all;
    std::vector<const Control*> safe;
    for (const Control& control : kControls) {
      const auto* const trait = std::get_if<Trait>(&control.subject);
      if ((support_.runs_code && !control.is_for_runtimes) ||
          (trait != nullptr && support_.left_out.has(*trait)))
        continue;
      all.push_back(&control);
      if (!control.is_risky) safe.push_back(&control);
    }
    if (!try_together(all)) {
      if (!try_together(safe)) throw ProtocolError(trouble_);
      for (const Control* const control : all) {
        if (!control->is_risky) continue;
        safe.push_back(control);
        if (try_together(safe)) continue;
        safe.pop_back();
      }
    }
    leave_out_failed(all);
    return std::move(witnesses_);
  }

 private:
  /// A runtime passes if it runs what CPython runs, whatever it prints; that is for the laws.
  [[nodiscard]] bool passes(const Case& asked, const Answer& answer) const {
    if (answer.outcome != Outcome::answered) return false;
    const Prediction prediction = predict(std::get<Program>(asked), features_.python);
    for (std::size_t step = 0; step < prediction.size(); ++step) {
      const StepResult& expected = prediction[step].result;
      const StepResult& given = answer.steps[step];
      if (support_.runs_code ? expected.kind == Kind::ran && given.kind != Kind::ran
                             : !agrees(given, expected))
        return false;
    }
    return true;
  }

  /// Asks about the controls in one request. If the subject got through it, what it shows is kept.
  bool try_together(std::span<const Control* const> controls) {
    std::vector<Case> cases{parse_program(kPlainClasses, "a control")};
    std::vector<const Control*> owners{nullptr};
    for (const Control* const control : controls) {
      for (const std::string_view text : control->programs) {
        if (text.empty()) continue;
        cases.emplace_back(parse_program(text, "a control"));
        owners.push_back(control);
      }
    }
    // A checker gets the first ones again at the end, to show that it does not stop after some
    // errors.
    const std::size_t repeats = support_.runs_code ? 0 : kRepeated;
    for (std::size_t at = 1; at <= repeats; ++at) cases.push_back(Case(cases[at]));
    for (std::size_t at = 0; at < library_names().size() && support_.runs_code; ++at)
      cases.emplace_back(Program{{{.verb = Verb::alias, .uses = {{~static_cast<Target>(at)}}}}});

    std::vector<Answer> answers(cases.size());
    const double start = real_clock().now();
    trouble_ = "did not get through a few plain programs";
    if (!ask_(cases, answers)) return false;
    const double seconds = real_clock().now() - start;
    trouble_ = support_.runs_code
                   ? "cannot run `class A: pass` and `class B(A): pass`"
                   : "complains about `class A: pass` or `class B(A): pass`, so its complaints say "
                     "nothing; if it also checks style, turn that off";
    if (!passes(cases[0], answers[0])) return false;

    std::vector<const Control*> passed;
    std::vector<Case> witnesses;
    for (std::size_t at = 1; at < owners.size(); ++at) {
      if (!passes(cases[at], answers[at])) continue;
      trouble_ =
          "stops reporting after its first errors; it must check every file that it is given";
      if (at <= repeats && !passes(cases[at], answers[owners.size() + at - 1])) return false;
      passed.push_back(owners[at]);
      // Tools check classes and calls in different phases, so there is a witness for each.
      const bool is_first_refusal =
          witnesses.empty() && answers[at].steps.back().kind == Kind::raised;
      if (is_first_refusal || owners[at]->subject == decltype(Control::subject)(Trait::call))
        witnesses.push_back(cases[at]);
    }
    trouble_ =
        "complains about none of a few dozen invalid classes and calls; each complaint must be a "
        "line with FILE:LINE in it, where LINE is that of the wrong statement and counts from 1";
    if (witnesses.empty() && !support_.runs_code) return false;

    passed_ = std::move(passed);
    witnesses_ = std::move(witnesses);
    support_.lacking.clear();
    for (std::size_t at = owners.size(); at < cases.size() && support_.runs_code; ++at) {
      if (!passes(cases[at], answers[at]))
        support_.lacking.push_back(std::get<Program>(cases[at]).steps[0].uses[0].target);
    }
    support_.control_cases = cases.size();
    support_.control_seconds = seconds;
    return true;
  }

  void leave_out_failed(std::span<const Control* const> controls) {
    std::vector<std::string_view> unchecked;
    std::vector<std::string> unable;
    for (const Control* const control : controls) {
      if (std::ranges::count(passed_, control) != 0) continue;
      if (const auto* const refusal = std::get_if<Refusal>(&control->subject)) {
        support_.unchecked_refusals.set(static_cast<std::size_t>(*refusal));
        unchecked.push_back(control->what);
      } else {
        support_.left_out.add(std::get<Trait>(control->subject));
        unable.emplace_back(control->what);
      }
    }
    for (const Target lacking : support_.lacking)
      unable.push_back(library_name(lacking).spelling());
    // Type variables and `abstractmethod` come from the same modules as these.
    if (std::ranges::count(support_.lacking, library("typing.Generic")) != 0)
      support_.left_out.add({Trait::subscript, Trait::type_parameter});
    if (std::ranges::count(support_.lacking, library("abc.ABC")) != 0)
      support_.left_out.add(Trait::abstract_method);
    if (!unchecked.empty())
      support_.notes.push_back(fmt::format("Left out, because the subject never checks them: {}.",
                                           fmt::join(unchecked, ", ")));
    if (!unable.empty())
      support_.notes.push_back(fmt::format(
          "Left out, because the subject does not take or does not check their plainest use: {}.",
          fmt::join(unable, ", ")));
  }

  Features& features_;
  ProgramSupport& support_;
  const AskControls& ask_;
  /// Why the last request showed nothing. It completes a sentence about the subject.
  std::string trouble_;
  std::vector<const Control*> passed_;
  std::vector<Case> witnesses_;
};

void leave_out_what_is_too_new(Features& features) {
  ProgramSupport& support = features.support;
  if (features.python < types::Version{3, 12}) support.left_out.add(Trait::type_parameter);
  if (features.python >= types::Version{3, 9}) return;
  using enum Trait;
  support.left_out.add({abc, collection_abc, abstract_method, generic, subscript, typing_alias,
                        protocol, enumeration, constant, named_tuple, typed_dict});
  features.programs = features.python.major > 2 && support.runs_code;
  support.notes.emplace_back(
      features.programs ? "Programs use nothing of typing, abc and enum, whose rules are known "
                          "only from Python 3.9."
                        : "Programs are left out, because they need a later version of Python.");
}

}  // namespace

void follow_version(Features& features, types::Version version) {
  if (types::is_known(version)) {
    features.python = version;
    return;
  }
  // A runtime that calls itself 3.4, as some small ones do, mostly has far newer features.
  features.python = version.major == 2                ? types::Version{2, 7}
                    : version > types::kNewestVersion ? types::kNewestVersion
                                                      : types::Version{};
  features.exact_errors = false;
  features.support.notes.push_back(
      fmt::format("The rules of {} are not known, so those of {}.{} apply, and only the kinds of "
                  "errors are compared.",
                  version.major == 0 ? "the subject's version of Python"
                                     : fmt::format("Python {}.{}", version.major, version.minor),
                  features.python.major, features.python.minor));
}

void prepare_for_checker(Features& features, std::optional<types::Version> version) {
  using enum Trait;
  features.programs = true;
  follow_version(features, version.value_or(types::kNewestVersion));
  features.support.any_version = !version;
  // A checker runs nothing, so it shows neither an order nor where a call of super() leads.
  features.support.left_out = {chain, odd_self, class_method, descriptor, order, type_of};
  leave_out_what_is_too_new(features);
}

void prepare_for_runtime(Features& features, types::Version version) {
  features.programs = true;
  follow_version(features, version);
  features.support.runs_code = true;
  features.support.left_out = {Trait::stub, Trait::stub_import};
  leave_out_what_is_too_new(features);
}

std::vector<Case> run_controls(Features& features, const AskControls& ask) {
  return Controls(features, ask).run();
}

}  // namespace c3::check
