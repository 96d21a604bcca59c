#include "c3/hierarchy/hier_format.hpp"
#include "c3/hierarchy/names.hpp"

namespace c3 {

std::vector<std::string> file_names(const Hierarchy& hierarchy) {
  const NameIndex index(hierarchy);
  std::vector<std::string> names;
  names.reserve(hierarchy.size());
  for (ClassId id = 0; id < hierarchy.size(); ++id) {
    std::string name(hierarchy.name(id));
    if (!is_plain_name(name) || index.find(name) != id) {
      name = (is_plain_name(name) ? name : "class") + "_" + std::to_string(id);
      while (index.find(name)) name += '_';
    }
    names.push_back(std::move(name));
  }
  return names;
}

std::string format_hierarchy(const Hierarchy& hierarchy, std::span<const Annotation> annotations,
                             std::span<const BasesChange> changes) {
  const std::vector<std::string> names = file_names(hierarchy);
  std::string text;
  const auto write = [&](ClassId id, std::vector<Attribute> attributes, ClassSpan bases) {
    Declaration line{names[id], std::move(attributes), {}};
    for (const ClassId base : bases) line.words.emplace_back(names.at(base));
    write_declaration(text, line);
  };
  for (ClassId id = 0; id < hierarchy.size(); ++id) {
    std::vector<Attribute> attributes;
    if (hierarchy.is_classic(id)) attributes.push_back({"classic", ""});
    if (names[id] != hierarchy.name(id) && !hierarchy.name(id).empty())
      attributes.push_back({"name", std::string(hierarchy.name(id))});
    for (; !annotations.empty() && annotations.front().id == id;
         annotations = annotations.subspan(1)) {
      attributes.push_back(annotations.front().attribute);
    }
    write(id, std::move(attributes), hierarchy.bases(id));
  }
  for (const BasesChange& change : changes) write(change.id, {{"rebase", ""}}, change.bases);
  return text;
}

}  // namespace c3
