// Faults in class creation, instance creation and attributes. Each overrides one rule of the model.
#include "c3/types/runtime.hpp"
#include "properties/oracle/execution.hpp"
#include "tests/planted/faults.hpp"

namespace c3::planted {
namespace {

using namespace types;

struct NoMetaclassScan : Runtime {
  Class* most_derived_metaclass(Class* candidate, Values /*bases*/) override { return candidate; }
};

struct MetaclassScanInAnyOrder : Runtime {
  Class* most_derived_metaclass(Class* candidate, Values bases) override {
    for (Value base : bases) {
      if (is_subclass(base->type, candidate)) candidate = base->type;
    }
    return Runtime::most_derived_metaclass(candidate, bases);
  }
};

struct MroEntriesComeLast : Runtime {
  std::vector<Value> resolve_mro_entries(Values bases) override {
    std::vector<Value> sorted(bases.begin(), bases.end());
    std::ranges::stable_partition(sorted, [](Value base) { return base->kind == Kind::klass; });
    return Runtime::resolve_mro_entries(sorted);
  }
};

struct NoPrepare : Runtime {
  Value prepare_namespace(Value /*metaclass*/, const Arguments& /*arguments*/) override {
    return dict();
  }
};

struct PrepareWithoutKeywords : Runtime {
  Value prepare_namespace(Value metaclass, const Arguments& arguments) override {
    return Runtime::prepare_namespace(metaclass, {arguments.positional});
  }
};

struct NoHandoverToWinner : Runtime {
  Value new_class(Class* metaclass, const Arguments& arguments) override {
    const std::vector<Value>& bases = as<Tuple>(arguments.positional[1])->items;
    const bool all_classes = std::ranges::all_of(bases, as<Class>);
    return Runtime::new_class(all_classes ? most_derived_metaclass(metaclass, bases) : metaclass,
                              arguments);
  }
};

struct InitSubclassFirst : Runtime {
  void call_set_name(Class* /*created*/) override {}
  void call_init_subclass(Class* created, std::span<const Entry> keywords) override {
    Runtime::call_init_subclass(created, keywords);
    Runtime::call_set_name(created);
  }
};

struct InitSubclassWithoutKeywords : Runtime {
  void call_init_subclass(Class* created, std::span<const Entry> /*keywords*/) override {
    Runtime::call_init_subclass(created, {});
  }
};

struct InitSubclassOfFirstBase : Runtime {
  void call_init_subclass(Class* created, std::span<const Entry> keywords) override {
    call(bind(lookup(created->bases[0], special().init_subclass), nullptr, created),
         {{}, keywords});
  }
};

struct CustomOrderIgnored : Runtime {
  void compute_order(Class* target) override { target->mro = default_order(target); }
};

struct InitOnAnyResult : Runtime {
  void initialize(Class* /*called*/, Value created, const Arguments& arguments) override {
    Runtime::initialize(created->type, created, arguments);
  }
};

struct InitOnExactTypeOnly : Runtime {
  void initialize(Class* called, Value created, const Arguments& arguments) override {
    if (created->type == called) Runtime::initialize(called, created, arguments);
  }
};

struct ExcessArgumentsAccepted : Runtime {
  void check_excess_arguments(Class* /*target*/, bool /*in_new*/) override {}
};

struct MetaclassCallBypassed : Runtime {
  Value lookup(Class* owner, Symbol name) override {
    return Runtime::lookup(name == special().call && owner->is_metaclass ? type() : owner, name);
  }
};

struct EveryDescriptorIsData : Runtime {
  bool is_data_descriptor(Value value) override {
    return !value->type->builtin || Runtime::is_data_descriptor(value);
  }
};

struct DeleteMakesNoDataDescriptor : Runtime {
  bool is_data_descriptor(Value value) override {
    return lookup(value->type, special().set) != nullptr;
  }
};

struct InstancesSeeMetaclass : Runtime {
  Value get(Value target, Symbol name) override {
    const bool only_there = target->kind == Kind::instance &&
                            lookup(target->type, name) == nullptr &&
                            lookup(target->type->type, name) != nullptr;
    return Runtime::get(only_there ? target->type : target, name);
  }
};

struct SubclassCachesStay : Runtime {
  void invalidate(Class* changed) override { changed->version = 0; }
};

struct SuperUsesTheNamedClass : Runtime {
  Value get_super(Class* after, Value target, Symbol name) override {
    if (target->kind != Kind::instance || !is_subclass(target->type, after))
      return Runtime::get_super(after, target, name);
    for (const Class* member : std::span(after->mro).subspan(after->mro[0] == after ? 1 : 2)) {
      if (Value found = member->attributes.find(name)) return bind(found, target, target->type);
    }
    return Runtime::get_super(after, after, name);
  }
};

struct RefusalIsNotUndone : Runtime {
  void set_bases(Class* target, Values bases) override {
    try {
      Runtime::set_bases(target, bases);
    } catch (const Error&) {
      target->mro = {target, object()};
      invalidate(target);
      throw;
    }
  }
};

struct LayoutsNeverConflict : Runtime {
  Class* best_base(Values bases) override {
    try {
      return Runtime::best_base(bases);
    } catch (const Error& error) {
      if (error.refusal() != Refusal::layout_conflict) throw;
      return as<Class>(bases.front());
    }
  }
};

struct SlotsKeepTheDict : Runtime {
  void lay_out(Class* created) override {
    Runtime::lay_out(created);
    created->layout.has_dict = true;
  }
};

struct SpecialMethodsAreAttributes : Runtime {
  Value call_special(Value target, Symbol name, const Arguments& arguments) override {
    Value own = target->kind == Kind::instance ? target->attributes.find(name) : nullptr;
    return own != nullptr ? call(own, arguments) : Runtime::call_special(target, name, arguments);
  }
};

struct GetattributeIgnored : Runtime {
  Value lookup(Class* owner, Symbol name) override {
    return name == special().getattribute ? nullptr : Runtime::lookup(owner, name);
  }
};

struct DeletionKeepsCaches : Runtime {
  void remove(Value target, Symbol name) override {
    if (target->kind != Kind::klass || target->type != type() || !target->attributes.erase(name))
      Runtime::remove(target, name);
  }
};

struct ImplicitSuperFollowsFirstBase : Runtime {
  Value get_implicit_super(const Cell* class_cell, Values parameters, Symbol name) override {
    Value self = parameters.front();
    Value found = lookup(class_cell->contents->bases.front(), name);
    if (self->kind != Kind::instance || self->type->custom_order)
      return Runtime::get_implicit_super(class_cell, parameters, name);
    return found != nullptr ? bind(found, self, self->type) : get_super(object(), self, name);
  }
};

struct ClassCellNotChecked : Runtime {
  void check_class_cell(const ClassStatement& /*statement*/, Class* /*result*/) override {}
};

struct NonBasesLeftOutOfOrder : Runtime {
  void compute_order(Class* target) override {
    Runtime::compute_order(target);
    if (target->is_metaclass) return;
    const std::vector<Class*> usual = default_order(target);
    std::erase_if(target->mro,
                  [&](Class* member) { return std::ranges::count(usual, member) == 0; });
  }
};

template <typename Faulty>
Fault fault(const char* name, std::size_t minimum) {
  check::Features features;
  features.scenarios = features.exact_errors = true;
  return {std::string("types/").append(name), minimum,
          [](const check::Case& asked, check::Answer& answer) {
            if (const auto* const hierarchy = std::get_if<check::HierarchyCase>(&asked))
              return answer_with(right_orders(*hierarchy), *hierarchy, answer);
            Faulty runtime;
            check::Execution execution = check::execute(std::get<check::Scenario>(asked), runtime);
            answer.trace = std::move(execution.trace);
            answer.self_checks = std::move(execution.checks);
          },
          features};
}

}  // namespace

// A minimum here counts class statements.
void add_type_faults(std::vector<Fault>& faults) {
  faults.insert(faults.end(),
                {
                    fault<NoMetaclassScan>("no-metaclass-scan", 2),
                    fault<MetaclassScanInAnyOrder>("metaclass-scan-in-any-order", 4),
                    fault<MroEntriesComeLast>("mro-entries-come-last", 1),
                    fault<NoPrepare>("no-prepare", 2),
                    fault<PrepareWithoutKeywords>("prepare-without-keywords", 2),
                    fault<NoHandoverToWinner>("no-handover-to-winner", 3),
                    fault<InitSubclassFirst>("init-subclass-before-set-name", 1),
                    fault<InitSubclassWithoutKeywords>("init-subclass-without-keywords", 1),
                    fault<InitSubclassOfFirstBase>("init-subclass-of-first-base", 2),
                    fault<CustomOrderIgnored>("custom-order-ignored", 2),
                    fault<InitOnAnyResult>("init-on-any-result", 1),
                    fault<InitOnExactTypeOnly>("init-on-exact-type-only", 2),
                    fault<ExcessArgumentsAccepted>("excess-arguments-accepted", 1),
                    fault<MetaclassCallBypassed>("metaclass-call-bypassed", 2),
                    fault<EveryDescriptorIsData>("every-descriptor-is-data", 1),
                    fault<DeleteMakesNoDataDescriptor>("delete-makes-no-data-descriptor", 1),
                    fault<InstancesSeeMetaclass>("instances-see-metaclass", 2),
                    fault<SubclassCachesStay>("subclass-caches-stay", 2),
                    fault<SuperUsesTheNamedClass>("super-uses-the-named-class", 3),
                    fault<RefusalIsNotUndone>("refusal-is-not-undone", 2),
                    fault<NonBasesLeftOutOfOrder>("non-bases-left-out-of-order", 3),
                    fault<LayoutsNeverConflict>("layouts-never-conflict", 2),
                    fault<SlotsKeepTheDict>("slots-keep-the-dict", 1),
                    fault<SpecialMethodsAreAttributes>("special-methods-are-attributes", 1),
                    fault<GetattributeIgnored>("getattribute-ignored", 1),
                    fault<DeletionKeepsCaches>("deletion-keeps-caches", 1),
                    fault<ImplicitSuperFollowsFirstBase>("implicit-super-follows-first-base", 3),
                    fault<ClassCellNotChecked>("class-cell-not-checked", 2),
                });
}

}  // namespace c3::planted
