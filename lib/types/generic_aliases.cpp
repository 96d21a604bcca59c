// Subscription: which values allow it, and the aliases that it makes.
#include <array>

#include "generics.hpp"
#include "library_support.hpp"

namespace c3::types {
namespace {

using Form = Alias::Form;

/// The items between the brackets, which a hook gets as its second argument: alone if there is one,
/// and otherwise as a tuple.
Values subscript_items(const Arguments& arguments) {
  const auto* const several = as<Tuple>(argument(arguments, 1));
  return several != nullptr ? Values(several->items) : arguments.positional.subspan(1, 1);
}

void check_count(const Class* origin, std::size_t given, std::size_t expected) {
  if (expected == 0) refuse(Refusal::generic, origin->name + " is not a generic class");
  if (given == expected) return;
  refuse(Refusal::generic, std::string("Too ") + (given > expected ? "many" : "few") +
                               " arguments for " + origin->name + "; actual " +
                               std::to_string(given) + ", expected " + std::to_string(expected));
}

/// Whether the first `__class_getitem__` in the order of `target` is that of a built-in container.
bool subscripts_as_container(Runtime& runtime, const Class* target) {
  constexpr std::array<std::string_view, 5> kContainers{"list", "dict", "tuple", "set",
                                                        "frozenset"};
  const Symbol hook = runtime.special().class_getitem;
  for (const Class* member : target->mro) {
    if (member->builtin && contains(kContainers, member->name)) return true;
    if (member->attributes.find(hook) != nullptr) return false;
  }
  return false;
}

}  // namespace

Value Generics::type_variable(std::string_view name) {
  if (variable_type_ == nullptr) {
    variable_type_ = make_class(runtime_, "TypeVar", {}, nullptr,
                                [](Body& body) { body.placeholders("__mro_entries__"); });
  }
  Value variable = runtime_.call(variable_type_, Arguments{});
  variable->attributes.set(runtime_.symbol("__name__"), runtime_.string(name));
  return variable;
}

Alias* Generics::as_alias(Value value) const {
  return value->type == plain_alias_type_ ? static_cast<Alias*>(value) : as_typing_alias(value);
}

Alias* Generics::as_typing_alias(Value value) const {
  return value->type == typing_alias_type_ ? static_cast<Alias*>(value) : nullptr;
}

Class* Generics::alias_type(Form form) {
  Class*& type = form == Form::plain ? plain_alias_type_ : typing_alias_type_;
  if (type != nullptr) return type;
  const auto receiver = [this](const Arguments& arguments) {
    Alias* const self = as_alias(argument(arguments, 0));
    if (self == nullptr) raise_type_error("expected a generic alias as the first argument");
    return self;
  };
  const char* const name = form == Form::plain ? "GenericAlias" : "_GenericAlias";
  type = make_class(runtime_, name, {}, nullptr, [&](Body& body) {
    body.define("__mro_entries__", [this, receiver](Runtime& runtime, const Arguments& arguments) {
      return runtime.tuple(mro_entries(receiver(arguments), argument(arguments, 1)));
    });
    body.define("__getitem__", [this, receiver](Runtime&, const Arguments& arguments) {
      return subscript_alias(receiver(arguments), subscript_items(arguments));
    });
    body.define("__call__", [receiver](Runtime& runtime, const Arguments& arguments) {
      const Alias* const self = receiver(arguments);
      if (self->form != Form::plain && self->origin->builtin)
        raise_type_error("Type " + self->origin->name + " cannot be instantiated through typing");
      return runtime.call(self->origin, {arguments.positional.subspan(1), arguments.keywords});
    });
    // An alias passes on to its origin the names that are not special.
    body.define("__getattr__", [receiver](Runtime& runtime, const Arguments& arguments) {
      const auto* const wanted = as<String>(argument(arguments, 1));
      if (wanted != nullptr && wanted->text == "__isabstractmethod__")
        throw Error(kAttributeError, wanted->text);
      if (wanted == nullptr || wanted->text.starts_with("__"))
        leave_out("a special attribute of a generic alias");
      return runtime.get(receiver(arguments)->origin, runtime.symbol(wanted->text));
    });
    // as_alias relies on this: every instance of the type is an Alias.
    body.placeholders("__new__");
  });
  return type;
}

Alias* Generics::new_alias(Form form, Class* origin, Values arguments) {
  Alias& made = aliases_.emplace_front();
  made.type = alias_type(form);
  made.form = form;
  made.origin = origin;
  made.arguments.assign(arguments.begin(), arguments.end());
  for (Value item : arguments) {
    if (item->kind == Kind::tuple) leave_out("a tuple as a type argument");
    collect_variables(item, made.parameters);
    // In 3.9, `list[Box]` takes over the variables of a generic class Box.
    if (form != Form::plain || item->kind != Kind::klass || at_least(runtime_, 10)) continue;
    if (const auto* own = as<Tuple>(optional_attribute(runtime_, item, "__parameters__"))) {
      for (Value variable : own->items) collect_variables(variable, made.parameters);
    }
  }
  return &made;
}

Alias* Generics::alias(Form form, Class* origin, Values arguments) {
  Alias*& shared = shared_aliases_[{form, origin, {arguments.begin(), arguments.end()}}];
  if (shared == nullptr) shared = new_alias(form, origin, arguments);
  return shared;
}

Value Generics::bare_alias(Class* origin, int arity) {
  Alias* const made = alias(Form::bare, origin, {});
  made->arity = arity;
  return made;
}

void Generics::collect_variables(Value value, std::vector<Value>& found) const {
  if (is_variable(value) && !contains(found, value)) found.push_back(value);
  if (const Alias* const nested = as_alias(value)) {
    for (Value variable : nested->parameters) {
      if (!contains(found, variable)) found.push_back(variable);
    }
  }
}

void Generics::check_type_arguments(Values arguments) const {
  for (Value item : arguments) {
    const Alias* const nested = as_typing_alias(item);
    if (is_generic_or_protocol(nested != nullptr ? nested->origin : item))
      refuse(Refusal::generic, "Generic and Protocol are not valid as type arguments");
    if (item->kind == Kind::integer && !at_least(runtime_, 11))
      refuse(Refusal::generic, "Parameters to generic types must be types.");
  }
}

Value Generics::plain_class_getitem() {
  return runtime_.function(
      [this](Runtime&, const Arguments& arguments) {
        return alias(Form::plain, class_argument(arguments, 0), subscript_items(arguments));
      },
      Binding::classmethod);
}

Value Generics::generic_class_getitem() {
  return runtime_.function(
      [this](Runtime&, const Arguments& arguments) {
        return subscript_generic(class_argument(arguments, 0), subscript_items(arguments));
      },
      Binding::classmethod);
}

Value Generics::subscript(Value target, Values arguments) {
  const std::array key{arguments.size() == 1 ? arguments[0] : runtime_.tuple(arguments)};
  // The type's `__getitem__` comes first even for a class, which is why no enum can be generic.
  if (const Symbol hook = runtime_.symbol("__getitem__"); runtime_.lookup(target->type, hook))
    return runtime_.call_special(target, hook, {key});
  auto* const owner = as<Class>(target);
  if (owner == nullptr)
    refuse(Refusal::generic, quoted(target->type->name) + " object is not subscriptable");
  if (owner == runtime_.type() || subscripts_as_container(runtime_, owner)) {
    if (at_least(runtime_, 9)) return alias(Form::plain, owner, arguments);
  } else if (at_least(runtime_, 7)) {
    if (Value hook = optional_attribute(runtime_, owner, "__class_getitem__"))
      return runtime_.call(hook, {key});
  }
  refuse(Refusal::generic, "type " + quoted(owner->name) + " is not subscriptable");
}

Value Generics::subscript_generic(Class* target, Values arguments) {
  if (!at_least(runtime_, 10)) check_type_arguments(arguments);
  if (!is_generic_or_protocol(target)) {
    const auto* const parameters =
        as<Tuple>(runtime_.get(target, runtime_.symbol("__parameters__")));
    if (parameters == nullptr) leave_out("a __parameters__ that is no tuple");
    check_count(target, arguments.size(), parameters->items.size());
    return alias(Form::user, target, arguments);
  }
  const std::string subject = "Parameters to " + target->name + "[...] ";
  if (arguments.empty()) refuse(Refusal::generic, subject + "cannot be empty");
  for (Value item : arguments) {
    if (!is_variable(item)) refuse(Refusal::generic, subject + "must all be type variables");
    if (std::ranges::count(arguments, item) > 1)
      refuse(Refusal::generic, subject + "must all be unique");
  }
  return alias(Form::user, target, arguments);
}

Value Generics::subscript_alias(Alias* target, Values arguments) {
  if (target->form == Form::bare) {
    if (target->origin->name == "Callable" && arguments.size() == 2)
      leave_out("Callable with arguments");
    check_type_arguments(arguments);
    if (target->arity != Alias::kAnyCount)
      check_count(target->origin, arguments.size(), static_cast<std::size_t>(target->arity));
    return alias(Form::named, target->origin, arguments);
  }
  if (at_least(runtime_, 11) || (target->form != Form::plain && !at_least(runtime_, 10)))
    check_type_arguments(arguments);
  check_count(target->origin, arguments.size(), target->parameters.size());
  return substitute(target, arguments);
}

/// Replaces the parameters of `target` by `arguments`, rebuilding nested aliases innermost first.
Value Generics::substitute(Alias* target, Values arguments) {
  std::map<Value, Value> replacements;
  for (std::size_t index = 0; index < arguments.size(); ++index)
    replacements[target->parameters[index]] = arguments[index];
  for (std::vector<Alias*> pending{target}; !pending.empty();) {
    Alias* const current = pending.back();
    if (is_generic_or_protocol(current->origin))
      refuse(Refusal::generic, "Cannot subscript already-subscripted " + current->origin->name);
    std::vector<Value> rebuilt = current->arguments;
    for (Value& item : rebuilt) {
      if (const auto known = replacements.find(item); known != replacements.end()) {
        item = known->second;
      } else if (Alias* nested = as_alias(item); nested != nullptr && !nested->parameters.empty()) {
        pending.push_back(nested);
      } else if (current->form == Form::plain && item->kind == Kind::klass &&
                 !at_least(runtime_, 10) &&
                 is_true(runtime_, optional_attribute(runtime_, item, "__parameters__"))) {
        leave_out("substitution into a generic class that has no arguments");
      }
    }
    if (pending.back() != current) continue;
    replacements[current] = alias(current->form, current->origin, rebuilt);
    pending.pop_back();
  }
  return replacements[target];
}

}  // namespace c3::types
