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
  ClassParts(Version version, const Arguments& arguments) {
    const Values given = arguments.positional;
    const bool python2 = version.major == 2;
    if (given.size() != 3) {
      raise_type_error(python2 ? "type() takes 1 or 3 arguments"
                               : "type.__new__() takes exactly 3 arguments (" +
                                     std::to_string(given.size()) + " given)");
    }
    const auto expect = [&](std::size_t at, Kind kind, const char* wanted) {
      if (given[at]->kind == kind) return;
      require_plain_value(given[at]);
      raise_type_error((python2 ? "type() argument " : "type.__new__() argument ") +
                       std::to_string(at + 1) + " must be " + wanted + ", not " +
                       given[at]->type->name);
    };
    expect(0, Kind::string, python2 ? "string" : "str");
    expect(1, Kind::tuple, "tuple");
    expect(2, Kind::dict, version < Version{3, 15} ? "dict" : "dict or frozendict");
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
  if (metaclass == nullptr) metaclass = bases.empty() ? type() : bases.front()->type;
  if (auto* const candidate = as<Class>(metaclass))
    metaclass = most_derived_metaclass(candidate, bases);

  std::array<Value, 3> parts{string(statement.name), tuple(bases), nullptr};
  parts[2] = prepare_namespace(metaclass, {Values(parts).first(2), statement.keywords});
  if (statement.body) statement.body(parts[2]->attributes);
  if (statement.class_cell != nullptr)
    parts[2]->attributes.set(special().class_cell, statement.class_cell);
  if (bases != statement.bases)
    parts[2]->attributes.set(special().orig_bases, tuple(statement.bases));
  Value result = call(metaclass, {parts, statement.keywords});
  if (statement.class_cell != nullptr && result->kind == Kind::klass)
    check_class_cell(statement, as<Class>(result));
  return result;
}

Value Runtime::define_python2_class(const ClassStatement& statement) {
  if (!statement.keywords.empty()) throw Error("SyntaxError", "invalid syntax");
  Value body = dict();
  if (statement.metaclass != nullptr)
    body->attributes.set(special().metaclass, statement.metaclass);
  if (statement.body) statement.body(body->attributes);
  Value metaclass = body->attributes.find(special().metaclass);
  if (metaclass == nullptr)
    metaclass =
        statement.bases.empty() ? statement.module_metaclass : statement.bases.front()->type;
  return call(metaclass == nullptr ? classic_type() : metaclass,
              {string(statement.name), tuple(statement.bases), body});
}

std::vector<Value> Runtime::resolve_mro_entries(Values bases) {
  std::vector<Value> resolved;
  resolved.reserve(bases.size());
  for (Value base : bases) {
    Value hook = base->kind == Kind::klass || version() < Version{3, 7}
                     ? nullptr
                     : get_optional(base, special().mro_entries);
    if (hook == nullptr) {
      resolved.push_back(base);
      continue;
    }
    Value returned = call(hook, {tuple(bases)});
    require_plain_value(returned);
    const auto* const entries = as<Tuple>(returned);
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
          "the metaclasses of all its bases",
          Refusal::metaclass_conflict);
    }
    candidate = base->type;
  }
  return candidate;
}

Value Runtime::prepare_namespace(Value metaclass, const Arguments& arguments) {
  Value hook = metaclass == type() ? nullptr : get_optional(metaclass, special().prepare);
  Value prepared = hook == nullptr ? dict() : call(hook, arguments);
  if (prepared->kind != Kind::dict) {
    if (lookup(prepared->type, symbol("__getitem__")) != nullptr)
      throw NotModelled("a namespace that is no plain dict is not modelled");
    const std::string owner =
        metaclass->kind == Kind::klass ? as<Class>(metaclass)->name : "<metaclass>";
    raise_type_error(owner + ".__prepare__() must return a mapping, not " + prepared->type->name);
  }
  return prepared;
}

Value Runtime::new_class(Class* metaclass, const Arguments& arguments) {
  if (is_python2() && arguments.positional.size() == 1) return arguments.positional[0]->type;
  const ClassParts parts(version(), arguments);
  for (Value base : parts.bases) {
    if (base->kind != Kind::klass && version() >= Version{3, 7} &&
        get_optional(base, special().mro_entries) != nullptr) {
      raise_type_error("type() doesn't support MRO entry resolution; use types.new_class()");
    }
  }
  Class* const winner = most_derived_metaclass(metaclass, parts.bases);
  if (winner != metaclass && overrides_new(winner)) return call_new(winner, arguments);

  const std::array<Value, 1> only_object{object()};
  const Values bases = parts.bases.empty() ? only_object : parts.bases;
  Class* const base = best_base(bases);
  Class* const created = start_class(parts.name, winner, bases, parts.body);
  created->base = base;
  created->is_metaclass = base->is_metaclass;
  created->ever_overrode_new = base->ever_overrode_new;
  lay_out(created);
  apply_implicit_members(created);
  link_class(created);
  created->ever_overrode_new = overrides_new(created);
  if (is_python2()) return created;
  call_set_name(created);
  call_init_subclass(created, arguments.keywords);
  return created;
}

/// `types.ClassType`, which hands over to the type of the first base that is not a classic class.
Value Runtime::new_classic_class(const Arguments& arguments) {
  const ClassParts parts(version(), arguments);
  for (Value base : parts.bases) {
    if (!is_classic_class(base)) return call(base->type, arguments);
  }
  Class* const created = start_class(parts.name, classic_type(), parts.bases, parts.body);
  created->classic = created->layout.has_dict = created->layout.has_weakref = true;
  link_class(created);
  return created;
}

/// A class with its bases, which must all be classes, and a copy of the body's attributes.
Class* Runtime::start_class(std::string_view name, Class* metaclass, Values bases, Value body) {
  Class* const created = make_class(name, metaclass);
  cache_.make_room_for(class_count());
  created->bases.reserve(bases.size());
  for (Value base : bases) created->bases.push_back(as<Class>(base));
  for (const Entry& entry : body->attributes.entries()) {
    created->attributes.set(entry.name, entry.value);
    note_class_attribute(entry.name);
  }
  return created;
}

/// What `type.__new__` does to a few special names in the body.
void Runtime::apply_implicit_members(Class* created) {
  Namespace& members = created->attributes;
  const auto declare = [&](Symbol name, Binding binding) {
    const auto* const plain = as<Function>(members.find(name));
    if (plain == nullptr || plain->binding != Binding::method) return;
    Value wrapped = function(plain->body, binding);
    for (const Entry& entry : plain->attributes.entries())
      wrapped->attributes.set(entry.name, entry.value);
    members.set(name, wrapped);
  };
  declare(special().create, Binding::staticmethod);
  if (is_python2()) return;
  declare(special().init_subclass, Binding::classmethod);
  if (version() >= Version{3, 7}) declare(special().class_getitem, Binding::classmethod);
  if (members.find(special().eq) != nullptr && members.find(special().hash) == nullptr)
    members.set(special().hash, none());
  if (Value given = members.find(special().class_cell)) {
    if (given->kind != Kind::cell) {
      raise_type_error("__classcell__ must be a nonlocal cell, not " +
                       class_repr(*this, given->type));
    }
    as<Cell>(given)->contents = created;
    members.erase(special().class_cell);
  }
}

/// Gives the class its order and, if that succeeds, a place among the subclasses of its bases.
void Runtime::link_class(Class* created) {
  compute_order(created);
  created->has_order = true;
  for (Class* const base : created->bases) base->subclasses.push_back(created);
}

void Runtime::call_set_name(Class* created) {
  // Hooks may add attributes, which are not announced.
  const std::vector<Entry> entries(created->attributes.entries().begin(),
                                   created->attributes.entries().end());
  for (const auto& [name, value] : entries) {
    Value hook = value->type->builtin ? nullptr : lookup(value->type, special().set_name);
    if (hook == nullptr) continue;
    try {
      call_found(hook, value, {std::array<Value, 2>{created, string(name_of(name))}});
    } catch (const Error&) {
      if (version() >= Version{3, 12}) throw;
      throw Error("RuntimeError", "Error calling __set_name__ on " + quoted(value->type->name) +
                                      " instance " + quoted(name_of(name)) + " in " +
                                      quoted(created->name));
    }
  }
}

void Runtime::call_init_subclass(Class* created, std::span<const Entry> keywords) {
  call(get_super(created, created, special().init_subclass), {{}, keywords});
}

}  // namespace c3::types
