// Faults of type checkers and runtimes, which only programs show. Each either overrides one rule of
// the object model, or misreads the program before the model runs it.
#include "tests/planted/program_faults.hpp"

#include <algorithm>
#include <utility>

#include "c3/types/runtime.hpp"
#include "properties/cases/python_names.hpp"
#include "properties/programs/for_checker.hpp"
#include "properties/subjects/controls.hpp"

namespace c3::planted {
namespace {

using namespace check;
using namespace types;

// Layouts.

/// Accepts the bases if `overlooks(refusal, bases)`, and takes the first for the best.
template <bool (*kOverlooks)(Runtime&, Refusal, Values)>
struct LenientAboutBases : Runtime {
  using Runtime::Runtime;
  Class* best_base(Values bases) override {
    try {
      return Runtime::best_base(bases);
    } catch (const Error& error) {
      if (!kOverlooks(*this, error.refusal(), bases)) throw;
      return as<Class>(bases[0]);
    }
  }
};

bool storage_is_inherited(Runtime& /*runtime*/, Refusal refusal, Values bases) {
  const auto adds_storage = [](Value base) { return as<Class>(base)->layout.solid_base == base; };
  return refusal == Refusal::layout_conflict && std::ranges::count_if(bases, adds_storage) < 2;
}

bool slots_meet_a_builtin(Runtime& runtime, Refusal refusal, Values bases) {
  const auto is_builtin = [&](Value base) {
    return as<Class>(base)->layout.allocator != runtime.object();
  };
  return refusal == Refusal::layout_conflict && std::ranges::count_if(bases, is_builtin) == 1;
}

bool all_are_exceptions(Runtime& runtime, Refusal refusal, Values bases) {
  return refusal == Refusal::layout_conflict && std::ranges::all_of(bases, [&](Value base) {
           return runtime.is_subclass(as<Class>(base), runtime.builtin("BaseException"));
         });
}

bool final_base_is_not_first(Runtime& /*runtime*/, Refusal refusal, Values bases) {
  return refusal == Refusal::final_base && !as<Class>(bases[0])->is_final;
}

// Orders.

/// Refuses the right classes, but merges as if a library class were not there, and puts it last.
template <const std::string_view& kName>
struct MergedWithout : Runtime {
  using Runtime::Runtime;
  std::vector<Class*> default_order(Class* target) override {
    std::vector<Class*> right = Runtime::default_order(target);
    const auto left_out = std::ranges::find(right, kName, &Class::name);
    if (left_out == right.end() || *left_out == target) return right;
    std::vector<ClassList> chains;
    const auto add_chain = [&](const std::vector<Class*>& members) {
      ClassList& chain = chains.emplace_back();
      for (const Class* const member : members) {
        if (member != *left_out) chain.push_back(member->id);
      }
    };
    for (const Class* const base : target->bases) add_chain(base->mro);
    add_chain(target->bases);
    Merger merger;
    if (!merger.merge(chains, class_count())) return right;
    std::vector<Class*> order{target};
    for (const ClassId id : merger.taken()) order.push_back(class_with(id));
    order.insert(order.end() - 1, *left_out);
    return order;
  }
};

constexpr std::string_view kGeneric = "Generic";
constexpr std::string_view kAbc = "ABC";

/// `Generic[T]` cannot see that a later base makes it redundant.
struct EachBaseResolvedAlone : Runtime {
  using Runtime::Runtime;
  std::vector<Value> resolve_mro_entries(Values bases) override {
    std::vector<Value> resolved;
    for (Value base : bases)
      std::ranges::copy(Runtime::resolve_mro_entries({&base, 1}), std::back_inserter(resolved));
    return resolved;
  }
};

struct OrderHasEachNameOnce : Runtime {
  using Runtime::Runtime;
  std::vector<Class*> default_order(Class* target) override {
    std::vector<Class*> order;
    for (Class* const member : Runtime::default_order(target)) {
      if (std::ranges::count(order, member->name, &Class::name) == 0) order.push_back(member);
    }
    return order;
  }
};

// Metaclasses and abstract classes.

struct FirstMetaclassStays : Runtime {
  using Runtime::Runtime;
  Class* most_derived_metaclass(Class* candidate, Values bases) override {
    Class* const winner = Runtime::most_derived_metaclass(candidate, bases);
    return candidate == type() || winner->name.ends_with("Meta") ? winner : candidate;
  }
};

struct ProtocolHasNoMetaclass : Runtime {
  using Runtime::Runtime;
  Class* most_derived_metaclass(Class* candidate, Values bases) override {
    try {
      return Runtime::most_derived_metaclass(candidate, bases);
    } catch (const Error&) {
      const auto is_protocol = [](Value base) { return base->type->name == "_ProtocolMeta"; };
      if (std::ranges::none_of(bases, is_protocol)) throw;
      return candidate;
    }
  }
};

/// `edit` changes the abstract methods of each class that has several bases.
template <void (*kEdit)(Class&)>
struct WrongAbstractMethods : Runtime {
  using Runtime::Runtime;
  Value define_class(const ClassStatement& statement) override {
    Value made = Runtime::define_class(statement);
    if (auto* const created = as<Class>(made); created != nullptr && created->bases.size() > 1)
      kEdit(*created);
    return made;
  }
};

void keep_those_of_first_base(Class& created) {
  std::erase_if(created.abstract_methods, [&](Symbol name) {
    return created.attributes.find(name) == nullptr &&
           std::ranges::count(created.bases[0]->abstract_methods, name) == 0;
  });
}

void add_those_that_a_mixin_defines(Class& created) {
  for (const Class* const base : created.bases) {
    std::ranges::copy_if(base->abstract_methods, std::back_inserter(created.abstract_methods),
                         [&](Symbol name) { return created.attributes.find(name) == nullptr; });
  }
}

// Methods.

struct InitAlongBestBases : Runtime {
  using Runtime::Runtime;
  Value lookup(Class* owner, Symbol name) override {
    for (const Class* at = owner; name == special().init && at != object(); at = at->base) {
      if (Value own = at->attributes.find(name)) return own;
    }
    return Runtime::lookup(owner, name);
  }
};

struct GenericHidesLaterInit : Runtime {
  using Runtime::Runtime;
  Value lookup(Class* owner, Symbol name) override {
    for (const Class* const member : owner->mro) {
      if (name != special().init || member->attributes.find(name) != nullptr) break;
      if (member->name == kGeneric) return Runtime::lookup(object(), name);
    }
    return Runtime::lookup(owner, name);
  }
};

/// A class copies its table of operators from its first base, unless it has the method itself.
struct OperatorsComeFromFirstBase : Runtime {
  using Runtime::Runtime;
  Value call_special(Value target, Symbol name, const Arguments& arguments) override {
    const Class* owner = target->type;
    while (owner != object() && owner->attributes.find(name) == nullptr) owner = owner->bases[0];
    if (Value found = owner->attributes.find(name)) return call_found(found, target, arguments);
    throw Error("TypeError", "the object does not support that operation");
  }
};

struct InheritedSetIsIgnored : Runtime {
  using Runtime::Runtime;
  void set(Value target, Symbol name, Value value) override {
    Value found = lookup(target->type, name);
    if (found != nullptr && found->kind == Kind::instance &&
        found->type->attributes.find(special().set) == nullptr)
      return target->attributes.set(name, value);
    Runtime::set(target, name, value);
  }
};

/// `super()` follows the order of the class that it is written in, for that kind of target.
template <Kind kTarget>
struct SuperFollowsOwnOrder : Runtime {
  using Runtime::Runtime;
  Value get_super(Class* after, Value target, Symbol name) override {
    if (target->kind != kTarget || name == special().init_subclass || name == special().create)
      return Runtime::get_super(after, target, name);
    auto* const start = as<Class>(target);
    for (const Class* const member : std::span(after->mro).subspan(1)) {
      if (Value found = member->attributes.find(name))
        return start != nullptr ? bind(found, nullptr, start) : bind(found, target, target->type);
    }
    throw Error("AttributeError", "'super' object has no such attribute");
  }
};

// Misreadings. Each edits one step, and is given the program as it was written.

using Misreading = void (*)(const Program& written, std::size_t index, Step& step);

bool is_alias(const Program& program, const Use& use) {
  return use.is_step() && program.steps[use.step()].verb == Verb::alias;
}

bool is_imported(const Program& program, const Step& step, const Use& use) {
  return use.is_step() && program.steps[use.step()].module != step.module;
}

bool is_library(const Use& use, Trait trait) {
  return !use.is_step() && library_name(use.target).traits.has(trait);
}

bool derives_from(const Program& program, const Use& use, Trait trait) {
  return use.is_step() ? traits_of(program, ancestry_of(program, use.step())).has(trait)
                       : is_library(use, trait);
}

/// The other step that binds the name of the one that is used.
std::optional<std::size_t> namesake_of(const Program& program, const Use& use) {
  if (!use.is_step() || program.steps[use.step()].name.empty()) return std::nullopt;
  for (std::size_t index = 0; index < program.steps.size(); ++index) {
    if (index != use.step() && program.steps[index].name == program.steps[use.step()].name)
      return index;
  }
  return std::nullopt;
}

/// Takes a name for an earlier step of that name, if `confuses(use, meant, other)`.
void confuse_names(const Program& written, std::size_t index, Step& step, const auto& confuses) {
  for_each_use(step, [&](Use& use) {
    const std::optional<std::size_t> other = namesake_of(written, use);
    if (other && *other < index && confuses(use, written.steps[use.step()], written.steps[*other]))
      use.target = static_cast<Target>(*other);
  });
}

void lose_bases(Step& step, const auto& is_lost) {
  if (step.verb == Verb::define) std::erase_if(step.uses, is_lost);
}

/// The bases that cannot be resolved at once are added in a second pass.
void defer_bases(Step& step, const auto& is_deferred) {
  if (step.verb == Verb::define) std::ranges::stable_partition(step.uses, std::not_fn(is_deferred));
}

void empty_slots_take_room(const Program& /*written*/, std::size_t /*index*/, Step& step) {
  if (step.slots == Slots::empty) step.slots = Slots::field;
}

void weakref_slot_takes_room(const Program& /*written*/, std::size_t /*index*/, Step& step) {
  if (step.slots == Slots::weakref) step.slots = Slots::field_and_weakref;
}

void object_is_dropped(const Program& /*written*/, std::size_t /*index*/, Step& step) {
  lose_bases(step, [](const Use& use) { return is_library(use, Trait::explicit_object); });
}

void subscript_hides_a_repeat(const Program& /*written*/, std::size_t /*index*/, Step& step) {
  const std::vector<Use> bases = step.uses;
  lose_bases(step, [&](const Use& use) {
    return std::ranges::find(bases, use.target, &Use::target)->argument != use.argument;
  });
}

void typing_alias_is_its_origin(const Program& /*written*/, std::size_t /*index*/, Step& step) {
  for (Use& use : step.uses) {
    if (use.target == library("typing.List")) use.target = library("list");
    if (use.target == library("typing.Dict")) use.target = library("dict");
  }
}

void implied_generic_comes_first(const Program& /*written*/, std::size_t /*index*/, Step& step) {
  if (std::exchange(step.type_parameter, false))
    step.uses.insert(step.uses.begin(), {library("typing.Generic"), TypeArgument::variable});
}

void subclass_of_protocol_is_one(const Program& written, std::size_t /*index*/, Step& step) {
  if (step.verb == Verb::define && step.uses.size() == 1 && step.uses[0].is_step() &&
      is_protocol(written.steps[step.uses[0].step()]))
    step.uses.push_back({library("typing.Protocol")});
}

void protocol_loses_its_init(const Program& /*written*/, std::size_t /*index*/, Step& step) {
  if (is_protocol(step))
    std::erase_if(step.methods, [](const MethodDecl& method) { return method.name == "__init__"; });
}

void renamed_protocol_is_unknown(const Program& /*written*/, std::size_t /*index*/, Step& step) {
  lose_bases(step, [](const Use& use) {
    return is_library(use, Trait::protocol) && use.route == Route::renamed;
  });
}

void only_enum_has_members(const Program& /*written*/, std::size_t /*index*/, Step& step) {
  if (std::ranges::count(step.uses, library("enum.Enum"), &Use::target) == 0) step.constant = false;
}

void named_tuple_is_no_tuple(const Program& /*written*/, std::size_t /*index*/, Step& step) {
  if (step.uses.size() == 1)
    lose_bases(step, [](const Use& use) { return is_library(use, Trait::named_tuple); });
}

void named_tuple_rule_is_inherited(const Program& written, std::size_t /*index*/, Step& step) {
  for (Use& use : step.uses) {
    if (step.verb == Verb::define && step.uses.size() > 1 &&
        derives_from(written, use, Trait::named_tuple))
      use = {library("typing.NamedTuple")};
  }
}

void typed_dict_only_as_first_base(const Program& written, std::size_t /*index*/, Step& step) {
  const auto is_typed_dict = [&](const Use& use) {
    return derives_from(written, use, Trait::typed_dict);
  };
  if (step.uses.size() > 1 && !is_typed_dict(step.uses[0])) lose_bases(step, is_typed_dict);
}

void alias_hides_a_repeat(const Program& written, std::size_t /*index*/, Step& step) {
  const std::vector<Use> bases = step.uses;
  lose_bases(step, [&](const Use& use) {
    return is_alias(written, use) &&
           std::ranges::count(bases, written.steps[use.step()].uses[0]) != 0;
  });
}

void aliased_metaclass_is_unknown(const Program& written, std::size_t /*index*/, Step& step) {
  if (step.metaclass && is_alias(written, *step.metaclass)) step.metaclass.reset();
}

void nested_class_loses_slots(const Program& /*written*/, std::size_t /*index*/, Step& step) {
  if (step.nested) step.slots = Slots::none;
}

void nested_class_hides_global(const Program& written, std::size_t index, Step& step) {
  confuse_names(written, index, step, [](const Use& /*use*/, const Step& meant, const Step& other) {
    return other.nested && other.module == meant.module;
  });
}

void first_definition_wins(const Program& written, std::size_t index, Step& step) {
  confuse_names(written, index, step, [](const Use& /*use*/, const Step& meant, const Step& other) {
    return &other < &meant && other.module == meant.module && !other.nested && !meant.nested;
  });
}

void module_prefix_is_ignored(const Program& written, std::size_t index, Step& step) {
  confuse_names(written, index, step, [](const Use& use, const Step& meant, const Step& other) {
    return other.module != meant.module &&
           (use.route == Route::qualified || use.route == Route::module_renamed);
  });
}

void renamed_module_is_unknown(const Program& written, std::size_t /*index*/, Step& step) {
  lose_bases(step, [&](const Use& use) {
    return is_imported(written, step, use) && use.route == Route::module_renamed;
  });
}

void star_import_is_deferred(const Program& written, std::size_t /*index*/, Step& step) {
  defer_bases(step, [&](const Use& use) {
    return is_imported(written, step, use) && use.route == Route::star;
  });
}

void import_cycle_loses_bases(const Program& written, std::size_t /*index*/, Step& step) {
  if (step.module == 2 && traits_of(written).has(Trait::import_cycle))
    lose_bases(step, [&](const Use& use) { return is_imported(written, step, use); });
}

void imported_metaclass_is_unknown(const Program& written, std::size_t /*index*/, Step& step) {
  if (step.metaclass && is_imported(written, step, *step.metaclass)) step.metaclass.reset();
}

void forward_base_is_deferred(const Program& /*written*/, std::size_t index, Step& step) {
  defer_bases(step, [&](const Use& use) { return use.is_step() && use.step() > index; });
}

void forward_generic_is_unknown(const Program& /*written*/, std::size_t index, Step& step) {
  lose_bases(step, [&](const Use& use) {
    return use.is_step() && use.step() > index && use.argument != TypeArgument::none;
  });
}

void super_needs_the_name_self(const Program& /*written*/, std::size_t /*index*/, Step& step) {
  for (MethodDecl& method : step.methods) {
    if (method.form == Form::odd_chain) method.form = Form::plain;
  }
}

// Subjects.

using Predictor = std::function<Prediction(const Program&, Version, SelfChecks::Tally*)>;

template <typename Faulty>
Prediction on(const Program& program, Version version, SelfChecks::Tally* orders) {
  Faulty runtime(version);
  return predict(program, runtime, orders);
}

Predictor after(Misreading misread) {
  return [misread](const Program& written, Version version, SelfChecks::Tally* orders) {
    Program read = written;
    for (std::size_t index = 0; index < read.steps.size(); ++index)
      misread(written, index, read.steps[index]);
    return predict(read, version, orders);
  };
}

/// Puts the controls to the subject, as a real run does, since they might leave its fault out.
Fault with_controls(Fault fault) {
  fault.features.name = fault.name;
  run_controls(fault.features, [&](std::span<const Case> cases, std::span<Answer> answers) {
    for (std::size_t at = 0; at < cases.size(); ++at) fault.answer(cases[at], answers[at]);
    return true;
  });
  return fault;
}

/// Its view reaches the laws only as complaints about the lines of the files.
Fault checker(std::string_view name, Predictor predictor) {
  Fault fault{.name = std::string("checker/").append(name), .answer = {}, .features = {}};
  prepare_for_checker(fault.features, std::nullopt);
  fault.answer = [predictor = std::move(predictor), version = fault.features.python](
                     const Case& asked, Answer& answer) {
    const auto& program = std::get<Program>(asked);
    CheckerFiles files(program, 0);
    for (const Complaint& complaint : files.right_complaints(predictor(program, version, nullptr)))
      files.hear(complaint);
    answer.steps = files.results();
  };
  return with_controls(std::move(fault));
}

Fault runtime(std::string_view name, Predictor predictor) {
  Fault fault{.name = std::string("runtime/").append(name), .answer = {}, .features = {}};
  prepare_for_runtime(fault.features, Version{});
  fault.answer = [predictor = std::move(predictor)](const Case& asked, Answer& answer) {
    for (PredictedStep& step :
         predictor(std::get<Program>(asked), Version{}, &answer.self_checks.orders))
      answer.steps.push_back(std::move(step.result));
  };
  return with_controls(std::move(fault));
}

}  // namespace

Fault sound_checker() { return checker("sound", on<Runtime>); }

Fault sound_runtime() { return runtime("sound", on<Runtime>); }

const std::vector<Fault>& program_faults() {
  static const std::vector<Fault> all{
      checker("inherited-storage-is-ignored", on<LenientAboutBases<storage_is_inherited>>),
      checker("slots-fit-any-builtin", on<LenientAboutBases<slots_meet_a_builtin>>),
      checker("exceptions-share-one-layout", on<LenientAboutBases<all_are_exceptions>>),
      checker("only-first-base-can-be-final", on<LenientAboutBases<final_base_is_not_first>>),
      checker("empty-slots-take-room", after(empty_slots_take_room)),
      checker("weakref-slot-takes-room", after(weakref_slot_takes_room)),
      checker("object-is-dropped", after(object_is_dropped)),
      checker("merges-without-generic", on<MergedWithout<kGeneric>>),
      checker("merges-without-abc", on<MergedWithout<kAbc>>),
      checker("each-base-is-resolved-alone", on<EachBaseResolvedAlone>),
      checker("subscript-hides-a-repeat", after(subscript_hides_a_repeat)),
      checker("implied-generic-comes-first", after(implied_generic_comes_first)),
      checker("subclass-of-protocol-is-one", after(subclass_of_protocol_is_one)),
      checker("protocol-has-no-metaclass", on<ProtocolHasNoMetaclass>),
      checker("renamed-protocol-is-unknown", after(renamed_protocol_is_unknown)),
      checker("abstract-methods-of-first-base", on<WrongAbstractMethods<keep_those_of_first_base>>),
      checker("mixin-implements-nothing", on<WrongAbstractMethods<add_those_that_a_mixin_defines>>),
      checker("only-enum-has-members", after(only_enum_has_members)),
      checker("named-tuple-is-no-tuple", after(named_tuple_is_no_tuple)),
      checker("named-tuple-rule-is-inherited", after(named_tuple_rule_is_inherited)),
      checker("typed-dict-only-as-first-base", after(typed_dict_only_as_first_base)),
      checker("first-metaclass-stays", on<FirstMetaclassStays>),
      checker("alias-hides-a-repeat", after(alias_hides_a_repeat)),
      checker("aliased-metaclass-is-unknown", after(aliased_metaclass_is_unknown)),
      checker("nested-class-loses-slots", after(nested_class_loses_slots)),
      checker("nested-class-hides-global", after(nested_class_hides_global)),
      checker("first-definition-wins", after(first_definition_wins)),
      checker("module-prefix-is-ignored", after(module_prefix_is_ignored)),
      checker("renamed-module-is-unknown", after(renamed_module_is_unknown)),
      checker("star-import-is-deferred", after(star_import_is_deferred)),
      checker("import-cycle-loses-bases", after(import_cycle_loses_bases)),
      checker("imported-metaclass-is-unknown", after(imported_metaclass_is_unknown)),
      checker("forward-base-is-deferred", after(forward_base_is_deferred)),
      checker("forward-generic-is-unknown", after(forward_generic_is_unknown)),
      checker("init-along-best-bases", on<InitAlongBestBases>),
      checker("generic-hides-later-init", on<GenericHidesLaterInit>),
      runtime("typing-alias-is-its-origin", after(typing_alias_is_its_origin)),
      runtime("order-has-each-name-once", on<OrderHasEachNameOnce>),
      runtime("first-metaclass-stays", on<FirstMetaclassStays>),
      runtime("protocol-loses-its-init", after(protocol_loses_its_init)),
      runtime("operators-come-from-first-base", on<OperatorsComeFromFirstBase>),
      runtime("inherited-set-is-ignored", on<InheritedSetIsIgnored>),
      runtime("super-follows-own-order", on<SuperFollowsOwnOrder<Kind::instance>>),
      runtime("class-method-super-follows-own-order", on<SuperFollowsOwnOrder<Kind::klass>>),
      runtime("super-needs-the-name-self", after(super_needs_the_name_self)),
  };
  return all;
}

}  // namespace c3::planted
