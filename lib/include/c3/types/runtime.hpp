#pragma once

#include <deque>

#include "c3/linearize/merger.hpp"
#include "c3/types/object.hpp"
#include "c3/types/version.hpp"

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
};

/// CPython's classes, metaclasses, instances and attributes, without an interpreter.
///
/// It owns every object it makes and frees them together, so cycles cannot leak. Operations throw
/// Error where Python would raise. Each rule is a virtual function, so that a runtime that
/// departs from CPython on purpose can override just that one. It is not thread-safe.
class Runtime {
 public:
  explicit Runtime(Version version = {});
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  virtual ~Runtime() = default;

  [[nodiscard]] Version version() const { return version_; }
  [[nodiscard]] bool is_python2() const { return version_.major == 2; }
  [[nodiscard]] Class* object() const { return object_; }
  [[nodiscard]] Class* type() const { return type_; }
  Value none() { return &none_; }

  Symbol symbol(std::string_view name);
  [[nodiscard]] const std::string& name_of(Symbol name) const {
    return symbol_names_[static_cast<std::size_t>(name)];
  }
  Value integer(std::int64_t value);
  Value string(std::string_view text);
  Value tuple(Values items);
  Value dict();
  Value function(Callable body, Binding binding = Binding::method);
  /// Lets the memory of an instance or bound method be reused. The caller vouches that nothing
  /// refers to it any more. Other kinds are left alone.
  void discard(Value value);

  /// Runs a class statement. The result is whatever the metaclass returned.
  virtual Value define_class(const ClassStatement& statement);
  /// `callable(*positional, **keywords)`; on a class, this makes an instance.
  virtual Value call(Value callable, const Arguments& arguments);
  Value call(Value callable, std::initializer_list<Value> positional) {
    return call(callable, Arguments{{positional.begin(), positional.size()}});
  }
  /// `target.name`
  virtual Value get(Value target, Symbol name);
  /// `target.name = value`
  virtual void set(Value target, Symbol name, Value value);
  /// `super(after, target).name`
  virtual Value get_super(Class* after, Value target, Symbol name);
  /// `target.__bases__ = bases`. Every valid result is accepted, and a refusal changes nothing.
  virtual void set_bases(Class* target, Values bases);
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
  /// `type.mro`
  virtual std::vector<Class*> default_order(Class* target);
  /// Sets the order of `target`, through its metaclass's `mro()` if it has one.
  virtual void compute_order(Class* target);
  virtual void call_set_name(Class* created);
  virtual void call_init_subclass(Class* created, std::span<const Entry> keywords);
  /// The second half of `type.__call__`: `__init__`, if it is due.
  virtual void initialize(Class* called, Value created, const Arguments& arguments);
  /// Refuses arguments that reach `object.__new__` or `object.__init__`, where CPython does.
  virtual void check_excess_arguments(Class* target, bool in_new);
  virtual bool is_data_descriptor(Value value);
  /// Applies the descriptor protocol. `instance` is null for a read from the class. Values of
  /// built-in types other than functions may skip it.
  virtual Value bind(Value found, Value instance, Class* owner);
  /// Drops the cached lookups of `changed` and its descendants.
  virtual void invalidate(Class* changed);

  /// Calls what a lookup on the type of `self` found, without making a bound method.
  Value call_found(Value found, Value self, const Arguments& arguments);

  struct SpecialNames {
    Symbol call, create, init, init_subclass, prepare, set_name, mro, mro_entries, orig_bases,
        metaclass, get, set, remove, getattr;
  };
  [[nodiscard]] const SpecialNames& special() const { return special_; }

 private:
  struct CacheEntry {
    std::uint64_t version = 0;
    Symbol name{};
    Value value = nullptr;
  };

  template <typename T>
  T* make(std::deque<T>& pool, Class* type) {
    T& made = pool.emplace_back();
    made.kind = T::kKind;
    made.type = type;
    return &made;
  }
  Class* make_class(std::string_view name, Class* metaclass);
  Class* make_builtin(std::string_view name);
  Value make_instance(Class* of);
  void install_builtins();
  Value call_with(Function* function, Value first, const Arguments& arguments);
  Value construct(Class* target, const Arguments& arguments);
  Value construct_classic(Class* target, const Arguments& arguments);
  Value define_python2_class(const ClassStatement& statement);
  Value new_classic_class(const Arguments& arguments);
  std::vector<Class*> checked_bases(Values bases);
  void finish_class(Class* created, Value body);
  CacheEntry& cache_slot(const Class* owner, Symbol name);
  Value lookup_and_cache(Class* owner, Symbol name);
  static Value lookup_uncached(Class* owner, Symbol name);
  /// These give null where Python would go on to `__getattr__`.
  Value get_plain(Value target, Symbol name);
  Value get_optional(Value target, Symbol name);
  /// `__getattr__`, or else the error.
  Value get_missing(Value target, Symbol name);
  bool overrides_new(Class* target);

  Version version_;
  std::deque<std::string> symbol_names_;
  std::unordered_map<std::string_view, Symbol> symbols_;
  SpecialNames special_{};

  std::deque<Class> classes_;
  std::deque<Object> objects_;
  std::deque<Integer> integers_;
  std::deque<String> strings_;
  std::deque<Tuple> tuples_;
  std::deque<Function> functions_;
  std::deque<Method> methods_;
  std::vector<Value> spare_instances_;
  std::vector<Method*> spare_methods_;
  Object none_;

  Class* object_ = nullptr;
  Class* type_ = nullptr;
  Class* classic_type_ = nullptr;
  Class* integer_type_ = nullptr;
  Class* string_type_ = nullptr;
  Class* tuple_type_ = nullptr;
  Class* dict_type_ = nullptr;
  Class* function_type_ = nullptr;
  Class* method_type_ = nullptr;
  Value object_new_ = nullptr;
  Value object_init_ = nullptr;
  Value type_new_ = nullptr;
  Value type_call_ = nullptr;
  Value type_mro_ = nullptr;

  std::vector<CacheEntry> cache_;
  std::uint64_t last_version_ = 0;
  std::size_t call_depth_ = 0;
  Merger merger_;
  std::vector<ClassList> chains_;
};

}  // namespace c3::types
