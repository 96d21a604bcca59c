// What programs take from Python itself: classes of its library, and special methods.
#pragma once

#include "properties/cases/program.hpp"
#include "properties/cases/traits.hpp"

namespace c3::check {

/// Library classes can be bases together only if their methods agree. Each bit stands for one kind
/// of object, and a class has the bits of all the kinds that its methods suit.
namespace suits {
inline constexpr unsigned kMapping = 1, kList = 2, kTuple = 4, kText = 8, kSet = 16, kNumber = 32,
                          kOther = 64, kEnumeration = 128, kAll = 255;
}  // namespace suits

struct LibraryName {
  std::string_view module;
  std::string_view name;
  Traits traits;
  /// How many type arguments it takes.
  std::size_t parameters = 0;
  unsigned suits = suits::kAll;
  bool is_metaclass = false;

  /// As `.program` files and reports write it.
  [[nodiscard]] std::string spelling() const;
};

/// Findings are named by a hash that covers positions in this list, so add to its end.
std::span<const LibraryName> library_names();
inline const LibraryName& library_name(Target target) {
  return library_names()[~static_cast<std::uint32_t>(target)];
}
std::optional<Target> find_library_name(std::string_view spelling);
/// The same for a spelling that is known to be in the list.
inline Target library(std::string_view spelling) { return find_library_name(spelling).value(); }

struct SpecialMethod {
  std::string_view name;
  /// Its parameters after the first, each with a comma in front.
  std::string_view parameters;
  /// A statement that makes Python call it on the object `{}`.
  std::string_view operation;
  /// How many arguments that statement passes.
  std::size_t arguments = 0;
  Trait trait = Trait::special_method;
  /// It takes any arguments, so a checker shows which definition it found.
  bool is_for_checkers = false;
};

std::span<const SpecialMethod> special_methods();
/// Null for an ordinary name, and for `__init__`.
const SpecialMethod* find_special_method(std::string_view name);

/// Whether a program can give a class this name without hiding one that its code needs.
bool is_free_class_name(std::string_view name);
/// Whether a program can have a method of this name.
bool is_method_name(std::string_view name);

}  // namespace c3::check
