// Reading and writing attributes, `super()`, and the lookup cache.
#include <algorithm>
#include <array>

#include "c3/types/runtime.hpp"
#include "messages.hpp"

namespace c3::types {

Value Runtime::lookup(Class* owner, Symbol name) {
  const CacheEntry& entry = cache_slot(owner, name);
  return entry.version == owner->version && entry.name == name && entry.version != 0
             ? entry.value
             : lookup_and_cache(owner, name);
}

Runtime::CacheEntry& Runtime::cache_slot(const Class* owner, Symbol name) {
  constexpr std::uint64_t kSpread = 0x9E3779B1;
  return cache_[((owner->version * kSpread >> 8U) + static_cast<std::uint64_t>(name)) &
                (cache_.size() - 1)];
}

[[gnu::noinline]] Value Runtime::lookup_and_cache(Class* owner, Symbol name) {
  Value found = lookup_uncached(owner, name);
  // A custom order may hold classes whose changes would never reach `owner` through subclasses.
  if (owner->custom_order) return found;
  if (owner->version == 0) {
    // If a class has a version then so have its ancestors, which lets `invalidate` stop early.
    for (Class* const member : owner->mro) {
      if (member->version == 0) member->version = ++last_version_;
    }
  }
  cache_slot(owner, name) = {owner->version, name, found};
  return found;
}

Value Runtime::lookup_uncached(Class* owner, Symbol name) {
  for (const Class* member : owner->mro) {
    if (Value found = member->attributes.find(name)) return found;
  }
  return nullptr;
}

void Runtime::invalidate(Class* changed) {
  if (std::exchange(changed->version, 0) == 0) return;
  for (std::vector<Class*> pending = changed->subclasses; !pending.empty();) {
    Class* const member = pending.back();
    pending.pop_back();
    if (std::exchange(member->version, 0) != 0)
      pending.insert(pending.end(), member->subclasses.begin(), member->subclasses.end());
  }
}

bool Runtime::is_data_descriptor(Value value) {
  return !value->type->builtin && (lookup(value->type, special_.set) != nullptr ||
                                   lookup(value->type, special_.remove) != nullptr);
}

Value Runtime::bind(Value found, Value instance, Class* owner) {
  if (auto* const plain = as<Function>(found)) {
    Value self = plain->binding == Binding::classmethod ? owner : instance;
    if (plain->binding == Binding::staticmethod || self == nullptr) return found;
    if (spare_methods_.empty()) spare_methods_.push_back(make(methods_, method_type_));
    Method* const bound = spare_methods_.back();
    spare_methods_.pop_back();
    bound->function = plain;
    bound->self = self;
    return bound;
  }
  Value getter = found->type->builtin ? nullptr : lookup(found->type, special_.get);
  if (getter == nullptr) return found;
  return call_found(getter, found,
                    {std::array<Value, 2>{instance == nullptr ? none() : instance, owner}});
}

inline Value Runtime::get_plain(Value target, Symbol name) {
  Class* const type = target->type;
  Value on_type = type == classic_type_ ? nullptr : lookup(type, name);
  const bool may_bind =
      on_type != nullptr && (on_type->kind == Kind::function || !on_type->type->builtin);
  if (may_bind && !type->classic && is_data_descriptor(on_type) &&
      lookup(on_type->type, special_.get) != nullptr) {
    return bind(on_type, target, type);
  }
  if (auto* const owner = as<Class>(target)) {
    if (Value own = lookup(owner, name)) return bind(own, nullptr, owner);
  } else if (Value own = target->kind == Kind::dict ? nullptr : target->attributes.find(name)) {
    return own;
  }
  return may_bind ? bind(on_type, target, type) : on_type;
}

Value Runtime::get(Value target, Symbol name) {
  try {
    if (Value found = get_plain(target, name)) return found;
  } catch (const Error& error) {
    if (error.kind() != kAttributeError || lookup(target->type, special_.getattr) == nullptr) throw;
  }
  return get_missing(target, name);
}

[[gnu::noinline]] Value Runtime::get_missing(Value target, Symbol name) {
  if (Value hook = lookup(target->type, special_.getattr))
    return call_found(hook, target, {std::array{string(name_of(name))}});

  const std::string missing = " has no attribute " + quoted(name_of(name));
  if (const auto* owner = as<Class>(target)) {
    throw Error(
        kAttributeError,
        (owner->classic ? "class " + owner->name : "type object " + quoted(owner->name)) + missing);
  }
  const Class* const type = target->type;
  throw Error(
      kAttributeError,
      (type->classic ? type->name + " instance" : quoted(type->name) + " object") + missing);
}

Value Runtime::get_optional(Value target, Symbol name) {
  try {
    return lookup(target->type, special_.getattr) == nullptr ? get_plain(target, name)
                                                             : get(target, name);
  } catch (const Error& error) {
    if (error.kind() != kAttributeError) throw;
    return nullptr;
  }
}

void Runtime::set(Value target, Symbol name, Value value) {
  auto* const owner = as<Class>(target);
  if (owner != nullptr && owner->builtin) {
    raise_type_error("cannot set " + quoted(name_of(name)) + " attribute of immutable type " +
                     quoted(owner->name));
  }
  if (owner == nullptr && target->type->builtin) {
    throw Error(kAttributeError,
                quoted(target->type->name) + " object has no attribute " + quoted(name_of(name)));
  }
  if (Value on_type = target->type->classic ? nullptr : lookup(target->type, name);
      on_type != nullptr && is_data_descriptor(on_type)) {
    Value setter = lookup(on_type->type, special_.set);
    if (setter == nullptr) throw Error(kAttributeError, "__set__");
    call_found(setter, on_type, {std::array{target, value}});
    return;
  }
  target->attributes.set(name, value);
  if (owner != nullptr) invalidate(owner);
}

Value Runtime::get_super(Class* after, Value target, Symbol name) {
  if (after->classic) raise_type_error("super() argument 1 must be type, not classobj");
  auto* const as_class = as<Class>(target);
  const bool class_form = as_class != nullptr && is_subclass(as_class, after);
  Class* const start = class_form ? as_class : target->type;
  if (!is_subclass(start, after)) {
    if (version_ < Version{3, 13})
      raise_type_error("super(type, obj): obj must be an instance or subtype of type");
    const std::string given =
        as_class != nullptr ? "type " + as_class->name : "instance of " + target->type->name;
    raise_type_error("super(type, obj): obj (" + given +
                     ") is not an instance or subtype of type (" + after->name + ").");
  }
  auto member = std::ranges::find(start->mro, after);
  if (member != start->mro.end()) ++member;
  for (; member != start->mro.end(); ++member) {
    if (Value found = (*member)->attributes.find(name))
      return bind(found, class_form ? nullptr : target, start);
  }
  throw Error(kAttributeError, "'super' object has no attribute " + quoted(name_of(name)));
}

}  // namespace c3::types
