// NamedTuple and TypedDict. Each is a function that becomes a hidden class in a list of bases. The
// metaclass of that class then makes a class with other bases than those written.
#include "typing_module.hpp"

namespace c3::types {
namespace {

/// `type.__new__(metaclass, name, bases, body)`, which bypasses the metaclass's own `__new__`.
Class* new_type(Runtime& runtime, Class* metaclass, std::string_view name, Values bases,
                Value body) {
  return as<Class>(runtime.call(runtime.get(runtime.type(), runtime.special().create),
                                {metaclass, runtime.string(name), runtime.tuple(bases), body}));
}

/// A function called `name` whose `__mro_entries__` is `entries`.
Value function_as_base(Runtime& runtime, std::string_view name, Callable entries) {
  Value function = placeholder(runtime, name);
  function->attributes.set(runtime.special().mro_entries, runtime.function(std::move(entries)));
  return function;
}

/// `collections.namedtuple(name, [])`
Class* make_empty_named_tuple(Runtime& runtime, std::string_view name) {
  return make_class(runtime, name, {runtime.builtin("tuple")}, nullptr, [&](Body& body) {
    body.no_slots();
    body.set("_fields", runtime.tuple({}));
    body.placeholders("_make _replace _asdict __repr__ __getnewargs__");
    body.define("__new__", [](Runtime& self, const Arguments& arguments) {
      if (arguments.positional.size() != 1 || !arguments.keywords.empty())
        raise_type_error("a named tuple without fields takes no arguments");
      return self.call(self.get(self.builtin("tuple"), self.special().create), arguments);
    });
  });
}

/// NamedTuple assigns the body's entries to a finished class, so `__init_subclass__` and
/// `__class_getitem__` do not become class methods, and are called without the class. A Callable
/// does not check its own arguments, so this wraps it in the check that Python would make.
Value requiring_arguments(Runtime& runtime, Value value, std::size_t count) {
  const auto* const plain = as<Function>(value);
  if (plain == nullptr || plain->binding != Binding::method) return value;
  return runtime.function([value, count](Runtime& self, const Arguments& arguments) {
    if (arguments.positional.size() < count) raise_type_error("missing a required argument");
    return self.call(value, arguments);
  });
}

void copy_into_named_tuple(Runtime& runtime, const Namespace& body, Class* target) {
  constexpr auto kReserved = std::to_array<std::string_view>(
      {"__new__", "__init__", "__slots__", "__getnewargs__", "_fields", "_field_defaults", "_make",
       "_replace", "_asdict", "_source"});
  const Symbol set_name = runtime.special().set_name;
  for (auto [key, value] : body.entries()) {
    const std::string& name = runtime.name_of(key);
    if (contains(kReserved, name)) {
      throw Error(kAttributeError, "Cannot overwrite NamedTuple attribute " + name,
                  Refusal::named_tuple);
    }
    if (name == "__init_subclass__") value = requiring_arguments(runtime, value, 1);
    if (name == "__class_getitem__") value = requiring_arguments(runtime, value, 2);
    runtime.set(target, key, value);
    if (at_least(runtime, 13) && runtime.lookup(value->type, set_name) != nullptr)
      runtime.call_special(value, set_name, {std::array<Value, 2>{target, runtime.string(name)}});
  }
}

}  // namespace

Value TypingModule::make_named_tuple() {
  Class* const metaclass =
      make_class(runtime_, "NamedTupleMeta", {runtime_.type()}, nullptr, [this](Body& body) {
        body.define("__new__", [this](Runtime&, const Arguments& arguments) {
          return new_named_tuple(arguments);
        });
      });
  named_tuple_base_ = new_type(runtime_, metaclass, "NamedTuple", {}, runtime_.dict());
  return function_as_base(
      runtime_, "NamedTuple", [this](Runtime& runtime, const Arguments& arguments) {
        const auto* const written = as<Tuple>(argument(arguments, 0));
        if (!at_least(runtime, 11) && written != nullptr && written->items.size() > 1)
          refuse(Refusal::named_tuple, "Multiple inheritance with NamedTuple is not supported");
        return runtime.tuple(std::array<Value, 1>{named_tuple_base_});
      });
}

Value TypingModule::new_named_tuple(const Arguments& arguments) {
  const ClassRequest request(arguments);
  const Namespace& body = request.body->attributes;
  if (!arguments.keywords.empty())
    raise_type_error("NamedTupleMeta.__new__() got an unexpected keyword argument");
  if (at_least(runtime_, 14) && body.find(runtime_.special().class_cell) != nullptr) {
    refuse(Refusal::named_tuple,
           "uses of super() and __class__ are unsupported in methods of NamedTuple subclasses");
  }
  std::vector<Value> bases;
  bool is_generic = false;
  for (Class* const base : request.bases) {
    if (base != named_tuple_base_ && base != generics_.generic())
      refuse(Refusal::named_tuple, "can only inherit from a NamedTuple type and Generic");
    is_generic = is_generic || base != named_tuple_base_;
    bases.push_back(base == named_tuple_base_ ? runtime_.builtin("tuple") : base);
  }
  if (body.find(runtime_.symbol("__annotations__")) != nullptr)
    leave_out("a NamedTuple with fields");

  Class* const created = make_empty_named_tuple(runtime_, request.name);
  if (bases.size() > 1) runtime_.set_bases(created, bases);
  // Without this, tuple's `__class_getitem__` would come before Generic's.
  if (is_generic)
    runtime_.set(created, runtime_.special().class_getitem, generics_.generic_class_getitem());
  copy_into_named_tuple(runtime_, body, created);
  if (is_generic)
    runtime_.call(runtime_.get(created, runtime_.special().init_subclass), Arguments{});
  return created;
}

Value TypingModule::make_typed_dict() {
  Class* const metaclass =
      make_class(runtime_, "_TypedDictMeta", {runtime_.type()}, nullptr, [this](Body& body) {
        body.define("__new__", [this](Runtime&, const Arguments& arguments) {
          return new_typed_dict(arguments);
        });
        // Calling a TypedDict class makes a plain dict, and runs none of the class's methods.
        body.set("__call__", runtime_.builtin("dict"));
      });
  generics_.set_typed_dict_metaclass(metaclass);
  typed_dict_base_ = new_type(runtime_, metaclass, "TypedDict", {}, runtime_.dict());
  return function_as_base(runtime_, "TypedDict", [this](Runtime& runtime, const Arguments&) {
    return runtime.tuple(std::array<Value, 1>{typed_dict_base_});
  });
}

Value TypingModule::new_typed_dict(const Arguments& arguments) {
  const ClassRequest request(arguments);
  for (const Entry& keyword : arguments.keywords) {
    const std::string& name = runtime_.name_of(keyword.name);
    if (at_least(runtime_, 15) && (name == "closed" || name == "extra_items"))
      leave_out("TypedDict's keyword " + name);
    if (name != "total")
      raise_type_error("_TypedDictMeta.__new__() got an unexpected keyword argument " +
                       quoted(name));
  }
  Class* const metaclass = typed_dict_base_->type;
  Class* const generic = generics_.generic();
  std::vector<Value> bases;
  for (const Class* base : request.bases) {
    if (base->type != metaclass && (base != generic || !at_least(runtime_, 11))) {
      refuse(Refusal::typed_dict,
             "cannot inherit from both a TypedDict type and a non-TypedDict base class");
    }
    if (runtime_.is_subclass(base, generic)) bases = {generic};
  }
  bases.push_back(runtime_.builtin("dict"));
  return new_type(runtime_, metaclass, request.name, bases, request.body);
}

}  // namespace c3::types
