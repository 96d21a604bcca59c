// Calls, and the creation of instances.
#include <array>

#include "c3/types/runtime.hpp"
#include "messages.hpp"

namespace c3::types {

namespace {

/// Counts a call in progress. Calls nest as the program's own do, so they need a limit.
class Nesting {
 public:
  explicit Nesting(std::size_t& depth) : depth_(depth) {
    // A method counts twice, so this allows CPython's thousand of those.
    constexpr std::size_t kDeepest = 2000;
    if (depth_ == kDeepest) [[unlikely]]
      throw Error("RecursionError", "maximum recursion depth exceeded");
    ++depth_;
  }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { --depth_; }

 private:
  std::size_t& depth_;
};

}  // namespace

// NOLINTBEGIN(misc-no-recursion): Nesting bounds it.
Value Runtime::call(Value callable, const Arguments& arguments) {
  const Nesting nesting(call_depth_);
  if (const auto* plain = as<Function>(callable)) return plain->body(*this, arguments);
  if (const auto* method = as<Method>(callable))
    return call_with(method->function, method->self, arguments);
  if (callable->type == classic_type_) return construct_classic(as<Class>(callable), arguments);
  if (callable->type->classic) {
    Value hook = get_optional(callable, special_.call);
    if (hook == nullptr)
      throw Error(kAttributeError, callable->type->name + " instance has no __call__ method");
    return call(hook, arguments);
  }
  Value hook = lookup(callable->type, special_.call);
  if (hook == nullptr) raise_type_error(quoted(callable->type->name) + " object is not callable");
  if (hook == type_call_ && callable->kind == Kind::klass)
    return construct(as<Class>(callable), arguments);
  return call_found(hook, callable, arguments);
}

Value Runtime::call_with(Function* function, Value first, const Arguments& arguments) {
  const Nesting nesting(call_depth_);
  std::array<Value, 8> few{};
  std::vector<Value> many;
  const std::size_t count = arguments.positional.size() + 1;
  if (count > few.size()) many.resize(count);
  Value* const all = many.empty() ? few.data() : many.data();
  all[0] = first;
  std::ranges::copy(arguments.positional, all + 1);
  return function->body(*this, {{all, count}, arguments.keywords});
}

Value Runtime::call_found(Value found, Value self, const Arguments& arguments) {
  auto* const plain = as<Function>(found);
  if (plain != nullptr && plain->binding == Binding::method)
    return call_with(plain, self, arguments);
  return call(bind(found, self, self->type), arguments);
}

/// `type.__call__`
Value Runtime::construct(Class* target, const Arguments& arguments) {
  if (target == classic_type_) return new_classic_class(arguments);
  if (target == type_ && arguments.positional.size() == 1 && arguments.keywords.empty())
    return arguments.positional[0]->type;
  Value hook = lookup(target, special_.create);
  if (hook == nullptr) raise_type_error("cannot create " + quoted(target->name) + " instances");
  Value created = nullptr;
  if (auto* const plain = as<Function>(hook);
      plain != nullptr && plain->binding != Binding::classmethod) {
    created = call_with(plain, target, arguments);
  } else {
    std::vector<Value> positional{target};
    positional.insert(positional.end(), arguments.positional.begin(), arguments.positional.end());
    created = call(bind(hook, nullptr, target), {positional, arguments.keywords});
  }
  initialize(target, created, arguments);
  return created;
}

void Runtime::initialize(Class* called, Value created, const Arguments& arguments) {
  if (created->type != called && (created->type->classic || !is_subclass(created->type, called)))
    return;
  Value hook = lookup(created->type, special_.init);
  if (hook == nullptr) return;
  if (Value result = call_found(hook, created, arguments); result != none()) {
    raise_type_error(called->classic
                         ? "__init__() should return None"
                         : "__init__() should return None, not " + quoted(result->type->name));
  }
}

Value Runtime::construct_classic(Class* target, const Arguments& arguments) {
  if (lookup(target, special_.init) == nullptr &&
      !(arguments.positional.empty() && arguments.keywords.empty())) {
    raise_type_error("this constructor takes no arguments");
  }
  Value created = make_instance(target);
  initialize(target, created, arguments);
  return created;
}

// NOLINTEND(misc-no-recursion)

bool Runtime::overrides_new(Class* target) {
  return target->ever_overrode_new ||
         lookup(target, special_.create) != (target->is_metaclass ? type_new_ : object_new_);
}

// Each of the two accepts arguments only if the class overrides the other one and not this one.
void Runtime::check_excess_arguments(Class* target, bool in_new) {
  const bool has_new = target->is_metaclass || overrides_new(target);
  const bool has_init = lookup(target, special_.init) != object_init_;
  const bool overrides_this = in_new ? has_new : has_init;
  const bool overrides_other = in_new ? has_init : has_new;
  if (overrides_other && (!overrides_this || is_python2())) return;
  if (version_ < Version{3, 7})
    raise_type_error(in_new ? "object() takes no parameters"
                            : "object.__init__() takes no parameters");
  if (in_new) {
    raise_type_error(overrides_this
                         ? "object.__new__() takes exactly one argument (the type to instantiate)"
                         : target->name + "() takes no arguments");
  }
  raise_type_error((overrides_this ? "object" : target->name) +
                   ".__init__() takes exactly one argument (the instance to initialize)");
}

}  // namespace c3::types
