// `enum`: which bases an enumeration may have, and how its members are made.
#pragma once

#include <exception>
#include <forward_list>
#include <unordered_set>

#include "library_support.hpp"

namespace c3::types {

class EnumModule {
 public:
  explicit EnumModule(Runtime& runtime) : runtime_(runtime) {}

  /// `enum.name`, or null if the name is unknown in the Runtime's version.
  Class* find(std::string_view name);

 private:
  static constexpr std::string_view kFlagOperators =
      "__or__ __and__ __xor__ __ror__ __rand__ __rxor__ __invert__";

  struct Member {
    Symbol name;
    /// What it is compared by.
    Value value;
    Value instance;
    /// False for a second name of a value, and for a flag that is not a single bit. Only the other
    /// members stop a class from being extended.
    bool canonical;
  };

  /// What the metaclass knows about one of its classes.
  struct Enumeration {
    /// The mixed-in class that gives the members their values, or `object`.
    Class* data_type = nullptr;
    /// The `__new__` that makes the members.
    Value constructor = nullptr;
    std::vector<Member> members;
    /// The error that making a member raised, before `type.__new__` could wrap it.
    std::exception_ptr failure;
  };

  // Defined in enum_module.cpp.

  void make_enum();
  void define_metaclass(Body& body);
  Class* flag();
  Class* repr_enum();
  Class* make_str_enum();
  Value member_by_value(const Arguments& arguments);
  void guard_member(const Arguments& arguments);

  // Defined in enum_creation.cpp.

  static bool same_value(Value left, Value right);
  [[nodiscard]] bool is_enumeration(Class* candidate) const;
  [[nodiscard]] bool is_flag(const Class* candidate) const;
  /// The record of the first class in the order of `owner` that has one. A metaclass that bypasses
  /// this one's `__new__` can leave a class without any, which raises AttributeError.
  Enumeration& record(const Class* owner);
  void check_extensible(std::span<Class* const> bases);
  Class* data_type(std::span<Class* const> bases);
  Value member_constructor(const ClassRequest& request, Class* data_type);
  Value prepare(const Arguments& arguments);
  Value new_enumeration(const Arguments& arguments);
  Value pending_member(Enumeration& enumeration, Value written);
  Class* create_class(const Arguments& arguments, Value body, const Enumeration& enumeration);
  void add_member(Class* owner, Enumeration& enumeration, Symbol name, Value written);
  Member make_member(Class* owner, const Enumeration& enumeration, Symbol name, Value written);
  void reread_value(const Member& member);
  void settle_methods(Class* created, const ClassRequest& request, Class* data_type);

  Runtime& runtime_;
  Class* metaclass_ = nullptr;
  Class* enum_ = nullptr;
  Class* repr_enum_ = nullptr;
  Class* flag_ = nullptr;
  Class* int_enum_ = nullptr;
  Class* int_flag_ = nullptr;
  Class* str_enum_ = nullptr;
  Class* pending_member_type_ = nullptr;
  /// `Enum.__new__`, which finds a member by its value.
  Value enum_new_ = nullptr;
  /// The namespaces that the metaclass's `__prepare__` has made. Its `__new__` accepts no other.
  std::unordered_set<Value> prepared_;
  std::forward_list<Enumeration> enumerations_;
  std::unordered_map<const Class*, Enumeration*> records_;
};

}  // namespace c3::types
