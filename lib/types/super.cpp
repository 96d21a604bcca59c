// `super()`, with and without arguments, and the `__class__` cell.
#include <algorithm>

#include "c3/types/runtime.hpp"
#include "messages.hpp"

namespace c3::types {
namespace {

/// What `repr` gives for a class.
std::string shown(Runtime& runtime, Class* owner) {
  const Symbol repr = runtime.symbol("__repr__");
  if (runtime.lookup(owner->type, repr) != runtime.lookup(runtime.type(), repr)) {
    if (const auto* text = as<String>(runtime.call_special(owner, repr, {}))) return text->text;
    throw NotModelled("a __repr__ that gives no string is not modelled");
  }
  return class_repr(runtime, owner);
}

}  // namespace

Value Runtime::get_super(Class* after, Value target, Symbol name) {
  if (after->classic) raise_type_error("super() argument 1 must be type, not classobj");
  auto* const as_class = as<Class>(target);
  const bool class_form = as_class != nullptr && !as_class->classic && is_subclass(as_class, after);
  Class* const start = class_form ? as_class : target->type;
  if (!is_subclass(start, after)) {
    if (Value claimed = lookup(start, special().klass);
        claimed != nullptr && claimed->kind != Kind::field)
      throw NotModelled("super() on an object with a __class__ of its own is not modelled");
    if (version() < Version{3, 13})
      raise_type_error("super(type, obj): obj must be an instance or subtype of type");
    const std::string given =
        as_class != nullptr ? "type " + as_class->name : "instance of " + target->type->name;
    raise_type_error("super(type, obj): obj (" + given +
                     ") is not an instance or subtype of type (" + after->name + ").");
  }
  if (name == special().klass) throw NotModelled("the class 'super' is not modelled");
  auto member = std::ranges::find(start->mro, after);
  if (member != start->mro.end()) ++member;
  for (; member != start->mro.end(); ++member) {
    if (Value found = (*member)->attributes.find(name))
      return bind(found, class_form ? nullptr : target, start);
  }
  // The search then goes on among the attributes of the `super` object itself.
  if (name == special().get) throw NotModelled("the class 'super' is not modelled");
  throw Error(kAttributeError, "'super' object has no attribute " + quoted(name_of(name)));
}

Value Runtime::get_implicit_super(const Cell* class_cell, Values parameters, Symbol name) {
  if (is_python2()) raise_type_error("super() takes at least 1 argument (0 given)");
  if (parameters.empty()) throw Error("RuntimeError", "super(): no arguments");
  if (class_cell == nullptr) throw Error("RuntimeError", "super(): __class__ cell not found");
  if (class_cell->contents == nullptr) throw Error("RuntimeError", "super(): empty __class__ cell");
  return get_super(class_cell->contents, parameters.front(), name);
}

void Runtime::check_class_cell(const ClassStatement& statement, Class* result) {
  Class*& held = statement.class_cell->contents;
  // Before 3.8 a metaclass that did not pass the cell on only drew a warning.
  if (held == nullptr && version() < Version{3, 8}) held = result;
  if (held == result) return;
  const std::string defining =
      " defining " + quoted(std::string(statement.name)) + " as " + shown(*this, result);
  if (held != nullptr) raise_type_error("__class__ set to " + shown(*this, held) + defining);
  throw Error("RuntimeError",
              "__class__ not set" + defining + ". Was __classcell__ propagated to type.__new__?");
}

}  // namespace c3::types
