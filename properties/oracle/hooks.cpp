#include "properties/oracle/hooks.hpp"

#include <algorithm>
#include <cctype>

namespace c3::check {
namespace {

using namespace types;

constexpr int kNumber = 42;

bool is_attribute_name(std::string_view name) {
  return std::ranges::find(kAttributeNames, name) != kAttributeNames.end();
}

Arguments without_self(const Arguments& arguments) {
  return {arguments.positional.subspan(1), arguments.keywords};
}

/// The arguments that `drop` passes on: those that a metaclass needs, and no keywords.
Arguments essential(const Class* receiver, Values arguments) {
  return {receiver->is_metaclass ? arguments : Values()};
}

void note_receiver(const Class* receiver, CasesMet& met) {
  (receiver->is_metaclass ? met.metaclass : met.plain_class) = true;
}

void append_item(std::string& list, std::string_view item) {
  list.append(list.empty() ? "" : ", ").append(item);
}

}  // namespace

bool is_access_hook(std::string_view key) {
  return key == "__getattribute__" || key == "__setattr__" || key == "__delattr__";
}

std::vector<std::string_view> slot_names(std::string_view behaviour) {
  if (behaviour == "x") return {"x"};
  if (behaviour == "both") return {"y", "x"};
  if (behaviour == "dict") return {"__dict__"};
  if (behaviour == "weakref") return {"__weakref__"};
  return {};
}

// NOLINTNEXTLINE(misc-no-recursion): the tuples of a scenario nest at most twice.
std::string Hooks::show(Value value) const {
  std::string items;
  switch (value->kind) {
    case Kind::none:
      return "None";
    case Kind::integer:
      return std::to_string(as<Integer>(value)->value);
    case Kind::string:
      return as<String>(value)->text;
    case Kind::klass:
      return as<Class>(value)->name;
    case Kind::tuple:
      for (Value item : as<Tuple>(value)->items) append_item(items, show(item));
      return "(" + items + ")";
    case Kind::dict:
      for (const std::string_view name : kAttributeNames) {
        if (value->attributes.find(runtime_.symbol(name)) != nullptr) append_item(items, name);
      }
      return "{" + items + "}";
    default:
      return "<" + value->type->name + ">";
  }
}

std::string Hooks::describe(const std::string& label, const Arguments& arguments) const {
  std::string items;
  for (Value value : arguments.positional) append_item(items, show(value));
  for (const auto& [name, value] : arguments.keywords)
    append_item(items, runtime_.name_of(name) + "=" + show(value));
  return label + "(" + items + ")";
}

Value Hooks::use(Value value, CasesMet& met) {
  const auto* const plain = as<Function>(value);
  if (plain == nullptr && value->kind != Kind::method) {
    met.value = true;
    return value;
  }
  const bool unbound = plain != nullptr && plain->binding == Binding::method;
  (unbound && runtime_.is_python2() ? met.unbound_method : met.function) = true;
  return runtime_.call(value, Arguments{});
}

Value Hooks::member(const std::string& class_name, const Owner& owner, const Attribute& member) {
  const MemberKind& kind = member_kind(member.key);
  if (kind.role == MemberRole::slots) return slots(member.value);
  Site site{class_name + "." + member.key, member.key, member.value, owner};
  if (is_descriptor(member)) return descriptor(site);
  if (kind.role == MemberRole::attribute) return attribute(site);
  return runtime_.function(
      [this, site = std::move(site)](Runtime&, const Arguments& arguments) {
        return run_hook(site, arguments);
      },
      kind.needs_classmethod ? Binding::classmethod : Binding::method);
}

Value Hooks::next_definition(const Site& site, Value target) {
  auto* const owner = as<Class>(*site.owner.value);
  if (owner == nullptr) throw Error("NameError", site.label + " ran before its class was bound");
  return runtime_.get_super(owner, target, runtime_.symbol(site.key));
}

/// Whether a hook can pass its call on through `super(Owner, self)`. Old-style classes have no
/// `super`. If `self` is a subclass of Owner as well as an instance of it, `super` treats it as a
/// class and gives an unbound method, so the hook stops there too.
bool Hooks::can_forward(const Site& site, Value self) {
  if (site.is_classic()) return false;
  const bool derives = self->kind == Kind::klass &&
                       runtime_.is_subclass(as<Class>(self), as<Class>(*site.owner.value));
  site.met().own_subclass |= derives;
  return !derives;
}

Value Hooks::run_hook(const Site& site, const Arguments& arguments) {
  if (arguments.positional.empty())
    throw Error("TypeError", site.label + "() missing 1 required positional argument");
  if (site.key == "__getattr__") return run_getattr(site, arguments);
  if (is_access_hook(site.key)) return run_access_hook(site, arguments);
  log([&] { return describe(site.label, arguments); });
  Value self = arguments.positional[0];
  if (site.key == "mro") return custom_order(site.behaviour, self);
  if (site.behaviour == "raise") throw Error("ValueError", site.label);
  if (site.behaviour == "number") return runtime_.integer(kNumber);
  if (site.key == "__new__") return run_new(site, arguments);
  if (site.behaviour == "fill") {
    Value prepared = runtime_.dict();
    prepared->attributes.set(runtime_.symbol("y"), runtime_.string(site.label));
    return prepared;
  }
  if ((site.key == "__init__" || site.key == "__call__") && !can_forward(site, self))
    return runtime_.none();
  Arguments passed = without_self(arguments);
  if (site.key == "__init__") note_receiver(self->type, site.met());
  if (site.behaviour == "drop")
    passed = site.key == "__init__" ? essential(self->type, passed.positional) : Arguments{};
  return runtime_.call(next_definition(site, self), passed);
}

Value Hooks::run_new(const Site& site, const Arguments& arguments) {
  auto* const target = as<Class>(arguments.positional[0]);
  if (target == nullptr) throw Error("TypeError", site.label + " needs a class");
  note_receiver(target, site.met());
  if (site.behaviour == "latest" && latest != nullptr) return latest;
  const bool legs = site.behaviour == "legs" && target->is_metaclass;
  if (legs) {
    for (Value base : as<Tuple>(arguments.positional[2])->items) {
      if (base != runtime_.object() && base->type == runtime_.type()) return base;
    }
  }
  Value next = site.behaviour == "direct"
                   ? runtime_.get(target->is_metaclass ? runtime_.type() : runtime_.object(),
                                  runtime_.symbol(site.key))
                   : next_definition(site, target);
  Value created = runtime_.call(
      next, site.behaviour == "forward"
                ? arguments
                : Arguments{arguments.positional.first(target->is_metaclass ? 4 : 1)});
  if (legs && created->kind == Kind::klass && !as<Class>(created)->builtin) {
    runtime_.set(created, runtime_.symbol("leg"),
                 runtime_.integer(as<Class>(created)->name.starts_with("Animal") ? 4 : 0));
  }
  return created;
}

// Each Python implementation looks up different special names of its own accord. To keep those out
// of the trace, any name but a scenario's attributes raises AttributeError and is not logged.
Value Hooks::run_getattr(const Site& site, const Arguments& arguments) {
  const std::string name = show(arguments.positional.back());
  if (is_attribute_name(name)) log([&] { return describe(site.label, arguments); });
  if (!is_attribute_name(name) || site.behaviour == "raise") throw Error("AttributeError", name);
  return runtime_.string(site.label);
}

// As with `__getattr__`, only a scenario's attributes are logged. Other names are passed on.
Value Hooks::run_access_hook(const Site& site, const Arguments& arguments) {
  const std::string name = show(arguments.positional[1]);
  if (is_attribute_name(name)) {
    log([&] { return describe(site.label, arguments); });
    if (site.behaviour == "raise") throw Error("AttributeError", name);
    if (site.behaviour == "value") return runtime_.string(site.label);
    if (site.behaviour == "drop") return runtime_.none();
  }
  Value self = arguments.positional[0];
  if (can_forward(site, self))
    return runtime_.call(next_definition(site, self), without_self(arguments));
  return runtime_.call(runtime_.get(runtime_.type(), runtime_.symbol(site.key)), arguments);
}

Value Hooks::run_chain(const Site& site, const Arguments& arguments) {
  log([&] { return describe(site.label, arguments); });
  chain_visits.push_back(*site.owner.value);
  site.met().no_self |= arguments.positional.empty();
  if (arguments.positional.empty() || site.is_classic()) return runtime_.string(site.label);
  return use(next_definition(site, arguments.positional[0]), site.met());
}

Value Hooks::run_implicit_super(const Site& site, const Arguments& arguments) {
  site.met().no_self |= arguments.positional.empty();
  // The parameter defaults to None, so that the method can be called on its class.
  Value self = arguments.positional.empty() ? runtime_.none() : arguments.positional[0];
  log([&] { return describe(site.label, {{&self, 1}}); });
  chain_visits.push_back(*site.owner.value);
  if (self == runtime_.none()) return runtime_.string(site.label);
  return use(runtime_.get_implicit_super(site.owner.class_cell, arguments.positional,
                                         runtime_.symbol(site.key)),
             site.met());
}

Value Hooks::slots(const std::string& behaviour) {
  if (behaviour == "number") return runtime_.integer(kNumber);
  if (behaviour == "y") return runtime_.string("y");
  std::vector<Value> names;
  for (const std::string_view name : slot_names(behaviour)) names.push_back(runtime_.string(name));
  return runtime_.tuple(names);
}

Value Hooks::custom_order(const std::string& behaviour, Value target) {
  std::vector<Value> order =
      as<Tuple>(runtime_.call(runtime_.get(runtime_.type(), runtime_.symbol("mro")), {target}))
          ->items;
  const auto own_end =
      std::ranges::find_if(order, [](Value member) { return as<Class>(member)->builtin; });
  if (behaviour == "repeat") {
    order.push_back(runtime_.object());
  } else if (behaviour == "number") {
    order.push_back(runtime_.integer(kNumber));
  } else if (behaviour == "extra") {
    const auto* const stranger = as<Class>(latest);
    if (stranger != nullptr && !stranger->classic && std::ranges::count(order, latest) == 0) {
      order.insert(order.begin() + 1, latest);
      added_a_non_base = true;
    }
  } else if (own_end - order.begin() > 1) {
    if (behaviour == "reverse") std::reverse(order.begin() + 1, own_end);
    if (behaviour == "second") std::swap(order[0], order[1]);
    if (behaviour == "omit") order.erase(order.begin() + 1);
  }
  return runtime_.tuple(order);
}

Value Hooks::attribute(const Site& site) {
  if (site.behaviour == "value") return runtime_.string(site.label);
  if (site.behaviour == "chain") {
    return runtime_.function(
        [this, site](Runtime&, const Arguments& arguments) { return run_chain(site, arguments); });
  }
  if (uses_implicit_super({site.key, site.behaviour})) {
    return runtime_.function([this, site](Runtime&, const Arguments& arguments) {
      return run_implicit_super(site, arguments);
    });
  }
  Binding binding = Binding::method;
  if (site.behaviour == "classmethod") binding = Binding::classmethod;
  if (site.behaviour == "staticmethod") binding = Binding::staticmethod;
  return runtime_.function(
      [this, label = site.label](Runtime&, const Arguments& arguments) {
        return runtime_.string(describe(label, arguments));
      },
      binding);
}

Value Hooks::descriptor(const Site& site) {
  Value made = runtime_.call(helper_class(site.behaviour), Arguments{});
  made->attributes.set(runtime_.symbol("label"), runtime_.string(site.label));
  return made;
}

Value Hooks::helper_class(const std::string& behaviour) {
  Value& made = helper_classes_[behaviour];
  if (made != nullptr) return made;
  const auto body = [&](Namespace& members) {
    const auto define = [&](const std::string& hook, const char* raises = nullptr) {
      members.set(
          runtime_.symbol(hook),
          runtime_.function([this, hook, raises](Runtime&, const Arguments& arguments) {
            Value self = arguments.positional[0];
            Value label = self->attributes.find(runtime_.symbol("label"));
            log([&] { return describe(show(label) + "." + hook, without_self(arguments)); });
            if (raises != nullptr) throw Error(raises, show(label));
            return hook == "__mro_entries__" ? self->attributes.find(runtime_.symbol("entries"))
                                             : label;
          }));
    };
    if (behaviour == "alias") return define("__mro_entries__");
    define("__set_name__", behaviour == "unnameable" ? "ValueError" : nullptr);
    if (behaviour != "setter" && behaviour != "unnameable")
      define("__get__", behaviour == "failing" ? "AttributeError" : nullptr);
    if (behaviour == "data" || behaviour == "setter") define("__set__");
    if (behaviour == "deleter") define("__delete__");
  };
  const std::string name = "_" + behaviour;
  made = runtime_.Runtime::define_class({.name = name, .bases = {runtime_.object()}, .body = body});
  return made;
}

Value Hooks::function_metaclass(const std::string& name, const std::string& behaviour) {
  return runtime_.function([this, name, behaviour](Runtime&, const Arguments& arguments) {
    log([&] { return describe(name, arguments); });
    return behaviour == "build" ? runtime_.call(runtime_.type(), Arguments{arguments.positional})
                                : runtime_.integer(kNumber);
  });
}

Value Hooks::alias(const std::string& name, std::vector<Value> entries) {
  Value made = runtime_.call(helper_class("alias"), Arguments{});
  made->attributes.set(runtime_.symbol("label"), runtime_.string(name));
  made->attributes.set(runtime_.symbol("entries"), runtime_.tuple(entries));
  return made;
}

}  // namespace c3::check
