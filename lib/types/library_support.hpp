// What the modules of the Library share: ways to make classes and hooks, and a few of Python's
// built-in functions.
#pragma once

#include <algorithm>

#include "c3/types/runtime.hpp"
#include "messages.hpp"

namespace c3::types {

/// Fills in the body of a library class.
class Body {
 public:
  Body(Runtime& runtime, Namespace& entries) : runtime_(runtime), entries_(entries) {}

  void set(std::string_view name, Value value) { entries_.set(runtime_.symbol(name), value); }
  void define(std::string_view name, Callable body, Binding binding = Binding::method) {
    set(name, runtime_.function(std::move(body), binding));
  }
  /// Defines a placeholder for each word of `names`, which must be a string literal.
  void placeholders(std::string_view names);
  /// The same, with each of them marked as abstract.
  void abstract_placeholders(std::string_view names);
  /// `__slots__ = ()`
  void no_slots() { set("__slots__", runtime_.tuple({})); }

 private:
  Runtime& runtime_;
  Namespace& entries_;
};

/// Runs a class statement. `metaclass` may be null, and `fill` empty.
Class* make_class(Runtime& runtime, std::string_view name, std::vector<Value> bases,
                  Class* metaclass, const std::function<void(Body&)>& fill);

/// A function that can be found but not called: calling it throws NotModelled. `name` must outlive
/// it.
Value placeholder(Runtime& runtime, std::string_view name);

/// `abstractmethod(function)`
Value mark_abstract(Runtime& runtime, Value function);

/// Removes the first word from `words` and returns it. Words are separated by one space.
std::string_view take_word(std::string_view& words);

[[noreturn]] inline void refuse(Refusal refusal, const std::string& message) {
  raise_type_error(message, refusal);
}

/// The positional argument at `index`. Raises TypeError if there is none.
Value argument(const Arguments& arguments, std::size_t index);
/// The same for an argument that must be a class.
Class* class_argument(const Arguments& arguments, std::size_t index);
/// The items of a tuple of bases. Throws NotModelled unless they are all classes.
std::vector<Class*> base_classes(Value bases);

/// The arguments of a metaclass's `__new__`.
struct ClassRequest {
  explicit ClassRequest(const Arguments& arguments);

  Class* metaclass;
  std::string name;
  std::vector<Class*> bases;
  Value body;
};

/// `super(after, cls).__new__(cls, ...)`, where `cls` is the first of the arguments.
Value call_next_new(Runtime& runtime, Class* after, const Arguments& arguments);
/// `super(after, self).name(...)`, where `self` is the first of the arguments.
Value call_next(Runtime& runtime, Class* after, std::string_view name, const Arguments& arguments);

/// Runtime::get_optional, for a name given as text.
Value optional_attribute(Runtime& runtime, Value target, std::string_view name);
/// `bool(value)`. Null counts as false.
bool is_true(Runtime& runtime, Value value);

/// Throws NotModelled for `what`, which names one thing.
[[noreturn]] inline void leave_out(const std::string& what) {
  throw NotModelled(what + " is not modelled");
}

template <typename Range, typename Item>
bool contains(const Range& range, const Item& item) {
  return std::ranges::find(range, item) != std::ranges::end(range);
}

inline bool at_least(const Runtime& runtime, int minor) {
  return runtime.version() >= Version{3, minor};
}

}  // namespace c3::types
