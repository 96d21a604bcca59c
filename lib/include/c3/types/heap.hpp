#pragma once

#include <deque>

#include "c3/types/object.hpp"
#include "c3/types/version.hpp"

namespace c3::types {

/// The names that the rules of the object model mention. They are the same in every Runtime.
struct SpecialNames {
  /// `create` is `__new__`, `remove` is `__delete__`, and `klass` is `__class__`.
  Symbol call, create, init, init_subclass, prepare, set_name, mro, mro_entries, orig_bases,
      metaclass, get, set, remove, getattr, getattribute, setattr, delattr, slots, class_cell,
      class_getitem, klass, eq, hash;
};

/// The part of a Runtime that makes and owns values. It frees them together, so cycles cannot leak.
class Heap {
 public:
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;

  [[nodiscard]] Version version() const { return version_; }
  [[nodiscard]] bool is_python2() const { return version_.major == 2; }
  [[nodiscard]] Class* object() const { return object_; }
  [[nodiscard]] Class* type() const { return type_; }
  /// A built-in class such as `dict` or `KeyError`, made on first use. It has its real base and
  /// layout, and the names that it really defines. Most of those are placeholders, whose use throws
  /// NotModelled, as does asking for a class that the model or this version of Python lacks.
  Class* builtin(std::string_view name);
  Value none() { return &none_; }

  Symbol symbol(std::string_view name);
  [[nodiscard]] const std::string& name_of(Symbol name) const;
  [[nodiscard]] const SpecialNames& special() const { return special_; }

  Value integer(std::int64_t value);
  Value string(std::string_view text);
  Value tuple(Values items);
  Value dict();
  Value function(Callable body, Binding binding = Binding::method);
  /// An empty `__class__` cell, for ClassStatement::class_cell.
  Cell* cell();
  /// Lets the memory of an instance or bound method be reused. The caller vouches that nothing
  /// refers to it any more. Other kinds are left alone.
  void discard(Value value);

 protected:
  explicit Heap(Version version);
  ~Heap() = default;

  /// A class with a name and nothing else.
  Class* make_class(std::string_view name, Class* metaclass);
  Value make_instance(Class* of);
  Value make_method(Function* function, Value self);
  Field* make_field(const Class* owner, Symbol name, Field::Getter get, Field::Setter set);
  /// The descriptor for the slot at that position in the instances of `owner`.
  Field* make_slot(const Class* owner, Symbol name, std::size_t position);

  /// `types.ClassType`, the type of old-style classes. Null in Python 3.
  [[nodiscard]] Class* classic_type() const { return classic_type_; }
  /// Class ids count up from 0.
  [[nodiscard]] std::size_t class_count() const { return classes_.size(); }
  Class* class_with(ClassId id) { return &classes_[id]; }

 private:
  friend struct BuiltinMethods;

  template <typename T>
  T* make(std::deque<T>& pool, Class* type) {
    T& made = pool.emplace_back();
    made.kind = T::kKind;
    made.type = type;
    return &made;
  }
  /// `builtin(name)`, remembered in `known`.
  Class* builtin_once(Class*& known, std::string_view name) {
    return known != nullptr ? known : known = builtin(name);
  }
  /// A built-in class is made in two steps, because `object` and `type` must exist before any
  /// function can. `index` is a position in the table of built-in classes.
  Class* declare_builtin(std::size_t index);
  void fill_builtin(std::size_t index);

  Version version_;
  SpecialNames special_;
  /// The names that no built-in class has. The others are numbered once for all runtimes.
  std::deque<std::string> symbol_names_;
  std::unordered_map<std::string_view, Symbol> symbols_;

  std::deque<Class> classes_;
  std::deque<Object> objects_;
  std::deque<Integer> integers_;
  std::deque<String> strings_;
  std::deque<Tuple> tuples_;
  std::deque<Function> functions_;
  std::deque<Method> methods_;
  std::deque<Field> fields_;
  std::deque<Cell> cells_;
  std::vector<Value> spare_instances_;
  std::vector<Method*> spare_methods_;
  Object none_;

  /// By position in the table; null until made.
  std::vector<Class*> builtins_;
  Class* object_ = nullptr;
  Class* type_ = nullptr;
  Class* classic_type_ = nullptr;
  Class* function_type_ = nullptr;
  Class* field_type_ = nullptr;
  Class* integer_type_ = nullptr;
  Class* string_type_ = nullptr;
  Class* tuple_type_ = nullptr;
  Class* dict_type_ = nullptr;
  Class* method_type_ = nullptr;
};

}  // namespace c3::types
