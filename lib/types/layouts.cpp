// Best bases, solid bases and `__slots__`.
#include "layouts.hpp"

#include <algorithm>
#include <utility>

#include "messages.hpp"

namespace c3::types {
namespace {

/// What a class asks to have in its instances beyond what its best base has.
struct Additions {
  bool dict = false;
  bool weakref = false;
  std::vector<std::string> slots = {};
};

[[noreturn]] void refuse_slots(const std::string& message) {
  raise_type_error(message, Refusal::slots);
}

bool is_identifier(std::string_view text) {
  if (std::ranges::any_of(text, [](char c) { return static_cast<unsigned char>(c) > 127; }))
    throw NotModelled("names of slots outside ASCII are not modelled");
  const auto is_letter = [](char c) {
    return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  };
  return !text.empty() && is_letter(text[0]) &&
         std::ranges::all_of(text, [&](char c) { return is_letter(c) || (c >= '0' && c <= '9'); });
}

/// A private name such as `__x` becomes `_Owner__x`, as it does in the methods of the class.
std::string mangled(const std::string& name, const std::string& owner) {
  const std::size_t start = owner.find_first_not_of('_');
  if (!name.starts_with("__") || name.ends_with("__") || start == std::string::npos) return name;
  return std::string("_").append(owner, start).append(name);
}

/// Before 3.15 there is no place for the list of weak references if the size of instances varies.
bool can_add_weakref(Version version, const Layout& inherited) {
  return !inherited.has_weakref && (!inherited.variable_sized || version >= Version{3, 15});
}

Additions read_slots(Runtime& runtime, const Class* created, Value declared) {
  const Version version = runtime.version();
  const Layout& inherited = created->base->layout;
  const std::vector<Value> items =
      declared->kind == Kind::string ? std::vector{declared} : items_of(runtime, declared);
  const std::string unsupported =
      " __slots__ not supported for subtype of " + quoted(created->base->name);
  if (inherited.variable_sized && !items.empty() && version < Version{3, 15})
    refuse_slots("nonempty" + unsupported);

  Additions added;
  for (Value item : items) {
    require_plain_value(item);
    if (item->kind != Kind::string)
      refuse_slots("__slots__ items must be strings, not " + quoted(item->type->name));
    const std::string& name = as<String>(item)->text;
    if (!is_identifier(name)) refuse_slots("__slots__ must be identifiers");
    if (name == "__dict__") {
      if (inherited.has_dict || std::exchange(added.dict, true))
        refuse_slots("__dict__ slot disallowed: we already got one");
    } else if (name == "__weakref__") {
      if (!can_add_weakref(version, inherited) || std::exchange(added.weakref, true)) {
        refuse_slots(
            version < Version{3, 12}
                ? "__weakref__ slot disallowed: either we already got one, or __itemsize__ != 0"
                : "__weakref__ slot disallowed: we already got one");
      }
    } else {
      added.slots.push_back(mangled(name, created->name));
    }
  }
  for (const std::string& name : added.slots) {
    if (!runtime.is_python2() && created->attributes.find(runtime.symbol(name)) != nullptr) {
      throw Error("ValueError", quoted(name) + " in __slots__ conflicts with class variable",
                  Refusal::slots);
    }
  }
  if (inherited.variable_sized && !added.slots.empty() &&
      inherited.allocator != runtime.builtin("tuple")) {
    refuse_slots("arbitrary" + unsupported);
  }
  std::ranges::sort(added.slots);

  // Instances keep a dict and weak references if any base offers them, asked for or not.
  for (const Class* base : created->bases) {
    added.dict |= base->layout.has_dict && !inherited.has_dict;
    added.weakref |= base->layout.has_weakref && can_add_weakref(version, inherited);
  }
  return added;
}

/// Whether the additions make the class its own solid base.
bool adds_storage(Version version, const Layout& inherited, const Additions& added) {
  if (!added.slots.empty()) return true;
  if (!added.dict) return false;
  // CPython tells by the size of an instance, less a dict and a list of weak references that are at
  // its end in that order. The dict counts if it is anywhere else, until it moves out of the
  // instance: in 3.11 for instances of a fixed size, and in 3.12 for all.
  if (inherited.variable_sized) return version < Version{3, 12};
  return version < Version{3, 11} && inherited.has_weakref &&
         !inherited.solid_base->layout.has_weakref;
}

bool adds_nothing(const Class* derived) {
  const Layout& own = derived->layout;
  return own.solid_base != derived && own.has_dict == derived->base->layout.has_dict &&
         own.has_weakref == derived->base->layout.has_weakref;
}

/// The highest class along the best bases whose instances are laid out exactly as those of `from`.
const Class* origin_of_layout(const Class* from) {
  while (adds_nothing(from)) from = from->base;
  return from;
}

/// Whether the two are one class, or add the same slots to the same base. CPython cannot tell that
/// for two that each add a dict to a variable-sized base.
bool have_same_slots(const Class* left, const Class* right) {
  if (left == right) return true;
  const bool dict_is_storage =
      left->layout.variable_sized && left->layout.solid_base == left && left->layout.slots.empty();
  return !left->builtin && !right->builtin && !dict_is_storage && left->base == right->base &&
         left->layout.slots == right->layout.slots;
}

bool can_replace_best_base(Version version, const Class* target, const Class* new_base) {
  const Class* const old_base = target->base;
  // From 3.15 it is enough that the instances have all that the new base expects of them. Earlier
  // versions refuse to swap `object` for another class even so, and there the model follows 3.15.
  if (version >= Version{3, 15} || old_base->base == nullptr || new_base->base == nullptr) {
    return have_same_slots(old_base->layout.solid_base, new_base->layout.solid_base) &&
           (target->layout.has_dict || !new_base->layout.has_dict) &&
           (target->layout.has_weakref || !new_base->layout.has_weakref);
  }
  if (version.major == 2 && old_base->builtin != new_base->builtin) return false;
  return old_base->layout.has_dict == new_base->layout.has_dict &&
         old_base->layout.has_weakref == new_base->layout.has_weakref &&
         old_base->layout.collected == new_base->layout.collected &&
         have_same_slots(origin_of_layout(old_base), origin_of_layout(new_base));
}

}  // namespace

std::vector<Value> items_of(Runtime& runtime, Value value) {
  if (const auto* sequence = as<Tuple>(value)) return sequence->items;
  if (value->kind == Kind::dict) {
    std::vector<Value> keys;
    for (const Entry& entry : value->attributes.entries())
      keys.push_back(runtime.string(runtime.name_of(entry.name)));
    return keys;
  }
  for (const char* method : {"__iter__", "__getitem__"}) {
    if (runtime.lookup(value->type, runtime.symbol(method)) != nullptr)
      throw NotModelled("a loop over a " + quoted(value->type->name) + " is not modelled");
  }
  raise_type_error(quoted(value->type->name) + " object is not iterable");
}

Class* Runtime::best_base(Values bases) {
  Class* best = nullptr;
  for (Value value : bases) {
    auto* const base = as<Class>(value);
    if (base == nullptr) raise_type_error("bases must be types");
    if (base->classic) continue;
    if (base->is_final) {
      raise_type_error("type " + quoted(base->name) + " is not an acceptable base type",
                       Refusal::final_base);
    }
    const Class* const solid = base->layout.solid_base;
    if (best != nullptr && is_subclass(best->layout.solid_base, solid)) continue;
    if (best != nullptr && !is_subclass(solid, best->layout.solid_base))
      raise_type_error("multiple bases have instance lay-out conflict", Refusal::layout_conflict);
    best = base;
  }
  if (best == nullptr) raise_type_error("a new-style class can't have only classic bases");
  return best;
}

void Runtime::lay_out(Class* created) {
  const Layout& inherited = created->base->layout;
  Value declared = created->attributes.find(special().slots);
  const Additions added = declared != nullptr ? read_slots(*this, created, declared)
                                              : Additions{.dict = !inherited.has_dict,
                                                          .weakref = !inherited.has_weakref &&
                                                                     !inherited.variable_sized};
  Layout& layout = created->layout;
  layout = {
      .solid_base = adds_storage(version(), inherited, added) ? created : inherited.solid_base,
      .allocator = inherited.allocator,
      .variable_sized = inherited.variable_sized,
      .has_dict = inherited.has_dict || added.dict,
      .has_weakref = inherited.has_weakref || added.weakref,
      .collected = inherited.collected || added.dict || added.weakref || !added.slots.empty() ||
                   version() >= Version{3, 8},
      .slot_count = inherited.slot_count};
  for (const std::string& text : added.slots) {
    const Symbol name = symbol(text);
    layout.slots.push_back(name);
    if (created->attributes.find(name) == nullptr)
      created->attributes.set(name, make_slot(created, name, layout.slot_count));
    ++layout.slot_count;
  }
}

void check_change_of_best_base(Version version, const Class* target, const Class* new_base) {
  if (can_replace_best_base(version, target, new_base)) return;
  const Class* const old_base = target->base;
  const bool freed_differently =
      (version < Version{3, 15} && old_base->layout.collected != new_base->layout.collected) ||
      (version.major == 2 && (old_base->builtin || new_base->builtin));
  raise_type_error("__bases__ assignment: " + quoted(new_base->name) +
                       (freed_differently ? " deallocator" : " object layout") + " differs from " +
                       quoted(old_base->name),
                   Refusal::layout_conflict);
}

}  // namespace c3::types
