#pragma once

#include "c3/linearize/merger.hpp"
#include "c3/types/heap.hpp"
#include "c3/types/lookup_cache.hpp"

namespace c3::types {

/// `class name(*bases, metaclass=metaclass, **keywords): body`
struct ClassStatement {
  std::string_view name;
  std::vector<Value> bases = {};
  /// In Python 2 this stands for a `__metaclass__` in the body, which the body may also set itself.
  Value metaclass = nullptr;
  std::vector<Entry> keywords = {};
  std::function<void(Namespace&)> body = {};
  /// Python 2 only: the module's `__metaclass__`.
  Value module_metaclass = nullptr;
  /// Python 3 only: a new `Runtime::cell()` if a function of the body mentions `super` or
  /// `__class__`. Those functions pass it to `get_implicit_super`.
  Cell* class_cell = nullptr;
};

/// CPython's classes, metaclasses, instances and attributes, without an interpreter.
///
/// Heap makes and owns the values, and this class holds the rules. Operations throw Error where
/// Python would raise, and NotModelled where Python would do something that the model cannot. Each
/// rule is a virtual function, so that a runtime that departs from CPython on purpose can override
/// just that one. It is not thread-safe.
class Runtime : public Heap {
 public:
  explicit Runtime(Version version = {}) : Heap(version) {}
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  virtual ~Runtime() = default;

  /// Runs a class statement. The result is whatever the metaclass returned.
  virtual Value define_class(const ClassStatement& statement);
  /// `callable(*positional, **keywords)`; on a class, this makes an instance.
  virtual Value call(Value callable, const Arguments& arguments);
  Value call(Value callable, std::initializer_list<Value> positional) {
    return call(callable, Arguments{{positional.begin(), positional.size()}});
  }
  /// The call of a special method that `len(target)` or `target[...]` makes. Only the type of
  /// `target` is searched, and TypeError is raised if it lacks the method. The operator's own
  /// steps, such as trying a reflected method or checking the result, are left to the caller.
  virtual Value call_special(Value target, Symbol name, const Arguments& arguments);
  /// `target.name`
  virtual Value get(Value target, Symbol name);
  /// `getattr(target, name, None)`, with null for a missing attribute.
  Value get_optional(Value target, Symbol name);
  /// `target.name = value`
  virtual void set(Value target, Symbol name, Value value);
  /// `del target.name`
  virtual void remove(Value target, Symbol name);
  /// `super(after, target).name`
  virtual Value get_super(Class* after, Value target, Symbol name);
  /// `super().name` in a function that has that cell, or null for none, and whose named parameters
  /// have those values.
  virtual Value get_implicit_super(const Cell* class_cell, Values parameters, Symbol name);
  /// `target.__bases__ = bases`. A refusal changes nothing.
  virtual void set_bases(Class* target, Values bases);
  /// Whether `base` is in the order of `derived`. This is the test that the rules use themselves;
  /// like `is_instance`, it asks no `__subclasscheck__` or `__instancecheck__`.
  [[nodiscard]] virtual bool is_subclass(const Class* derived, const Class* base) const;
  [[nodiscard]] bool is_instance(Value value, const Class* of) const;
  /// The first `name` along the order of `owner`, or null. Cached.
  virtual Value lookup(Class* owner, Symbol name);
  /// `root` and its descendants, bases first.
  static std::vector<Class*> with_descendants(Class* root);

 protected:
  virtual std::vector<Value> resolve_mro_entries(Values bases);
  virtual Class* most_derived_metaclass(Class* candidate, Values bases);
  virtual Value prepare_namespace(Value metaclass, const Arguments& arguments);
  /// `type.__new__`
  virtual Value new_class(Class* metaclass, const Arguments& arguments);
  /// The base whose layout holds those of all the others. Refuses bases that have no such one.
  virtual Class* best_base(Values bases);
  /// Sets the layout of a class that has its bases and attributes, and adds its slots.
  virtual void lay_out(Class* created);
  /// `type.mro`
  virtual std::vector<Class*> default_order(Class* target);
  /// Sets the order of `target`, through its metaclass's `mro()` if it has one.
  virtual void compute_order(Class* target);
  virtual void call_set_name(Class* created);
  virtual void call_init_subclass(Class* created, std::span<const Entry> keywords);
  /// Refuses the result of a class statement if the `__class__` cell does not hold it.
  virtual void check_class_cell(const ClassStatement& statement, Class* result);
  /// The second half of `type.__call__`: `__init__`, if it is due.
  virtual void initialize(Class* called, Value created, const Arguments& arguments);
  /// Refuses arguments that reach `object.__new__` or `object.__init__`, where CPython does.
  virtual void check_excess_arguments(Class* target, bool in_new);
  virtual bool is_data_descriptor(Value value);
  /// Applies the descriptor protocol. `instance` is null for a read from the class. Values of
  /// built-in types other than functions and fields may skip it.
  virtual Value bind(Value found, Value instance, Class* owner);
  /// Drops the cached lookups of `changed` and its descendants.
  virtual void invalidate(Class* changed);

  /// Calls what a lookup on the type of `self` found, without making a bound method.
  Value call_found(Value found, Value self, const Arguments& arguments);

 private:
  friend struct BuiltinMethods;

  // Making classes.
  Value define_python2_class(const ClassStatement& statement);
  Value new_classic_class(const Arguments& arguments);
  Class* start_class(std::string_view name, Class* metaclass, Values bases, Value body);
  void apply_implicit_members(Class* created);
  void link_class(Class* created);
  std::vector<Class*> checked_order(Class* target, Value returned);

  // Calling, and making instances.
  Value call_with(Function* function, Value first, const Arguments& arguments);
  Value construct(Class* target, const Arguments& arguments);
  Value construct_classic(Class* target, const Arguments& arguments);
  Value call_new(Class* target, const Arguments& arguments);
  Value allocate(Class* target, const Arguments& arguments);
  bool overrides_new(Class* target);

  // Attributes. These two give null where Python would go on to `__getattr__`.
  Value get_plain(Value target, Symbol name);
  Value get_without_hooks(Value target, Class* as_class, Symbol name);
  /// `__getattr__`, or else the error.
  Value get_missing(Value target, Symbol name);
  Value find_on_type(Value target, Symbol name);
  /// For these, a null `value` deletes.
  void assign(Value target, Symbol name, Value value);
  void assign_without_hooks(Value target, Symbol name, Value value);
  void assign_through(Value descriptor, Value target, Value value);
  void note_class_attribute(Symbol name);

  LookupCache cache_;
  /// Whether any class has had a `__getattribute__`, `__setattr__` or `__delattr__` of its own.
  /// Until one has, no read or write needs to look for them.
  bool has_attribute_hooks_ = false;
  std::size_t call_depth_ = 0;
  Merger merger_;
  std::vector<ClassList> chains_;
};

}  // namespace c3::types
