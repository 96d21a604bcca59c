#include "builtin_arguments.hpp"

#include "messages.hpp"

namespace c3::types {
namespace {

bool is_one(const Arguments& arguments, Kind kind) {
  return arguments.positional.size() == 1 && arguments.keywords.empty() &&
         arguments.positional[0]->kind == kind;
}

/// Such a class is filled by `__init__`, and its `__new__` ignores the arguments.
bool is_mutable_container(const Class* owner) {
  return owner->name == "list" || owner->name == "dict" || owner->name == "set";
}

bool is_exception(Runtime& runtime, const Class* owner) {
  return runtime.is_subclass(owner, runtime.builtin("BaseException"));
}

[[noreturn]] void refuse_iteration() { raise_type_error("'int' object is not iterable"); }

}  // namespace

void check_new_arguments(Runtime& runtime, const Class* allocator, const Arguments& arguments) {
  const std::string& name = allocator->name;
  if (is_one(arguments, Kind::integer)) {
    if (name == "tuple" || name == "frozenset") refuse_iteration();
    if (name == "int" || name == "float" || name == "complex" || name == "str" ||
        is_mutable_container(allocator) || is_exception(runtime, allocator)) {
      return;
    }
  }
  if (name == "tuple" && is_one(arguments, Kind::tuple)) return;
  if (name == "str" && is_one(arguments, Kind::string)) return;
  throw NotModelled("this call of " + name + ".__new__ is not modelled");
}

void check_init_arguments(Runtime& runtime, const Class* owner, const Arguments& arguments) {
  if (is_one(arguments, Kind::integer)) {
    if (is_mutable_container(owner)) refuse_iteration();
    if (is_exception(runtime, owner)) return;
  }
  throw NotModelled("the arguments of " + owner->name + ".__init__ are not modelled");
}

}  // namespace c3::types
