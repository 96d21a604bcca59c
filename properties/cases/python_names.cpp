#include "properties/cases/python_names.hpp"

#include <algorithm>

#include "properties/cases/labels.hpp"

namespace c3::check {
namespace {

using enum Trait;
using namespace suits;

constexpr unsigned kSequence = kList | kTuple | kText;
constexpr unsigned kEnum = kText | kNumber | kEnumeration;
constexpr bool kMetaclass = true;

constexpr auto kLibraryNames = std::to_array<LibraryName>({
    {"builtins", "object", {explicit_object}},
    {"builtins", "type", {metaclass}, 0, kOther, kMetaclass},
    {"builtins", "dict", {builtin}, 2, kMapping},
    {"builtins", "list", {builtin}, 1, kList},
    {"builtins", "tuple", {builtin}, 0, kTuple},
    {"builtins", "str", {builtin}, 0, kText},
    {"builtins", "int", {builtin}, 0, kNumber},
    {"builtins", "float", {builtin}, 0, kNumber},
    {"builtins", "set", {builtin}, 1, kSet},
    {"builtins", "bool", {builtin}, 0, kNumber},
    {"builtins", "range", {builtin}, 0, kOther},
    {"builtins", "BaseException", {builtin, exception}, 0, kOther},
    {"builtins", "Exception", {builtin, exception}, 0, kOther},
    {"builtins", "ValueError", {builtin, exception}, 0, kOther},
    {"builtins", "LookupError", {builtin, exception}, 0, kOther},
    {"builtins", "KeyError", {builtin, exception}, 0, kOther},
    {"builtins", "OSError", {builtin, exception}, 0, kOther},
    {"builtins", "ImportError", {builtin, exception}, 0, kOther},
    {"builtins", "StopIteration", {builtin, exception}, 0, kOther},
    {"abc", "ABC", {abc}},
    {"abc", "ABCMeta", {abc, metaclass}, 0, kOther, kMetaclass},
    {"collections.abc", "Sized", {collection_abc}},
    {"collections.abc", "Iterable", {collection_abc}, 1},
    {"collections.abc", "Collection", {collection_abc}, 1, kMapping | kList | kTuple | kSet},
    {"collections.abc", "Sequence", {collection_abc}, 1, kSequence},
    {"collections.abc", "MutableSequence", {collection_abc}, 1, kList},
    {"collections.abc", "Mapping", {collection_abc}, 2, kMapping},
    {"collections.abc", "MutableMapping", {collection_abc}, 2, kMapping},
    {"typing", "Generic", {generic}, 1},
    {"typing", "Protocol", {protocol}, 1},
    {"typing", "NamedTuple", {named_tuple}, 0, kTuple},
    {"typing", "TypedDict", {typed_dict}, 0, kMapping},
    {"typing", "List", {builtin, typing_alias}, 1, kList},
    {"typing", "Dict", {builtin, typing_alias}, 2, kMapping},
    {"typing", "Sized", {collection_abc, typing_alias}},
    {"typing", "Iterable", {collection_abc, typing_alias}, 1},
    {"typing", "Sequence", {collection_abc, typing_alias}, 1, kSequence},
    {"typing", "Mapping", {collection_abc, typing_alias}, 2, kMapping},
    {"enum", "Enum", {enumeration}, 0, kEnum},
    {"enum", "IntEnum", {enumeration, builtin}, 0, kNumber},
    {"enum", "Flag", {enumeration}, 0, kEnumeration},
    {"enum", "EnumMeta", {enumeration, metaclass}, 0, kOther, kMetaclass},
});

constexpr auto kSpecialMethods = std::to_array<SpecialMethod>({
    {"__call__", "", "{}()", 0, special_method, true},
    {"__len__", "", "len({})"},
    {"__getitem__", ", key", "{}[0]", 1},
    {"__add__", ", other", "{} + 0", 1},
    {"__get__", ", instance, owner", R"(type("Owner", (), dict(x={}))().x)", 2, descriptor},
    {"__set__", ", instance, value", R"(type("Owner", (), dict(x={}))().x = 0)", 2, descriptor},
});

}  // namespace

std::string LibraryName::spelling() const {
  return std::string(module == "builtins" ? "" : std::string(module) + ".").append(name);
}

std::span<const LibraryName> library_names() { return kLibraryNames; }

std::optional<Target> find_library_name(std::string_view spelling) {
  const std::size_t dot = spelling.rfind('.');
  const bool is_builtin = dot == std::string_view::npos;
  const std::string_view module = is_builtin ? "builtins" : spelling.substr(0, dot);
  const std::string_view name = is_builtin ? spelling : spelling.substr(dot + 1);
  const auto* const found = std::ranges::find_if(kLibraryNames, [&](const LibraryName& entry) {
    return entry.name == name && entry.module == module;
  });
  if (found == kLibraryNames.end()) return std::nullopt;
  return ~static_cast<Target>(found - kLibraryNames.begin());
}

std::span<const SpecialMethod> special_methods() { return kSpecialMethods; }

const SpecialMethod* find_special_method(std::string_view name) {
  const auto* const found = std::ranges::find(kSpecialMethods, name, &SpecialMethod::name);
  return found == kSpecialMethods.end() ? nullptr : found;
}

bool is_free_class_name(std::string_view name) {
  constexpr auto kNeeded = std::to_array<std::string_view>(
      {"T", "Any", "TypeVar", "abstractmethod", "classmethod", "len", "super", "self", "this",
       "cls", "builtins", "collections", "NameError"});
  const auto is_hidden = [&](const LibraryName& entry) {
    return entry.name == name || entry.module == name;
  };
  // The files are called case0, calls0 and so on, and a name that an import gives ends in '_'.
  const bool is_generated = name.starts_with("case") || name.starts_with("calls") ||
                            name.starts_with("Outer") || name.ends_with('_');
  return is_identifier(name) && !is_generated && std::ranges::count(kNeeded, name) == 0 &&
         std::ranges::none_of(kLibraryNames, is_hidden);
}

bool is_method_name(std::string_view name) {
  // No class of the library has a member that is called by one letter and some digits.
  const bool is_ordinary = !name.empty() && name[0] >= 'a' && name[0] <= 'w' &&
                           name.find_first_not_of("0123456789", 1) == std::string_view::npos;
  return is_ordinary || name == "__init__" || find_special_method(name) != nullptr;
}

}  // namespace c3::check
