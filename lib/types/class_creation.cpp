// The class statement and `type.__new__`.
#include <algorithm>
#include <array>

#include "c3/types/runtime.hpp"
#include "messages.hpp"

namespace c3::types {
namespace {

bool is_classic_class(Value value) {
  return value->kind == Kind::klass && as<Class>(value)->classic;
}

/// The arguments of `type(name, bases, namespace)`.
struct ClassParts {
  explicit ClassParts(const Arguments& arguments) {
    const Values given = arguments.positional;
    if (given.size() != 3)
      raise_type_error("type.__new__() takes exactly 3 arguments (" + std::to_string(given.size()) +
                       " given)");
    if (given[0]->kind != Kind::string || given[1]->kind != Kind::tuple ||
        given[2]->kind != Kind::dict) {
      raise_type_error("type.__new__() arguments must be str, tuple and dict");
    }
    name = as<String>(given[0])->text;
    bases = as<Tuple>(given[1])->items;
    body = given[2];
  }

  std::string_view name;
  Values bases;
  Value body = nullptr;
};

}  // namespace

Value Runtime::define_class(const ClassStatement& statement) {
  if (is_python2()) return define_python2_class(statement);
  const std::vector<Value> bases = resolve_mro_entries(statement.bases);
  Value metaclass = statement.metaclass;
  if (metaclass == nullptr) metaclass = bases.empty() ? type_ : bases.front()->type;
  if (auto* const candidate = as<Class>(metaclass))
    metaclass = most_derived_metaclass(candidate, bases);

  std::array<Value, 3> parts{string(statement.name), tuple(bases), nullptr};
  parts[2] = prepare_namespace(metaclass, {Values(parts).first(2), statement.keywords});
  if (statement.body) statement.body(parts[2]->attributes);
  if (bases != statement.bases)
    parts[2]->attributes.set(special_.orig_bases, tuple(statement.bases));
  return call(metaclass, {parts, statement.keywords});
}

Value Runtime::define_python2_class(const ClassStatement& statement) {
  if (!statement.keywords.empty()) throw Error("SyntaxError", "invalid syntax");
  Value body = dict();
  if (statement.metaclass != nullptr) body->attributes.set(special_.metaclass, statement.metaclass);
  if (statement.body) statement.body(body->attributes);
  Value metaclass = body->attributes.find(special_.metaclass);
  if (metaclass == nullptr)
    metaclass =
        statement.bases.empty() ? statement.module_metaclass : statement.bases.front()->type;
  return call(metaclass == nullptr ? classic_type_ : metaclass,
              {string(statement.name), tuple(statement.bases), body});
}

std::vector<Value> Runtime::resolve_mro_entries(Values bases) {
  std::vector<Value> resolved;
  resolved.reserve(bases.size());
  for (Value base : bases) {
    Value hook = base->kind == Kind::klass || version_ < Version{3, 7}
                     ? nullptr
                     : get_optional(base, special_.mro_entries);
    if (hook == nullptr) {
      resolved.push_back(base);
      continue;
    }
    const auto* const entries = as<Tuple>(call(hook, {tuple(bases)}));
    if (entries == nullptr) raise_type_error("__mro_entries__ must return a tuple");
    resolved.insert(resolved.end(), entries->items.begin(), entries->items.end());
  }
  return resolved;
}

// One pass from the left, as in CPython: it fails at the first unrelated pair, even if a later
// base has a metaclass below both.
Class* Runtime::most_derived_metaclass(Class* candidate, Values bases) {
  for (Value base : bases) {
    if (is_classic_class(base) || is_subclass(candidate, base->type)) continue;
    if (!is_subclass(base->type, candidate)) {
      raise_type_error(
          "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass of "
          "the metaclasses of all its bases");
    }
    candidate = base->type;
  }
  return candidate;
}

Value Runtime::prepare_namespace(Value metaclass, const Arguments& arguments) {
  Value hook = metaclass == type_ ? nullptr : get_optional(metaclass, special_.prepare);
  Value prepared = hook == nullptr ? dict() : call(hook, arguments);
  if (prepared->kind != Kind::dict) {
    const std::string owner =
        metaclass->kind == Kind::klass ? as<Class>(metaclass)->name : "<metaclass>";
    raise_type_error(owner + ".__prepare__() must return a mapping, not " + prepared->type->name);
  }
  return prepared;
}

Value Runtime::new_class(Class* metaclass, const Arguments& arguments) {
  if (!metaclass->is_metaclass)
    raise_type_error("type.__new__(" + metaclass->name + "): " + metaclass->name +
                     " is not a subtype of type");
  const ClassParts parts(arguments);
  for (Value base : parts.bases) {
    if (base->kind != Kind::klass && version_ >= Version{3, 7} &&
        get_optional(base, special_.mro_entries) != nullptr) {
      raise_type_error("type() doesn't support MRO entry resolution; use types.new_class()");
    }
  }
  Class* const winner = most_derived_metaclass(metaclass, parts.bases);
  if (winner != metaclass && overrides_new(winner)) {
    std::vector<Value> positional{winner};
    positional.insert(positional.end(), arguments.positional.begin(), arguments.positional.end());
    return call(get(winner, special_.create), {positional, arguments.keywords});
  }

  std::vector<Class*> bases =
      parts.bases.empty() ? std::vector{object_} : checked_bases(parts.bases);
  // The base that gives the class its layout: a metaclass if there is one.
  auto main_base = std::ranges::find_if(bases, &Class::is_metaclass);
  if (main_base == bases.end()) main_base = std::ranges::find(bases, false, &Class::classic);
  Class* const created = make_class(parts.name, winner);
  created->is_metaclass = (*main_base)->is_metaclass;
  created->ever_overrode_new = (*main_base)->ever_overrode_new;
  created->bases = std::move(bases);
  finish_class(created, parts.body);
  created->ever_overrode_new = overrides_new(created);
  if (is_python2()) return created;
  call_set_name(created);
  call_init_subclass(created, arguments.keywords);
  return created;
}

/// `types.ClassType`, which hands over to the type of the first base that is not a classic class.
Value Runtime::new_classic_class(const Arguments& arguments) {
  const ClassParts parts(arguments);
  std::vector<Class*> bases;
  for (Value base : parts.bases) {
    if (!is_classic_class(base)) return call(base->type, arguments);
    bases.push_back(as<Class>(base));
  }
  Class* const created = make_class(parts.name, classic_type_);
  created->classic = true;
  created->bases = std::move(bases);
  finish_class(created, parts.body);
  return created;
}

std::vector<Class*> Runtime::checked_bases(Values bases) {
  std::vector<Class*> classes;
  classes.reserve(bases.size());
  for (Value value : bases) {
    auto* const base = as<Class>(value);
    if (base == nullptr) raise_type_error("bases must be types");
    if (base->builtin && base != object_ && base != type_)
      raise_type_error("type " + quoted(base->name) + " is not an acceptable base type");
    classes.push_back(base);
  }
  if (std::ranges::all_of(classes, &Class::classic))
    raise_type_error("a new-style class can't have only classic bases");
  return classes;
}

void Runtime::finish_class(Class* created, Value body) {
  for (auto [name, value] : body->attributes.entries()) {
    // These two are static and class methods without being declared so.
    const bool implicit =
        name == special_.create || (name == special_.init_subclass && !is_python2());
    if (const auto* plain = as<Function>(value);
        implicit && plain != nullptr && plain->binding == Binding::method && !created->classic) {
      value = function(plain->body,
                       name == special_.create ? Binding::staticmethod : Binding::classmethod);
    }
    created->attributes.set(name, value);
  }
  compute_order(created);
  for (Class* const base : created->bases) base->subclasses.push_back(created);
}

void Runtime::call_set_name(Class* created) {
  // Hooks may add attributes, which are not announced.
  const std::vector<Entry> entries(created->attributes.entries().begin(),
                                   created->attributes.entries().end());
  for (const auto& [name, value] : entries) {
    Value hook = lookup(value->type, special_.set_name);
    if (hook == nullptr) continue;
    try {
      call_found(hook, value, {std::array<Value, 2>{created, string(name_of(name))}});
    } catch (const Error&) {
      if (version_ >= Version{3, 12}) throw;
      throw Error("RuntimeError", "Error calling __set_name__ on " + quoted(value->type->name) +
                                      " instance " + quoted(name_of(name)) + " in " +
                                      quoted(created->name));
    }
  }
}

void Runtime::call_init_subclass(Class* created, std::span<const Entry> keywords) {
  call(get_super(created, created, special_.init_subclass), {{}, keywords});
}

}  // namespace c3::types
