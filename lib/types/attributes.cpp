// Reading, writing and deleting attributes, and the descriptor protocol.
#include <array>

#include "c3/types/runtime.hpp"
#include "messages.hpp"

namespace c3::types {
namespace {

void check_field_applies(const Runtime& runtime, const Field& field, Value target) {
  if (runtime.is_instance(target, field.owner)) return;
  raise_type_error("descriptor " + quoted(runtime.name_of(field.name)) + " for " +
                   quoted(field.owner->name) + " objects doesn't apply to " +
                   (runtime.version() < Version{3, 8} ? "" : "a ") + quoted(target->type->name) +
                   " object");
}

/// The text for a write to an instance that has no dict. `on_type` is what its class has there.
std::string no_place_for(Runtime& runtime, Value target, Symbol name, Value on_type) {
  const std::string& text = runtime.name_of(name);
  if (on_type != nullptr)
    return quoted(target->type->name) + " object attribute " + quoted(text) + " is read-only";
  const auto is_native = [&](Symbol hook) {
    const auto* const found = as<Function>(runtime.lookup(target->type, hook));
    return found != nullptr && found->native_to != nullptr;
  };
  const bool explains = runtime.version() >= Version{3, 13} &&
                        is_native(runtime.special().setattr) &&
                        is_native(runtime.special().delattr);
  return no_attribute(target, nullptr, text) +
         (explains ? " and no __dict__ for setting new attributes" : "");
}

/// The text for deleting what the dict of `target` does not hold.
std::string nothing_to_delete(Runtime& runtime, Value target, Symbol name, Value on_type) {
  const Class* const as_class = as<Class>(target);
  const bool classic = as_class != nullptr ? as_class->classic : target->type->classic;
  if (classic || runtime.version() >= Version{3, 11})
    return no_attribute(target, as_class, runtime.name_of(name));
  if (runtime.is_python2() && as_class == nullptr && !target->dict_was_used)
    return no_place_for(runtime, target, name, on_type);
  return runtime.name_of(name);
}

}  // namespace

Value Runtime::lookup(Class* owner, Symbol name) { return cache_.find(owner, name); }

void Runtime::invalidate(Class* changed) { LookupCache::forget(changed); }

bool Runtime::is_data_descriptor(Value value) {
  if (const auto* field = as<Field>(value)) return field->set != nullptr;
  return !value->type->builtin && (lookup(value->type, special().set) != nullptr ||
                                   lookup(value->type, special().remove) != nullptr);
}

Value Runtime::bind(Value found, Value instance, Class* owner) {
  if (auto* const plain = as<Function>(found)) {
    Value self = plain->binding == Binding::classmethod ? owner : instance;
    return plain->binding == Binding::staticmethod || self == nullptr ? found
                                                                      : make_method(plain, self);
  }
  if (const auto* field = as<Field>(found)) {
    // A field that is no data descriptor stands for a plain value, which a class gives out too.
    if (instance == nullptr)
      return field->set != nullptr ? found : field->get(*this, *field, owner);
    check_field_applies(*this, *field, instance);
    return field->get(*this, *field, instance);
  }
  Value getter = found->type->builtin ? nullptr : lookup(found->type, special().get);
  if (getter == nullptr) return found;
  return call_found(getter, found,
                    {std::array<Value, 2>{instance == nullptr ? none() : instance, owner}});
}

/// An old-style class has a few fields such as `__bases__`, and sees nothing else of its type.
inline Value Runtime::find_on_type(Value target, Symbol name) {
  return target->type == classic_type() ? as<Field>(classic_type()->attributes.find(name))
                                        : lookup(target->type, name);
}

/// `type.__getattribute__` if `as_class` is the target, and `object.__getattribute__` if it is
/// null.
Value Runtime::get_without_hooks(Value target, Class* as_class, Symbol name) {
  Class* const type = target->type;
  if (type->classic && name == special().klass) return type;
  Value on_type = find_on_type(target, name);
  const bool may_bind =
      on_type != nullptr &&
      (on_type->kind == Kind::function || on_type->kind == Kind::field || !on_type->type->builtin);
  if (may_bind && !type->classic && is_data_descriptor(on_type) &&
      lookup(on_type->type, special().get) != nullptr) {
    return bind(on_type, target, type);
  }
  if (as_class != nullptr) {
    if (Value own = lookup(as_class, name)) return bind(own, nullptr, as_class);
  } else if (Value own = target->kind == Kind::dict ? nullptr : target->attributes.find(name)) {
    return own;
  } else if (const auto* method = as<Method>(target); method != nullptr && on_type == nullptr) {
    return method->function->attributes.find(name);
  }
  return may_bind ? bind(on_type, target, type) : on_type;
}

inline Value Runtime::get_plain(Value target, Symbol name) {
  if (has_attribute_hooks_ && !target->type->builtin && !target->type->classic) [[unlikely]] {
    if (Value hook = lookup(target->type, special().getattribute))
      return call_found(hook, target, {std::array{string(name_of(name))}});
  }
  return get_without_hooks(target, as<Class>(target), name);
}

Value Runtime::get(Value target, Symbol name) {
  try {
    if (Value found = get_plain(target, name)) return found;
  } catch (const Error& error) {
    if (error.kind() != kAttributeError || lookup(target->type, special().getattr) == nullptr)
      throw;
  }
  return get_missing(target, name);
}

[[gnu::noinline]] Value Runtime::get_missing(Value target, Symbol name) {
  if (Value hook = lookup(target->type, special().getattr))
    return call_found(hook, target, {std::array{string(name_of(name))}});
  throw Error(kAttributeError, no_attribute(target, as<Class>(target), name_of(name)));
}

Value Runtime::get_optional(Value target, Symbol name) {
  try {
    return lookup(target->type, special().getattr) == nullptr ? get_plain(target, name)
                                                              : get(target, name);
  } catch (const Error& error) {
    if (error.kind() != kAttributeError) throw;
    return nullptr;
  }
}

void Runtime::set(Value target, Symbol name, Value value) { assign(target, name, value); }

void Runtime::remove(Value target, Symbol name) { assign(target, name, nullptr); }

void Runtime::assign(Value target, Symbol name, Value value) {
  if (target->type->classic && (name == special().klass || name_of(name) == "__dict__"))
    throw NotModelled("assigning " + name_of(name) + " is not modelled");
  Value hook = has_attribute_hooks_ && !target->type->builtin
                   ? lookup(target->type, value != nullptr ? special().setattr : special().delattr)
                   : nullptr;
  if (hook == nullptr) return assign_without_hooks(target, name, value);
  const std::array arguments{string(name_of(name)), value};
  call_found(hook, target, {Values(arguments).first(value != nullptr ? 2 : 1)});
}

void Runtime::assign_without_hooks(Value target, Symbol name, Value value) {
  auto* const owner = as<Class>(target);
  if (owner != nullptr && owner->builtin) refuse_change_of_builtin(version(), owner, name_of(name));
  Value on_type = target->type->classic ? nullptr : find_on_type(target, name);
  if (on_type != nullptr && is_data_descriptor(on_type))
    return assign_through(on_type, target, value);
  if (owner == nullptr && !target->type->layout.has_dict)
    throw Error(kAttributeError, no_place_for(*this, target, name, on_type));

  if (value != nullptr) {
    target->attributes.set(name, value);
    target->dict_was_used = true;
  } else if (!target->attributes.erase(name)) {
    throw Error(kAttributeError, nothing_to_delete(*this, target, name, on_type));
  }
  if (owner == nullptr) return;
  invalidate(owner);
  note_class_attribute(name);
  if (name != special().create) return;
  for (Class* const member : with_descendants(owner))
    member->ever_overrode_new = overrides_new(member);
}

void Runtime::assign_through(Value descriptor, Value target, Value value) {
  if (const auto* field = as<Field>(descriptor)) {
    check_field_applies(*this, *field, target);
    return field->set(*this, *field, target, value);
  }
  const Symbol method = value != nullptr ? special().set : special().remove;
  Value hook = lookup(descriptor->type, method);
  if (hook == nullptr) throw Error(kAttributeError, name_of(method));
  const std::array arguments{target, value};
  call_found(hook, descriptor, {Values(arguments).first(value != nullptr ? 2 : 1)});
}

void Runtime::note_class_attribute(Symbol name) {
  has_attribute_hooks_ |=
      name == special().getattribute || name == special().setattr || name == special().delattr;
}

}  // namespace c3::types
