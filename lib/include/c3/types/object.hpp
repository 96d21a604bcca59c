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

/// A Python exception. `what()` is its message.
class Error : public std::runtime_error {
 public:
  /// `kind` is a string literal, such as "TypeError".
  Error(const char* kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  [[nodiscard]] std::string_view kind() const { return kind_; }

 private:
  const char* kind_;
};

/// Names and values in order of first assignment.
class Namespace {
 public:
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
  klass
};

/// An instance, a dict (whose items are its attributes) or None; also the base of the other kinds.
struct Object {
  Kind kind = Kind::instance;
  Class* type = nullptr;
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
};

struct Method : Object {
  static constexpr Kind kKind = Kind::method;
  Function* function = nullptr;
  Value self = nullptr;
};

/// Read these freely; change them only through the Runtime.
struct Class : Object {
  static constexpr Kind kKind = Kind::klass;
  /// Tags the lookup cache's entries for this class; 0 if there are none.
  std::uint64_t version = 0;
  ClassId id = 0;
  bool builtin = false;
  bool classic = false;
  /// It derives from `type`, so its instances are classes.
  bool is_metaclass = false;
  /// Its order, or an ancestor's, comes from a metaclass's own `mro()`.
  bool custom_order = false;
  /// CPython never takes back that a class, or its first base, once overrode `__new__`.
  bool ever_overrode_new = false;
  std::string name;
  std::vector<Class*> bases;
  std::vector<Class*> mro;
  std::vector<Class*> subclasses;
};

/// `value` as a T, or null if it is of another kind.
template <typename T>
T* as(Value value) {
  return value != nullptr && value->kind == T::kKind ? static_cast<T*>(value) : nullptr;
}

}  // namespace c3::types
