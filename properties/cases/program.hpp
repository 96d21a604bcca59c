// A program is ordinary Python about classes, in one file or several, held as data.
// properties/programs writes it as source code, and predicts what each of its steps does.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace c3::check {

/// A step by its index or, if negative, an entry of `library_names()` by its complement.
using Target = std::int32_t;

/// What stands between the brackets of a subscripted name.
enum class TypeArgument : std::uint8_t { none, variable, integer, any };

/// How a name of another module is reached.
enum class Route : std::uint8_t {
  direct,          ///< from m import A
  qualified,       ///< import m, and then m.A
  renamed,         ///< from m import A as A_
  module_renamed,  ///< import m as m_, and then m_.A
  star,            ///< from m import *
};

/// An expression that names a class.
struct Use {
  Target target = 0;
  TypeArgument argument = TypeArgument::none;
  Route route = Route::direct;

  [[nodiscard]] bool is_step() const { return target >= 0; }
  [[nodiscard]] std::size_t step() const { return static_cast<std::size_t>(target); }
  bool operator==(const Use&) const = default;
};

enum class Slots : std::uint8_t { none, empty, field, weakref, dict, field_and_weakref };

/// A method prints its own label, and then does what its form says.
enum class Form : std::uint8_t {
  plain,
  abstract,     ///< It has the decorator `abstractmethod`.
  chain,        ///< It calls the same method of `super()`.
  odd_chain,    ///< The same, and its first parameter is not called `self`.
  class_chain,  ///< The same in a class method.
};

struct MethodDecl {
  std::string name;
  Form form = Form::plain;

  [[nodiscard]] bool chains() const { return form != Form::plain && form != Form::abstract; }
  bool operator==(const MethodDecl&) const = default;
};

enum class Verb : std::uint8_t {
  define,      ///< class NAME(uses...)
  alias,       ///< NAME = use
  create,      ///< use()
  call,        ///< use().NAME(), or the operation that a special method of that name stands for
  class_call,  ///< use.NAME()
  super_call,  ///< super(second use, first use()).NAME()
  order,       ///< use.__mro__
  metaclass,   ///< type(use)
};

struct Step {
  Verb verb = Verb::define;
  /// The name that is bound, or empty for a default one; or the method that is called.
  std::string name = {};
  std::vector<Use> uses = {};
  /// 0 is the entry file, which no other imports. All questions are there.
  std::uint8_t module = 0;

  // The rest is for class statements.
  std::optional<Use> metaclass = {};
  Slots slots = Slots::none;
  /// It is in the body of another class, which holds nothing else.
  bool nested = false;
  /// It is written `class NAME[T]`.
  bool type_parameter = false;
  /// Its body assigns `ONE = 1`, which in an enumeration makes a member.
  bool constant = false;
  std::vector<MethodDecl> methods = {};

  [[nodiscard]] bool is_question() const { return verb != Verb::define && verb != Verb::alias; }
  /// The method that a question looks up, or "" if it looks up none.
  [[nodiscard]] std::string_view asked_method() const {
    return verb == Verb::create ? "__init__" : is_question() ? std::string_view(name) : "";
  }
  [[nodiscard]] const MethodDecl* method(std::string_view wanted) const;
  bool operator==(const Step&) const = default;
};

inline constexpr std::size_t kMostModules = 3;

struct Program {
  std::vector<Step> steps;
  /// Its class statements are in a stub file, where one may name a later one. Otherwise a step
  /// uses only earlier steps.
  bool stub = false;

  bool operator==(const Program&) const = default;
};

/// What a step did, or what a subject says that it does.
struct StepResult {
  enum class Kind : std::uint8_t {
    /// The subject's answer does not tell.
    unknown,
    ran,
    raised,
  };
  Kind kind = Kind::unknown;
  /// The lines that it printed, joined by ", ". For a checker: the label of the method it found.
  std::string output = {};
  /// The name of the exception's class. A checker gives none.
  std::string error = {};
  /// The exception's text, or the checker's complaint.
  std::string message = {};
};

/// Calls `visit` with each Use of a step, its metaclass included.
void for_each_use(auto& step, const auto& visit) {
  for (auto& use : step.uses) visit(use);
  if (step.metaclass) visit(*step.metaclass);
}

/// The Python name that each step binds; empty for a question.
std::vector<std::string> bound_names(const Program& program);
/// The same, with a number added to a name that an earlier step has.
std::vector<std::string> step_labels(const Program& program);

/// All steps, each after those that it uses. A step on a cycle is left out, with its users.
std::vector<std::size_t> dependency_order(const Program& program);

/// Flags step `last` and all that it uses, directly or not.
std::vector<bool> needed_by(const Program& program, std::size_t last);

/// The same without metaclasses: the class, its ancestors and the aliases between them.
std::vector<bool> ancestry_of(const Program& program, std::size_t last);

/// Puts the steps in `order`, and drops the rest. No step that is kept may use one that is dropped.
void reorder_steps(Program& edited, std::span<const std::size_t> order);
/// Drops the flagged steps and all that use them.
void drop_steps(Program& edited, std::vector<bool> dropped);

/// The class statements in its source code, which counts those that hold a nested class.
std::size_t class_count(const Program& counted);

std::uint64_t content_hash(const Program& hashed);

}  // namespace c3::check
