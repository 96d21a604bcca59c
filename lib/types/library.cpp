#include "c3/types/library.hpp"

#include "enum_module.hpp"
#include "typing_module.hpp"

namespace c3::types {

struct Library::Modules {
  explicit Modules(Runtime& owner)
      : runtime(owner),
        generics(owner),
        abc(owner, generics),
        typing(owner, generics, abc),
        enumerations(owner) {}

  /// Throws NotModelled, naming `what`, if the Runtime's version is older than 3.`minor`.
  void require(int minor, std::string_view what) const {
    if (!at_least(runtime, minor))
      leave_out(std::string(what) + " before Python 3." + std::to_string(minor));
  }

  Runtime& runtime;
  Generics generics;
  AbcModule abc;
  TypingModule typing;
  EnumModule enumerations;
};

Library::Library(Runtime& runtime) : modules_(std::make_unique<Modules>(runtime)) {}

Library::~Library() = default;

Value Library::find(std::string_view module, std::string_view name) {
  if (module == "builtins") return modules_->runtime.builtin(name);
  modules_->require(9, module);
  Value found = nullptr;
  if (module == "abc") found = modules_->abc.find(name);
  if (module == "collections.abc") found = modules_->abc.find_collection(name);
  if (module == "typing") found = modules_->typing.find(name);
  if (module == "enum") found = modules_->enumerations.find(name);
  if (found == nullptr) leave_out(std::string(module).append(".").append(name));
  return found;
}

Value Library::type_variable(std::string_view name) {
  modules_->require(9, "TypeVar");
  return modules_->generics.type_variable(name);
}

Value Library::subscript(Value target, Values arguments) {
  return modules_->generics.subscript(target, arguments);
}

Value Library::implied_generic_base(Values variables) {
  modules_->require(12, "a class with type parameters");
  return modules_->generics.implied_base(variables);
}

Value Library::abstract(Value function) {
  if (function->kind != Kind::function) leave_out("an abstract value that is no function");
  return mark_abstract(modules_->runtime, function);
}

}  // namespace c3::types
