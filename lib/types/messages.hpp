// Errors and pieces of their texts that several rules share.
#pragma once

#include "c3/types/heap.hpp"

namespace c3::types {

inline constexpr const char* kAttributeError = "AttributeError";

[[noreturn]] inline void raise_type_error(const std::string& message,
                                          Refusal refusal = Refusal::other) {
  throw Error("TypeError", message, refusal);
}

inline std::string quoted(const std::string& name) {
  return std::string("'").append(name).append("'");
}

/// The text for a missing attribute. `as_class` is the target if it was searched as a class.
inline std::string no_attribute(Value target, const Class* as_class, const std::string& name) {
  const std::string missing = " has no attribute " + quoted(name);
  if (as_class != nullptr) {
    return (as_class->classic ? "class " + as_class->name
                              : "type object " + quoted(as_class->name)) +
           missing;
  }
  const Class* const type = target->type;
  return (type->classic ? type->name + " instance" : quoted(type->name) + " object") + missing;
}

/// The module that messages put before the name of a class: its `__module__` if it has one.
/// Otherwise the model takes it for a class of the main program.
inline std::string module_of(Heap& heap, const Class* owner) {
  if (owner->builtin) return "builtins";
  const auto* const given = as<String>(owner->attributes.find(heap.symbol("__module__")));
  return given != nullptr ? given->text : "__main__";
}

/// `type.__repr__`
inline std::string class_repr(Heap& heap, const Class* owner) {
  const std::string module = module_of(heap, owner);
  return "<class " + quoted(module == "builtins" ? owner->name : module + "." + owner->name) + ">";
}

[[noreturn]] inline void refuse_change_of_builtin(Version version, const Class* target,
                                                  const std::string& name) {
  if (version < Version{3, 10})
    raise_type_error("can't set attributes of built-in/extension type " + quoted(target->name));
  raise_type_error("cannot set " + quoted(name) + " attribute of immutable type " +
                   quoted(target->name));
}

/// Call this before refusing a value for not being a string, tuple or dict. CPython would accept
/// an instance of a subclass, whose contents the model does not have.
inline void require_plain_value(Value value) {
  const Class* const allocator = value->type->layout.allocator;
  if (value->kind == Kind::instance && allocator != nullptr && allocator->base != nullptr)
    throw NotModelled("the contents of a " + quoted(value->type->name) + " are not modelled");
}

}  // namespace c3::types
