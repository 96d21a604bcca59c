// The values of the object model. A Runtime makes and owns them all.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <unordered_map>

#include "c3/hierarchy/hierarchy.hpp"

namespace c3::types {

class Runtime;
struct Object;
struct Class;

/// A reference to an object, valid until its Runtime dies or discards it.
using Value = Object*;
using Values = std::span<const Value>;
/// An attribute name, from Runtime::symbol.
enum class Symbol : std::uint32_t {};

struct Entry {
  Symbol name;
  Value value;
};

struct Arguments {
  Values positional = {};
  std::span<const Entry> keywords = {};
};

/// The rule that refused a class or an instance, for callers that must not depend on the message.
enum class Refusal : std::uint8_t {
  other,
  inconsistent,        ///< the merge of the bases' orders fails
  duplicate_base,      ///< a base is listed twice
  metaclass_conflict,  ///< no metaclass derives from all the others
  layout_conflict,     ///< two bases each need their own storage in an instance
  final_base,          ///< a base cannot be derived from
  slots,               ///< `__slots__` is wrong in itself, or for these bases
  abstract_instance,   ///< the class that was called still has abstract methods
  protocol,            ///< a rule of `typing.Protocol`
  generic,             ///< a rule of `typing.Generic`
  enumeration,         ///< a rule of `enum.Enum`
  named_tuple,         ///< a rule of `typing.NamedTuple`
  typed_dict,          ///< a rule of `typing.TypedDict`
};

/// A Python exception. `what()` is its message.
class Error : public std::runtime_error {
 public:
  /// `kind` is a string literal, such as "TypeError".
  Error(const char* kind, const std::string& message, Refusal refusal = Refusal::other)
      : std::runtime_error(message), kind_(kind), refusal_(refusal) {}
  [[nodiscard]] std::string_view kind() const { return kind_; }
  [[nodiscard]] Refusal refusal() const { return refusal_; }

 private:
  const char* kind_;
  Refusal refusal_;
};

/// Thrown for something that CPython can do and the model cannot. It is no Error, so nothing that
/// handles Python's exceptions can mistake it for one.
class NotModelled : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

/// Names and values in order of first assignment.
class Namespace {
 public:
  Namespace() = default;
  /// The names must be distinct.
  explicit Namespace(std::vector<Entry> entries) : entries_(std::move(entries)) {}

  /// Null if absent.
  [[nodiscard]] Value find(Symbol name) const {
    if (index_) [[unlikely]]
      return find_indexed(name);
    for (const Entry& entry : entries_) {
      if (entry.name == name) return entry.value;
    }
    return nullptr;
  }
  void set(Symbol name, Value value);
  /// False if the name was absent.
  bool erase(Symbol name);
  void clear() {
    entries_.clear();
    index_.reset();
  }
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

 private:
  [[nodiscard]] Value find_indexed(Symbol name) const;

  std::vector<Entry> entries_;
  /// Built once a scan would be slower.
  std::unique_ptr<std::unordered_map<Symbol, std::size_t>> index_;
};

enum class Kind : std::uint8_t {
  none,
  integer,
  string,
  tuple,
  dict,
  function,
  method,
  instance,
  klass,
  field,
  cell
};

/// An instance, a dict (whose items are its attributes) or None; also the base of the other kinds.
struct Object {
  Kind kind = Kind::instance;
  /// Something was once assigned to its dict. Python 2 only makes the dict then, and words an
  /// error differently before.
  bool dict_was_used = false;
  Class* type = nullptr;
  /// The values of an instance's slots are here too, under names such as "<slot 0>".
  Namespace attributes;
};

struct Integer : Object {
  static constexpr Kind kKind = Kind::integer;
  std::int64_t value = 0;
};

struct String : Object {
  static constexpr Kind kKind = Kind::string;
  std::string text;
};

struct Tuple : Object {
  static constexpr Kind kKind = Kind::tuple;
  std::vector<Value> items;
};

/// What a function gets as its first argument when it is found on a class.
enum class Binding : std::uint8_t { method, classmethod, staticmethod };

/// A hook or method. It returns a value, never null, or throws Error.
using Callable = std::function<Value(Runtime&, const Arguments&)>;

struct Function : Object {
  static constexpr Kind kKind = Kind::function;
  Callable body;
  Binding binding = Binding::method;
  /// The built-in class that defines it, or null for a function made by `Runtime::function`.
  const Class* native_to = nullptr;
};

struct Method : Object {
  static constexpr Kind kKind = Kind::method;
  Function* function = nullptr;
  Value self = nullptr;
};

/// A built-in descriptor: a slot, or an attribute such as `__mro__`.
struct Field : Object {
  static constexpr Kind kKind = Kind::field;
  using Getter = Value (*)(Runtime&, const Field&, Value target);
  /// `value` is null for a deletion.
  using Setter = void (*)(Runtime&, const Field&, Value target, Value value);

  /// It applies only to instances of this class.
  const Class* owner = nullptr;
  Symbol name{};
  /// For a slot, the name under which an instance keeps the value.
  Symbol storage{};
  Getter get = nullptr;
  /// Null if it is no data descriptor.
  Setter set = nullptr;
};

/// The `__class__` cell, through which `super()` without arguments knows its class.
struct Cell : Object {
  static constexpr Kind kKind = Kind::cell;
  /// Null until `type.__new__` fills it.
  Class* contents = nullptr;
};

/// What the instances of a class hold in CPython's memory. It is fixed when the class is made.
struct Layout {
  /// The nearest class along the best bases that adds storage, which may be the class itself. Two
  /// bases go together only if the solid base of one derives from that of the other.
  Class* solid_base = nullptr;
  /// The built-in class whose `__new__` makes the instances.
  const Class* allocator = nullptr;
  /// The size differs between instances, as for `tuple`.
  bool variable_sized = false;
  bool has_dict = false;
  bool has_weakref = false;
  /// The garbage collector tracks the instances.
  bool collected = false;
  /// The slots that this class adds, sorted by name, without `__dict__` and `__weakref__`.
  std::vector<Symbol> slots = {};
  /// How many slots an instance has, the inherited ones included.
  std::size_t slot_count = 0;
};

/// Read these freely; change them only through the Runtime, apart from `abstract_methods`.
struct Class : Object {
  static constexpr Kind kKind = Kind::klass;
  /// Tags the lookup cache's entries for this class; 0 if there are none.
  std::uint64_t version = 0;
  ClassId id = 0;
  bool builtin = false;
  bool classic = false;
  /// No class can derive from it, as with `bool`.
  bool is_final = false;
  /// False while the first call of `mro()` is running, when `__mro__` is None.
  bool has_order = false;
  /// It derives from `type`, so its instances are classes.
  bool is_metaclass = false;
  /// Its order, or an ancestor's, comes from a metaclass's own `mro()`.
  bool custom_order = false;
  /// CPython never takes back that a class, or its best base, once overrode `__new__`.
  bool ever_overrode_new = false;
  std::string name;
  std::vector<Class*> bases;
  /// `__base__`: the best base, whose layout this class extends. Null for `object` and for an
  /// old-style class.
  Class* base = nullptr;
  std::vector<Class*> mro;
  /// In order of registration. Built-in classes are not listed.
  std::vector<Class*> subclasses;
  Layout layout;
  /// While there is one, `object.__new__` refuses the class. `ABCMeta` sets them.
  std::vector<Symbol> abstract_methods;
};

/// `value` as a T, or null if it is of another kind.
template <typename T>
T* as(Value value) {
  return value != nullptr && value->kind == T::kKind ? static_cast<T*>(value) : nullptr;
}

}  // namespace c3::types
