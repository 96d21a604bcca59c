#include "properties/programs/prediction.hpp"

#include <algorithm>
#include <map>

#include "c3/types/library.hpp"
#include "properties/cases/python_names.hpp"
#include "properties/oracle/oracle.hpp"

namespace c3::check {
namespace {

using namespace types;

std::vector<std::string_view> slot_names(Slots slots) {
  std::vector<std::string_view> names;
  if (slots == Slots::field || slots == Slots::field_and_weakref) names.emplace_back("x");
  if (slots == Slots::weakref || slots == Slots::field_and_weakref)
    names.emplace_back("__weakref__");
  if (slots == Slots::dict) names.emplace_back("__dict__");
  return names;
}

/// Compares the model's orders with those that the oracle derives from the same bases.
class OrderCheck {
 public:
  void check(const Class* made, SelfChecks::Tally& tally) {
    // In a right order each class comes before its bases.
    for (auto member = made->mro.rbegin(); member != made->mro.rend(); ++member) {
      if (ids_.contains(*member)) continue;
      const std::optional<ClassList> bases = ids_of((*member)->bases);
      const ClassId id = ids_[*member] = oracle_.size();
      oracle_.declare(bases.value_or(ClassList()));
      const std::optional<ClassList> order = ids_of((*member)->mro);
      tally.exercised = true;
      if (!bases || !order || !std::ranges::equal(*order, oracle_.order(id)))
        tally.breach =
            "the order of " + (*member)->name + " is not the one that C3 gives its bases";
    }
  }

 private:
  [[nodiscard]] std::optional<ClassList> ids_of(std::span<Class* const> classes) const {
    ClassList ids;
    for (const Class* const member : classes) {
      if (!ids_.contains(member)) return std::nullopt;
      ids.push_back(ids_.at(member));
    }
    return ids;
  }

  Oracle oracle_;
  std::map<const Class*, ClassId> ids_;
};

class Predictor {
 public:
  Predictor(const Program& program, Runtime& runtime)
      : program_(program),
        runtime_(runtime),
        library_(runtime),
        names_(bound_names(program)),
        labels_(step_labels(program)),
        values_(program.steps.size()),
        prediction_(program.steps.size()) {}

  Prediction run(SelfChecks::Tally* orders) && {
    for (const std::size_t index : dependency_order(program_)) run_step(index);
    if (orders != nullptr) {
      OrderCheck check;
      for (Value value : values_) {
        if (const auto* const made = as<Class>(value)) check.check(made, *orders);
      }
    }
    return std::move(prediction_);
  }

 private:
  void run_step(std::size_t index) {
    const Step& step = program_.steps[index];
    auto& [result, refusal] = prediction_[index];
    bool has_operands = true;
    for_each_use(step, [&](const Use& use) {
      has_operands = has_operands && (!use.is_step() || values_[use.step()] != nullptr);
    });
    if (!has_operands) {
      result.message = "it uses a class that was not made";
      return;
    }
    try {
      if (step.is_question()) {
        ask(step);
      } else {
        values_[index] = step.verb == Verb::alias ? evaluate(step.uses[0]) : define(index);
      }
      result.kind = StepResult::Kind::ran;
    } catch (const Error& error) {
      // Where CPython's stack ends depends on much that the model does not have.
      result.kind =
          error.kind() == "RecursionError" ? StepResult::Kind::unknown : StepResult::Kind::raised;
      result.error = error.kind();
      result.message = error.what();
      refusal = error.refusal();
    } catch (const NotModelled& gap) {
      result.message = gap.what();
    }
    result.output = std::exchange(output_, {});
  }

  void print(std::string_view line) { output_.append(output_.empty() ? "" : ", ").append(line); }

  Value variable() {
    if (variable_ == nullptr) variable_ = library_.type_variable("T");
    return variable_;
  }

  Value evaluate(const Use& use) {
    const LibraryName* const entry = use.is_step() ? nullptr : &library_name(use.target);
    Value named =
        entry == nullptr ? values_[use.step()] : library_.find(entry->module, entry->name);
    if (use.argument == TypeArgument::none) return named;
    Value argument = use.argument == TypeArgument::variable ? variable()
                     : use.argument == TypeArgument::any    ? library_.find("typing", "Any")
                                                            : runtime_.builtin("int");
    const std::array arguments{argument, argument};
    return library_.subscript(
        named, Values(arguments).first(entry != nullptr && entry->parameters == 2 ? 2 : 1));
  }

  Class* evaluate_class(const Use& use) {
    auto* const named = as<Class>(evaluate(use));
    if (named == nullptr) throw NotModelled("it asks about something that is no class");
    return named;
  }

  Value define(std::size_t index) {
    const Step& step = program_.steps[index];
    if (step.type_parameter && runtime_.version() < Version{3, 12})
      throw NotModelled("type parameters need Python 3.12");
    ClassStatement statement{.name = names_[index]};
    for (const Use& use : step.uses) statement.bases.push_back(evaluate(use));
    if (step.type_parameter)
      statement.bases.push_back(library_.implied_generic_base(std::array{variable()}));
    if (step.metaclass) statement.metaclass = evaluate(*step.metaclass);
    statement.body = [&](Namespace& body) {
      if (step.slots != Slots::none) {
        std::vector<Value> names;
        for (const std::string_view name : slot_names(step.slots))
          names.push_back(runtime_.string(name));
        body.set(runtime_.symbol("__slots__"), runtime_.tuple(names));
      }
      if (step.constant) body.set(runtime_.symbol("ONE"), runtime_.integer(1));
      for (const MethodDecl& declared : step.methods)
        body.set(runtime_.symbol(declared.name), method(index, declared));
    };
    Value made = runtime_.define_class(statement);
    // Reading it from the class that holds it would give whatever that method returns.
    if (step.nested && runtime_.lookup(made->type, runtime_.symbol("__get__")) != nullptr)
      throw NotModelled("a nested class would be a descriptor");
    return made;
  }

  Value method(std::size_t owner, const MethodDecl& declared) {
    Value made = runtime_.function(
        [this, owner, &declared](Runtime& runtime, const Arguments& arguments) {
          if (arguments.positional.empty())
            throw Error("TypeError", "missing 1 required positional argument");
          // Its parameters and its effect would then decide whether a class can be made.
          if (!is_asking_)
            throw NotModelled("a class statement would call one of the program's methods");
          print(method_label(labels_[owner], declared.name));
          if (!declared.chains())
            return declared.name == "__len__" ? runtime.integer(0) : runtime.none();
          Value next = runtime.get_super(as<Class>(values_[owner]), arguments.positional[0],
                                         runtime.symbol(declared.name));
          return runtime.call(next, Arguments{arguments.positional.subspan(1)});
        },
        declared.form == Form::class_chain ? Binding::classmethod : Binding::method);
    return declared.form == Form::abstract ? library_.abstract(made) : made;
  }

  void ask(const Step& step) {
    struct Asking {
      bool& flag;
      ~Asking() { flag = false; }
    } const asking{is_asking_ = true};
    Class* const asked = evaluate_class(step.uses[0]);
    const Symbol name = runtime_.symbol(step.name);
    if (step.verb == Verb::metaclass) return print(asked->type->name);
    if (step.verb == Verb::order) {
      std::string line;
      for (const Class* const member : asked->mro)
        line.append(line.empty() ? "" : " ").append(member->name);
      return print(line);
    }
    if (step.verb == Verb::class_call) {
      runtime_.call(runtime_.get(asked, name), Arguments{});
      return;
    }
    if (asked->is_metaclass) throw NotModelled("it makes an instance of a metaclass");
    if (step.verb == Verb::create) {
      runtime_.call(asked, Arguments{});
      return;
    }
    Value instance = instance_of(asked);
    if (step.verb == Verb::super_call) {
      runtime_.call(runtime_.get_super(evaluate_class(step.uses[1]), instance, name), Arguments{});
    } else if (const SpecialMethod* const special = find_special_method(step.name)) {
      operate(*special, instance);
    } else {
      runtime_.call(runtime_.get(instance, name), Arguments{});
    }
  }

  /// For a question that is about something else than making the instance.
  Value instance_of(Class* asked) {
    try {
      return runtime_.call(asked, Arguments{});
    } catch (const Error&) {
      throw NotModelled("it calls a method of a class that has no instances");
    }
  }

  /// Does what `SpecialMethod::operation` says.
  void operate(const SpecialMethod& special, Value instance) {
    const std::array arguments{runtime_.integer(0)};
    if (special.trait != Trait::descriptor) {
      runtime_.call_special(instance, runtime_.symbol(special.name),
                            {Values(arguments).first(special.arguments)});
      return;
    }
    const Symbol name = runtime_.symbol("x");
    Value owner = runtime_.call(
        runtime_.define_class(
            {.name = "Owner", .body = [&](Namespace& body) { body.set(name, instance); }}),
        Arguments{});
    if (special.name == "__set__") return runtime_.set(owner, name, arguments[0]);
    runtime_.get(owner, name);
  }

  const Program& program_;
  Runtime& runtime_;
  Library library_;
  std::vector<std::string> names_;
  std::vector<std::string> labels_;
  std::vector<Value> values_;
  Prediction prediction_;
  Value variable_ = nullptr;
  bool is_asking_ = false;
  /// What the step in progress has printed.
  std::string output_;
};

}  // namespace

Prediction predict(const Program& program, Runtime& runtime, SelfChecks::Tally* orders) {
  return Predictor(program, runtime).run(orders);
}

Prediction predict(const Program& program, Version version, SelfChecks::Tally* orders) {
  Runtime runtime(version);
  return predict(program, runtime, orders);
}

std::string method_label(std::string_view class_label, std::string_view method) {
  return std::string(class_label).append(".").append(method);
}

bool agrees(const StepResult& given, const StepResult& predicted) {
  return given.kind == predicted.kind && given.output == predicted.output &&
         (given.error.empty() || given.error == predicted.error);
}

}  // namespace c3::check
