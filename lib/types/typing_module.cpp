#include "typing_module.hpp"

namespace c3::types {
namespace {

struct BareAlias {
  std::string_view name;
  /// A class of `collections.abc`, or else a built-in one.
  std::string_view origin;
  int arity;
};

constexpr auto kBareAliases = std::to_array<BareAlias>({
    {"List", "list", 1},
    {"Dict", "dict", 2},
    {"Tuple", "tuple", Alias::kAnyCount},
    {"Set", "set", 1},
    {"FrozenSet", "frozenset", 1},
    {"Type", "type", 1},
    {"Sized", "Sized", 0},
    {"Hashable", "Hashable", 0},
    {"Iterable", "Iterable", 1},
    {"Iterator", "Iterator", 1},
    {"Container", "Container", 1},
    {"Callable", "Callable", 2},
    {"Reversible", "Reversible", 1},
    {"Collection", "Collection", 1},
    {"Sequence", "Sequence", 1},
    {"MutableSequence", "MutableSequence", 1},
    {"Mapping", "Mapping", 2},
    {"MutableMapping", "MutableMapping", 2},
    {"AbstractSet", "Set", 1},
    {"MutableSet", "MutableSet", 1},
});

struct SimpleProtocol {
  std::string_view name;
  std::string_view method;
};

constexpr auto kSimpleProtocols = std::to_array<SimpleProtocol>({
    {"SupportsInt", "__int__"},
    {"SupportsFloat", "__float__"},
    {"SupportsComplex", "__complex__"},
    {"SupportsBytes", "__bytes__"},
    {"SupportsIndex", "__index__"},
});

}  // namespace

Value TypingModule::find(std::string_view name) {
  const Symbol key = runtime_.symbol(name);
  if (Value known = names_.find(key)) return known;
  Value made = make(name);
  if (made != nullptr) names_.set(key, made);
  return made;
}

Value TypingModule::make(std::string_view name) {
  if (name == "Generic") return generics_.generic();
  if (name == "Protocol") return protocol();
  if (name == "Any") return make_any();
  if (name == "NamedTuple") return make_named_tuple();
  if (name == "TypedDict") return make_typed_dict();
  for (const BareAlias& alias : kBareAliases) {
    if (alias.name != name) continue;
    Class* const collection = abc_.find_collection(alias.origin);
    return generics_.bare_alias(collection != nullptr ? collection : runtime_.builtin(alias.origin),
                                alias.arity);
  }
  for (const SimpleProtocol& simple : kSimpleProtocols) {
    if (simple.name == name) return make_simple_protocol(name, simple.method);
  }
  return nullptr;
}

/// Any is a class from 3.11. Before that it is an object that refuses to be a base.
Value TypingModule::make_any() {
  if (!at_least(runtime_, 11)) {
    Class* const form = make_class(runtime_, "_SpecialForm", {}, nullptr, [](Body& body) {
      body.define("__mro_entries__", [](Runtime&, const Arguments&) -> Value {
        raise_type_error("Cannot subclass typing.Any");
      });
    });
    return runtime_.call(form, Arguments{});
  }
  Class* const metaclass = make_class(runtime_, "_AnyMeta", {runtime_.type()}, nullptr, {});
  any_ = make_class(runtime_, "Any", {}, metaclass, [this](Body& body) {
    body.define("__new__", [this](Runtime& runtime, const Arguments& arguments) {
      if (argument(arguments, 0) == any_) raise_type_error("Any cannot be instantiated");
      return call_next_new(runtime, any_, {arguments.positional.first(1)});
    });
  });
  return any_;
}

}  // namespace c3::types
