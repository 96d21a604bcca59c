// The classes of Python's standard library that change how a class statement turns out.
#pragma once

#include <memory>

#include "c3/types/runtime.hpp"

namespace c3::types {

/// `abc`, `collections.abc`, `typing` and `enum` of CPython 3.9 and later, as objects of a Runtime.
///
/// Each name is made on first use. The objects call back into the Library, so it must outlive
/// every use of them. docs/library-classes.md lists the names and what is left out.
class Library {
 public:
  explicit Library(Runtime& runtime);
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
  ~Library();

  /// `module.name`; "builtins" goes to Runtime::builtin. Throws NotModelled for an unknown name,
  /// or for a version before 3.9 outside builtins.
  Value find(std::string_view module, std::string_view name);
  /// A new `TypeVar(name)`. Two calls give two different variables, even with the same name.
  Value type_variable(std::string_view name);
  /// `target[arguments...]`, through `__class_getitem__` or the alias's own subscription. Throws
  /// Error as CPython does.
  Value subscript(Value target, Values arguments);
  /// The base that `class X[T](...)` appends to its bases.
  Value implied_generic_base(Values variables);
  /// `abstractmethod(function)`
  Value abstract(Value function);

 private:
  struct Modules;
  std::unique_ptr<Modules> modules_;
};

}  // namespace c3::types
