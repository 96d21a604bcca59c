#include "properties/cases/labels.hpp"

#include <algorithm>
#include <unordered_set>

#include "c3/hierarchy/hier_format.hpp"
#include "properties/cases/python_names.hpp"

namespace c3::check {

std::string default_name(std::size_t number) {
  return number < 26 ? std::string(1, static_cast<char>('A' + number))
                     : std::string("C").append(std::to_string(number));
}

bool is_identifier(std::string_view name) {
  static const std::unordered_set<std::string_view> keywords{
      "False",  "None",    "True",     "and",  "as",     "assert", "async",  "await",
      "break",  "class",   "continue", "def",  "del",    "elif",   "else",   "except",
      "exec",   "finally", "for",      "from", "global", "if",     "import", "in",
      "is",     "lambda",  "nonlocal", "not",  "or",     "pass",   "print",  "raise",
      "return", "try",     "while",    "with", "yield"};
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  return !name.empty() && is_letter(name[0]) && !keywords.contains(name) &&
         std::ranges::all_of(
             name, [&](char c) { return is_letter(c) || c == '_' || (c >= '0' && c <= '9'); });
}

bool is_allowed_name(std::string_view name, const Features& features) {
  if (std::ranges::find(features.reserved, name) != features.reserved.end()) return false;
  if (name == features.root && !features.same_names) return false;
  if (features.support.has_hierarchies_as_programs) return is_free_class_name(name);
  return features.any_names ? !name.empty() && name.find('\0') == std::string_view::npos
                            : is_identifier(name);
}

std::vector<std::string> labels(const HierarchyCase& named, const Features& features) {
  std::unordered_set<std::string_view> taken;
  for (const ClassDecl& declared : named.classes) {
    if (!declared.name.empty()) taken.insert(declared.name);
  }
  std::vector<std::string> names;
  names.reserve(named.size());
  std::size_t next = 0;
  for (const ClassDecl& declared : named.classes) {
    std::string name =
        named.rooted && names.empty() ? features.root.value_or("object") : declared.name;
    while (name.empty()) {
      name = default_name(next++);
      if (taken.contains(name) || name == features.root ||
          std::ranges::count(features.reserved, name) != 0)
        name.clear();
    }
    names.push_back(std::move(name));
  }
  return names;
}

std::vector<std::string> distinct_labels(const HierarchyCase& named, const Features& features) {
  Hierarchy hierarchy;
  to_hierarchy(named, hierarchy, labels(named, features));
  return file_names(hierarchy);
}

}  // namespace c3::check
