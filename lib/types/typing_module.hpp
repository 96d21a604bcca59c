// The names of `typing` that can be bases.
#pragma once

#include "abc_module.hpp"
#include "library_support.hpp"

namespace c3::types {

class TypingModule {
 public:
  TypingModule(Runtime& runtime, Generics& generics, AbcModule& abc)
      : runtime_(runtime), generics_(generics), abc_(abc) {}

  /// `typing.name`, or null if the name is unknown.
  Value find(std::string_view name);

 private:
  // Defined in typing_module.cpp.

  Value make(std::string_view name);
  Value make_any();

  // Defined in typing_protocols.cpp.

  Class* protocol();
  /// A protocol such as SupportsInt, with one abstract method. `method` must be a string literal.
  Class* make_simple_protocol(std::string_view name, std::string_view method);
  void check_protocol_bases(std::span<Class* const> bases);
  void init_protocol_subclass(Class* created);
  Value run_protocol_init(const Arguments& arguments);

  // Defined in typing_records.cpp.

  Value make_named_tuple();
  Value new_named_tuple(const Arguments& arguments);
  Value make_typed_dict();
  Value new_typed_dict(const Arguments& arguments);

  Runtime& runtime_;
  Generics& generics_;
  AbcModule& abc_;
  /// The names that have been made.
  Namespace names_;
  Class* any_ = nullptr;
  Class* protocol_metaclass_ = nullptr;
  Class* protocol_ = nullptr;
  /// The `__init__` that protocols are given.
  Value protocol_init_ = nullptr;
  /// The hidden classes that NamedTuple and TypedDict become in a list of bases.
  Class* named_tuple_base_ = nullptr;
  Class* typed_dict_base_ = nullptr;
};

}  // namespace c3::types
