#include "properties/programs/typing_rules.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "properties/cases/python_names.hpp"
#include "properties/programs/linking.hpp"

namespace c3::check {
namespace {

using enum Trait;

/// What a generic ancestor's type parameter stands for.
enum class Type : std::uint8_t { any, variable, integer, text };

/// The library's containers all pass their argument on to Iterable, so they count as one ancestor.
constexpr Target kContainers = -1;

/// What a class has from itself and its ancestors, as far as the typing rules care.
struct Heritage {
  /// The traits of its library ancestors.
  Traits library;
  unsigned suits = suits::kAll;
  bool is_metaclass = false;
  /// It has a library ancestor that is neither `object` nor a metaclass.
  bool has_library_mixin = false;
  bool has_abc_metaclass = false;
  bool has_abstract_method = false;
  std::set<std::string_view> methods;
  /// By generic ancestor.
  std::map<Target, Type> arguments;
  bool has_conflicting_arguments = false;

  // These two are not inherited.
  bool is_generic = false;
  bool is_protocol = false;
};

Heritage heritage_of(const LibraryName& entry) {
  Heritage heritage;
  heritage.library = entry.traits;
  heritage.suits = entry.suits;
  heritage.is_metaclass = entry.is_metaclass;
  heritage.has_library_mixin = !entry.is_metaclass && !entry.traits.has(explicit_object);
  heritage.has_abc_metaclass =
      !entry.is_metaclass && entry.traits.meets({abc, collection_abc, protocol});
  heritage.is_generic = entry.parameters > 0;
  if (heritage.is_generic && entry.traits.meets({builtin, collection_abc}))
    heritage.arguments[kContainers] = Type::variable;
  if (entry.name == "str") heritage.arguments[kContainers] = Type::text;
  // These hold items of a type that no argument of ours is.
  if (entry.traits.meets({named_tuple, typed_dict})) heritage.arguments[kContainers] = Type::text;
  return heritage;
}

class TypingRules {
 public:
  explicit TypingRules(const Program& program)
      : program_(program), heritages_(program.steps.size()) {}

  /// Steps must come in dependency order.
  const char* object_to(std::size_t index, bool raises) {
    const Step& step = program_.steps[index];
    if (step.is_question()) return object_to_question(step, of(step.uses[0]));
    Heritage& own = heritages_[index];
    for (const Use& use : step.uses) inherit(use, own);
    if (step.verb == Verb::alias) return object_to_alias(step.uses[0]);
    own.is_generic = own.is_generic || step.type_parameter;
    own.is_protocol = is_protocol(step);
    if (own.is_generic) own.arguments[static_cast<Target>(index)] = Type::variable;
    if (step.metaclass) own.has_abc_metaclass |= of(*step.metaclass).library.has(abc);
    // Checkers take any class with that metaclass for an enumeration.
    if (step.metaclass && of(*step.metaclass).library.has(enumeration))
      own.library.add(enumeration);
    for (const MethodDecl& method : step.methods) {
      own.methods.insert(method.name);
      own.has_abstract_method |= method.form == Form::abstract;
    }
    if (step.metaclass && !of(*step.metaclass).is_metaclass)
      return "its metaclass does not derive from type";
    if (step.constant && (own.suits & (suits::kNumber | suits::kEnumeration)) == 0)
      return "its constant is of another type than its mixin";
    // Any complaint is right about a class that CPython refuses.
    return raises ? nullptr : object_to_class(step, own);
  }

 private:
  [[nodiscard]] Heritage of(const Use& use) const {
    return use.is_step() ? heritages_[use.step()] : heritage_of(library_name(use.target));
  }

  void inherit(const Use& use, Heritage& own) const {
    const Heritage base = of(use);
    own.library.add(base.library);
    own.suits &= base.suits;
    own.is_metaclass |= base.is_metaclass;
    own.has_library_mixin |= base.has_library_mixin;
    own.has_abc_metaclass |= base.has_abc_metaclass;
    own.has_abstract_method |= base.has_abstract_method;
    own.is_generic |= use.argument == TypeArgument::variable;
    own.methods.insert(base.methods.begin(), base.methods.end());
    const Type given = use.argument == TypeArgument::variable  ? Type::variable
                       : use.argument == TypeArgument::integer ? Type::integer
                                                               : Type::any;
    for (auto [ancestor, type] : base.arguments) {
      if (type == Type::variable) type = given;
      Type& known = own.arguments.try_emplace(ancestor, type).first->second;
      if (known == Type::any) known = type;
      own.has_conflicting_arguments |= type != Type::any && type != known;
    }
  }

  [[nodiscard]] const char* object_to_alias(const Use& use) const {
    const bool is_special_form = !use.is_step() && library_name(use.target).module == "typing" &&
                                 !library_name(use.target).traits.has(typing_alias);
    if (is_special_form || use.argument == TypeArgument::variable)
      return "the typing rules do not cover that kind of alias";
    return use.argument != TypeArgument::none && !of(use).is_generic ? kNotGeneric : nullptr;
  }

  [[nodiscard]] const char* object_to_class(const Step& step, const Heritage& own) const {
    std::size_t parameter_lists = step.type_parameter ? 1 : 0;
    bool is_subscripted = true;
    for_each_use(step, [&](const Use& use) {
      is_subscripted &= use.argument == TypeArgument::none || of(use).is_generic;
    });
    if (!is_subscripted) return kNotGeneric;
    for (const Use& use : step.uses) {
      if (use.is_step() || !library_name(use.target).traits.meets({generic, protocol})) continue;
      if (use.argument != TypeArgument::none) ++parameter_lists;
      if (use.argument != TypeArgument::variable &&
          (use.argument != TypeArgument::none || library_name(use.target).traits.has(generic)))
        return "Generic and Protocol take only type variables";
    }
    if (std::ranges::count(step.uses, library("typing.TypedDict"), &Use::target) > 1)
      return "it lists TypedDict twice";
    if (parameter_lists > 1) return "it lists its type parameters twice";
    if (own.has_conflicting_arguments)
      return "it inherits one class with two different type arguments";
    if (own.suits == 0) return "its library ancestors have methods that do not agree";
    if (own.is_metaclass && (own.has_library_mixin || own.is_generic))
      return "it is a metaclass with a library mixin";
    if (own.is_metaclass && std::ranges::any_of(own.methods, [](std::string_view name) {
          return name.starts_with("__");
        }))
      return "it is a metaclass with a special method";
    if (own.library.has(enumeration) && !own.is_metaclass && has_generic_ancestor(own))
      return "an enumeration cannot be generic";
    if (own.library.meets({typed_dict, named_tuple}) && step.metaclass)
      return "a record has no metaclass of its own";
    if (own.library.has(typed_dict) &&
        (step.slots != Slots::none || step.constant || !step.methods.empty()))
      return "a TypedDict has only annotations in its body";
    if (step.constant && !own.library.has(enumeration))
      return "only an enumeration is given a constant";
    if (own.has_abstract_method && !own.has_abc_metaclass)
      return "it has an abstract method, but not ABCMeta";
    if (program_.stub &&
        (own.has_abstract_method || own.library.meets({collection_abc, enumeration})))
      return "checkers have rules of their own for abstract classes and enumerations in stubs";
    return nullptr;
  }

  static bool has_generic_ancestor(const Heritage& own) {
    return std::ranges::any_of(own.arguments,
                               [](const auto& entry) { return entry.second != Type::text; });
  }

  [[nodiscard]] const char* object_to_question(const Step& step, const Heritage& asked) const {
    if (!step.uses[0].is_step() || program_.steps[step.uses[0].step()].verb != Verb::define)
      return "a checker is asked only about the program's own classes";
    if (step.verb == Verb::class_call)
      return asked.methods.contains(step.name) || asked.is_metaclass ||
                     asked.library.meets({enumeration, typed_dict})
                 ? kUnclearCall
                 : nullptr;
    const SpecialMethod* const special = find_special_method(step.name);
    if (special != nullptr && !special->is_for_checkers) return kUnclearCall;
    if (asked.is_protocol || asked.library.meets({enumeration, typed_dict}))
      return "the typing rules have their own idea of its instances";
    const bool has_init = asked.methods.contains("__init__");
    if (has_init && step.verb != Verb::create) return kUnclearCall;
    // A built-in's `__new__` has parameters of its own, and does not look for abstract methods.
    if (asked.library.meets({builtin, named_tuple}) &&
        (has_init || asked.has_abstract_method || asked.library.has(collection_abc)))
      return kUnclearCall;
    if (step.verb == Verb::super_call && !(step.uses[1].is_step() && is_after_an_ancestor(step)))
      return "super() is given a class that is no ancestor";
    return nullptr;
  }

  /// Whether the second class of the question is the first, or one of its ancestors.
  [[nodiscard]] bool is_after_an_ancestor(const Step& step) const {
    const std::size_t after = step.uses[1].step();
    return program_.steps[after].verb == Verb::define && !heritages_[after].is_metaclass &&
           ancestry_of(program_, step.uses[0].step())[after];
  }

  static constexpr const char* kNotGeneric = "it subscripts a class that is not generic";
  static constexpr const char* kUnclearCall =
      "the arguments of a call would not show which method a checker finds";

  const Program& program_;
  std::vector<Heritage> heritages_;
};

}  // namespace

std::vector<const char*> typing_objections(const Program& program, const Prediction& prediction) {
  std::vector<const char*> objections(program.steps.size());
  TypingRules rules(program);
  for (const std::size_t index : dependency_order(program))
    objections[index] =
        rules.object_to(index, prediction[index].result.kind == StepResult::Kind::raised);
  return objections;
}

}  // namespace c3::check
