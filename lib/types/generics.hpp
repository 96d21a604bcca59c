// Type variables, `Generic`, and the aliases that subscription makes.
#pragma once

#include <forward_list>
#include <map>
#include <tuple>

#include "c3/types/runtime.hpp"

namespace c3::types {

/// An object that stands for a class, its origin, in a list of bases.
struct Alias : Object {
  enum class Form : std::uint8_t {
    /// A `types.GenericAlias`, such as `list[int]`. The other three forms belong to `typing`.
    plain,
    /// `List`
    bare,
    /// `List[int]`
    named,
    /// `Box[int]` for a subclass of Generic, and also `Generic[T]` and `Protocol[T]`.
    user,
  };
  static constexpr int kAnyCount = -1;

  Form form = Form::plain;
  Class* origin = nullptr;
  std::vector<Value> arguments;
  /// The type variables in the arguments, at any depth, in order of first appearance.
  std::vector<Value> parameters;
  /// How many arguments a bare alias takes.
  int arity = 0;
};

class Generics {
 public:
  explicit Generics(Runtime& runtime) : runtime_(runtime) {}

  // Defined in generic_aliases.cpp.

  Value type_variable(std::string_view name);
  /// An alias such as `typing.List`. Equal calls give the same object.
  Value bare_alias(Class* origin, int arity);
  /// `target[arguments...]`
  Value subscript(Value target, Values arguments);
  /// The `__class_getitem__` of built-in containers and of `collections.abc`.
  Value plain_class_getitem();
  /// The `__class_getitem__` of Generic.
  Value generic_class_getitem();

  // Defined in generic_bases.cpp.

  /// `typing.Generic`
  Class* generic();
  /// Tells this which class is `typing.Protocol`, since several rules name it.
  void set_protocol(Class* protocol) { protocol_ = protocol; }
  /// Tells this which class is TypedDict's metaclass, whose classes may inherit from plain Generic.
  void set_typed_dict_metaclass(Class* metaclass) { typed_dict_metaclass_ = metaclass; }
  /// The base that `class X[T](...)` appends to its bases.
  Value implied_base(Values variables);

 private:
  /// `value` as an alias, or null.
  [[nodiscard]] Alias* as_alias(Value value) const;
  /// The same, but null for the plain form too.
  [[nodiscard]] Alias* as_typing_alias(Value value) const;
  [[nodiscard]] bool is_variable(Value value) const { return value->type == variable_type_; }
  [[nodiscard]] bool is_generic_or_protocol(Value value) const {
    return value == generic_ || value == protocol_;
  }

  Class* alias_type(Alias::Form form);
  Alias* new_alias(Alias::Form form, Class* origin, Values arguments);
  /// Like new_alias, but equal calls give the same object, so that equal aliases compare by
  /// address.
  Alias* alias(Alias::Form form, Class* origin, Values arguments);
  /// Appends the type variables of `value` that `found` lacks.
  void collect_variables(Value value, std::vector<Value>& found) const;
  void check_type_arguments(Values arguments) const;
  Value subscript_alias(Alias* target, Values arguments);
  Value substitute(Alias* target, Values arguments);
  Value subscript_generic(Class* target, Values arguments);

  std::vector<Value> mro_entries(Alias* self, Value bases);
  bool brings_generic(Value base, Value bases);
  void init_generic_subclass(Class* created);
  [[nodiscard]] std::vector<Value> declared_parameters(Values written_bases) const;

  Runtime& runtime_;
  Class* variable_type_ = nullptr;
  Class* plain_alias_type_ = nullptr;
  Class* typing_alias_type_ = nullptr;
  Class* generic_ = nullptr;
  Class* protocol_ = nullptr;
  Class* typed_dict_metaclass_ = nullptr;
  std::forward_list<Alias> aliases_;
  std::map<std::tuple<Alias::Form, Class*, std::vector<Value>>, Alias*> shared_aliases_;
};

}  // namespace c3::types
