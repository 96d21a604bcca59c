// Calls, and the creation of instances.
#include <algorithm>
#include <array>

#include "builtin_arguments.hpp"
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

/// The built-in class that defines `value`, if it is a built-in function.
const Class* native_to(Value value) {
  const auto* const plain = as<Function>(value);
  return plain != nullptr ? plain->native_to : nullptr;
}

/// The text for an operation on a type that lacks its special method.
std::string unsupported(Version version, const Class* type, const std::string& method) {
  const std::string name = quoted(type->name);
  if (method == "__len__") return "object of type " + name + " has no len()";
  if (method == "__hash__") return "unhashable type: " + name;
  if (method == "__call__") return name + " object is not callable";
  if (method == "__iter__") return name + " object is not iterable";
  if (method == "__getitem__") {
    return name + (version < Version{3, 7} ? " object does not support indexing"
                                           : " object is not subscriptable");
  }
  return name + " object does not support " + method;
}

[[noreturn]] void refuse_abstract(const Runtime& runtime, const Class* target) {
  const bool quotes = runtime.version() >= Version{3, 12};
  std::vector<std::string> names;
  names.reserve(target->abstract_methods.size());
  for (const Symbol name : target->abstract_methods) names.push_back(runtime.name_of(name));
  std::ranges::sort(names);
  std::string message = "Can't instantiate abstract class " + target->name;
  message += quotes ? " without an implementation for abstract method" : " with abstract method";
  if (names.size() > 1 || runtime.version() < Version{3, 9}) message += 's';
  for (const std::string& name : names)
    message.append(&name == names.data() ? " " : ", ").append(quotes ? quoted(name) : name);
  raise_type_error(message, Refusal::abstract_instance);
}

}  // namespace

// NOLINTBEGIN(misc-no-recursion): Nesting bounds it.
Value Runtime::call(Value callable, const Arguments& arguments) {
  const Nesting nesting(call_depth_);
  if (const auto* plain = as<Function>(callable)) return plain->body(*this, arguments);
  if (const auto* method = as<Method>(callable))
    return call_with(method->function, method->self, arguments);
  if (callable->type == classic_type()) return construct_classic(as<Class>(callable), arguments);
  if (callable->type == type()) return construct(as<Class>(callable), arguments);
  if (callable->type->classic) {
    Value hook = get_optional(callable, special().call);
    if (hook == nullptr)
      throw Error(kAttributeError, callable->type->name + " instance has no __call__ method");
    return call(hook, arguments);
  }
  Value hook = lookup(callable->type, special().call);
  if (hook == nullptr) raise_type_error(unsupported(version(), callable->type, "__call__"));
  return call_found(hook, callable, arguments);
}

Value Runtime::call_special(Value target, Symbol name, const Arguments& arguments) {
  // An old-style instance has no such rule, and is asked as for any attribute.
  if (target->type->classic) return call(get(target, name), arguments);
  Value hook = lookup(target->type, name);
  if (hook == nullptr || (hook == none() && name == special().hash))
    raise_type_error(unsupported(version(), target->type, name_of(name)));
  return call_found(hook, target, arguments);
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
  if (target == classic_type()) return new_classic_class(arguments);
  if (target == type() && arguments.positional.size() == 1 && arguments.keywords.empty())
    return arguments.positional[0]->type;
  if (target == type() && arguments.positional.size() != 3)
    raise_type_error("type() takes 1 or 3 arguments");
  if (lookup(target, special().create) == nullptr)
    raise_type_error("cannot create " + quoted(target->name) + " instances");
  Value created = overrides_new(target) ? call_new(target, arguments) : allocate(target, arguments);
  initialize(target, created, arguments);
  return created;
}

/// `target.__new__(target, ...)`
Value Runtime::call_new(Class* target, const Arguments& arguments) {
  Value hook = get(target, special().create);
  if (auto* const plain = as<Function>(hook)) return call_with(plain, target, arguments);
  std::vector<Value> positional{target};
  positional.insert(positional.end(), arguments.positional.begin(), arguments.positional.end());
  return call(hook, {positional, arguments.keywords});
}

/// The built-in `__new__` that the layout of `target` needs. If no class overrides `__new__`,
/// CPython calls this one, whichever built-in `__new__` comes first in the order.
Value Runtime::allocate(Class* target, const Arguments& arguments) {
  const Class* const allocator = target->layout.allocator;
  if (allocator == type()) return new_class(target, arguments);
  const bool has_arguments = !arguments.positional.empty() || !arguments.keywords.empty();
  if (allocator == object()) {
    if (has_arguments) check_excess_arguments(target, true);
    if (!target->abstract_methods.empty()) refuse_abstract(*this, target);
    return make_instance(target);
  }
  if (allocator->is_final || allocator->name == "basestring")
    throw NotModelled("this call of " + allocator->name + ".__new__ is not modelled");
  if (has_arguments) check_new_arguments(*this, allocator, arguments);
  if (target->builtin) {
    Value given = has_arguments ? arguments.positional[0] : nullptr;
    if (given != nullptr && given->type == target) return given;
    if (const auto* number = as<Integer>(given); number != nullptr && target->name == "str")
      return string(std::to_string(number->value));
    if (target->name == "int") return integer(0);
    if (target->name == "str") return string("");
    if (target->name == "tuple") return tuple({});
    if (target->name == "dict") return dict();
  }
  return make_instance(target);
}

void Runtime::initialize(Class* called, Value created, const Arguments& arguments) {
  if (created->type != called && (created->type->classic || !is_subclass(created->type, called)))
    return;
  Value hook = lookup(created->type, special().init);
  if (hook == nullptr) return;
  if (Value result = call_found(hook, created, arguments); result != none()) {
    raise_type_error(called->classic
                         ? "__init__() should return None"
                         : "__init__() should return None, not " + quoted(result->type->name));
  }
}

Value Runtime::construct_classic(Class* target, const Arguments& arguments) {
  if (lookup(target, special().init) == nullptr &&
      !(arguments.positional.empty() && arguments.keywords.empty())) {
    raise_type_error("this constructor takes no arguments");
  }
  Value created = make_instance(target);
  initialize(target, created, arguments);
  return created;
}

// NOLINTEND(misc-no-recursion)

bool Runtime::overrides_new(Class* target) {
  if (target->classic) return false;
  return target->ever_overrode_new || native_to(lookup(target, special().create)) == nullptr;
}

// Each of the two accepts arguments only if the class overrides the other one and not this one.
void Runtime::check_excess_arguments(Class* target, bool in_new) {
  const bool has_new = target->layout.allocator != object() || overrides_new(target);
  const bool has_init = native_to(lookup(target, special().init)) != object();
  const bool overrides_this = in_new ? has_new : has_init;
  const bool overrides_other = in_new ? has_init : has_new;
  if (overrides_other && (!overrides_this || is_python2())) return;
  if (version() < Version{3, 7})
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
