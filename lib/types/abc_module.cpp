#include "abc_module.hpp"

#include <bitset>

#include "library_support.hpp"

namespace c3::types {
namespace {

/// A class of `collections.abc`. Each list of names is separated by spaces.
struct Collection {
  std::string_view name;
  std::string_view bases = {};
  std::string_view abstract_methods = {};
  std::string_view mixin_methods = {};
  bool counts_as_protocol = false;
};

/// Each class comes after its bases.
constexpr std::array<Collection, AbcModule::kCollectionCount> kCollections{{
    {"Sized", "", "__len__", "", true},
    {"Iterable", "", "__iter__", "", true},
    {"Container", "", "__contains__", "", true},
    {"Hashable", "", "__hash__", "", true},
    {"Callable", "", "__call__", "", true},
    {"Iterator", "Iterable", "__next__", "__iter__", true},
    {"Reversible", "Iterable", "__reversed__", "", true},
    {"Collection", "Sized Iterable Container", "", "", true},
    {"Sequence", "Reversible Collection", "__getitem__",
     "__contains__ __iter__ __reversed__ count index"},
    {"MutableSequence", "Sequence", "__setitem__ __delitem__ insert",
     "__iadd__ append clear extend pop remove reverse"},
    {"Mapping", "Collection", "__getitem__", "__contains__ __eq__ get items keys values"},
    {"MutableMapping", "Mapping", "__setitem__ __delitem__", "clear pop popitem setdefault update"},
    {"Set", "Collection", "",
     "__eq__ __le__ __lt__ __ge__ __gt__ __and__ __or__ __sub__ __xor__ __rand__ __ror__ __rsub__ "
     "__rxor__ isdisjoint"},
    {"MutableSet", "Set", "add discard", "__iand__ __ior__ __isub__ __ixor__ clear pop remove"},
}};

/// The position of `name` in kCollections, or its size if the name is absent.
std::size_t index_of(std::string_view name) {
  return static_cast<std::size_t>(std::ranges::find(kCollections, name, &Collection::name) -
                                  kCollections.begin());
}

bool is_abstract(Runtime& runtime, Value value) {
  if (value == nullptr) return false;
  if (const auto* method = as<Method>(value)) value = method->function;
  return is_true(runtime, optional_attribute(runtime, value, "__isabstractmethod__"));
}

/// A name is abstract if the class's own value for it is, or if it is abstract in a direct base and
/// the class still finds an abstract value. Only ABCMeta does this, so `abstractmethod` in a plain
/// class has no effect, even on subclasses that have ABCMeta.
std::vector<Symbol> abstract_methods(Runtime& runtime, Class* created) {
  std::vector<Symbol> names;
  // The test can run a user's `__getattr__`, which may change the class.
  const std::vector<Entry> own(created->attributes.entries().begin(),
                               created->attributes.entries().end());
  for (const auto& [name, value] : own) {
    if (is_abstract(runtime, value)) names.push_back(name);
  }
  for (const Class* base : created->bases) {
    for (const Symbol name : base->abstract_methods) {
      if (is_abstract(runtime, runtime.get_optional(created, name)) && !contains(names, name))
        names.push_back(name);
    }
  }
  return names;
}

/// `Callable.__class_getitem__`, which takes two arguments. From 3.10 the first must be a list, a
/// tuple, an ellipsis or a ParamSpec, and of those the model has only tuples. 3.9 treats any other
/// number of arguments as a container would.
Value subscript_callable(Runtime& runtime, Generics& generics, const Arguments& arguments) {
  const bool strict = at_least(runtime, 10);
  const auto* const key = as<Tuple>(argument(arguments, 1));
  if (key != nullptr && key->items.size() == 2 && (!strict || key->items[0]->kind == Kind::tuple))
    leave_out("Callable with arguments");
  if (!strict) return runtime.call(generics.plain_class_getitem(), arguments);
  refuse(Refusal::generic, "Callable must be used as Callable[[arg, ...], result].");
}

}  // namespace

Class* AbcModule::metaclass() {
  if (metaclass_ != nullptr) return metaclass_;
  metaclass_ = make_class(runtime_, "ABCMeta", {runtime_.type()}, nullptr, [this](Body& body) {
    body.define("__new__", [this](Runtime& runtime, const Arguments& arguments) {
      auto* const created = as<Class>(call_next_new(runtime, metaclass_, arguments));
      if (created == nullptr) leave_out("ABCMeta making something that is no class");
      created->abstract_methods = abstract_methods(runtime, created);
      return created;
    });
    body.placeholders("register __instancecheck__ __subclasscheck__");
  });
  return metaclass_;
}

Class* AbcModule::find(std::string_view name) {
  if (name == "ABCMeta") return metaclass();
  if (name != "ABC") return nullptr;
  if (abc_ == nullptr) abc_ = make_class(runtime_, name, {}, metaclass(), &Body::no_slots);
  return abc_;
}

Class* AbcModule::find_collection(std::string_view name) {
  const std::size_t wanted = index_of(name);
  if (wanted == kCollectionCount) return nullptr;
  // Walk the table backwards to mark the missing ancestors, then forwards to make them.
  std::bitset<kCollectionCount> missing;
  missing[wanted] = collections_[wanted] == nullptr;
  for (std::size_t index = wanted + 1; index-- > 0;) {
    if (!missing[index]) continue;
    for (std::string_view bases = kCollections[index].bases; !bases.empty();) {
      const std::size_t base = index_of(take_word(bases));
      missing[base] = collections_[base] == nullptr;
    }
  }
  for (std::size_t index = 0; index <= wanted; ++index) {
    if (missing[index]) collections_[index] = make_collection(index);
  }
  return collections_[wanted];
}

Class* AbcModule::make_collection(std::size_t index) {
  const Collection& collection = kCollections[index];
  const std::string_view name = collection.name;
  std::vector<Value> bases;
  for (std::string_view names = collection.bases; !names.empty();)
    bases.push_back(collections_[index_of(take_word(names))]);
  return make_class(runtime_, name, std::move(bases), metaclass(), [&](Body& body) {
    body.no_slots();
    body.abstract_placeholders(collection.abstract_methods);
    body.placeholders(collection.mixin_methods);
    if (name == "Iterable" || name == "Container")
      body.set("__class_getitem__", generics_.plain_class_getitem());
    if (name == "Callable") {
      const auto subscript = [this](Runtime& runtime, const Arguments& arguments) {
        return subscript_callable(runtime, generics_, arguments);
      };
      body.define("__class_getitem__", subscript, Binding::classmethod);
    }
    if (name == "Mapping") body.set("__reversed__", runtime_.none());
  });
}

bool AbcModule::counts_as_protocol(const Class* base) const {
  const std::size_t index = index_of(base->name);
  return index != kCollectionCount && collections_[index] == base &&
         kCollections[index].counts_as_protocol;
}

}  // namespace c3::types
