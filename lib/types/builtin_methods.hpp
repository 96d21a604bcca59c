#pragma once

#include "c3/types/runtime.hpp"

namespace c3::types {

/// The members of built-in classes that the model has, such as `type.__call__` and `__mro__`. Each
/// checks its arguments and passes on to a rule of the Runtime, whose friend this is.
struct BuiltinMethods {
  /// The member `name` of the built-in class `owner`, or null if the model lacks it.
  static Value make(Heap& heap, const Class* owner, Symbol name);

  static Value get_slot(Runtime& runtime, const Field& slot, Value target);
  static void set_slot(Runtime& runtime, const Field& slot, Value target, Value value);

 private:
  /// One call of a method of `owner`.
  struct Call;
  using Body = Value (*)(const Call&);

  static Value make_method(Heap& heap, const Class* owner, Body body, Binding binding);
  static Value make_class_member(Heap& heap, const Class* owner, Symbol name);

  static Value create(const Call& call);
  static Value initialize(const Call& call);
  static Value init_subclass(const Call& call);
  static Value construct(const Call& call);
  static Value default_order(const Call& call);
  static Value get_attribute(const Call& call);
  static Value set_attribute(const Call& call);
  static Value remove_attribute(const Call& call);
};

}  // namespace c3::types
