#include "properties/cases/case_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <charconv>
#include <fstream>
#include <map>
#include <set>

#include "c3/text/errors.hpp"
#include "properties/cases/labels.hpp"
#include "properties/cases/program_file.hpp"

namespace c3::check {

namespace {

std::string format_hierarchy_case(const HierarchyCase& written, const Features& features) {
  std::vector<Annotation> annotations;
  if (written.rooted) annotations.push_back({0, {"root", ""}});
  bool asks_all_in_order = written.ask.size() == written.size();
  for (ClassId id = 0; id < written.size(); ++id) {
    if (written.classes[id].implied_root) annotations.push_back({id, {"implied", ""}});
    asks_all_in_order = asks_all_in_order && written.ask[id] == id;
  }
  for (std::size_t turn = 0; turn < written.ask.size() && !asks_all_in_order; ++turn) {
    annotations.push_back({written.ask[turn], {"ask", std::to_string(turn + 1)}});
  }
  std::ranges::stable_sort(annotations, {}, &Annotation::id);
  Hierarchy hierarchy;
  to_hierarchy(written, hierarchy, labels(written, features));
  return format_hierarchy(hierarchy, annotations, written.rebases);
}

}  // namespace

std::string format_case(const Case& written, const Features& features) {
  return by_kind(
      written,
      [&](const HierarchyCase& hierarchy) { return format_hierarchy_case(hierarchy, features); },
      [](const Scenario& scenario) { return format_scenario(scenario); },
      [](const Program& program) { return format_program(program); });
}

std::string_view extension_of(const Case& saved) {
  return by_kind(
      saved, [](const HierarchyCase&) { return "hier"; },
      [](const Scenario&) { return "scenario"; }, [](const Program&) { return "program"; });
}

HierarchyCase to_case(const Document& document, std::string_view source) {
  const Hierarchy& hierarchy = document.hierarchy;
  HierarchyCase read;
  for (ClassId id = 0; id < hierarchy.size(); ++id) {
    read.classes.push_back({{hierarchy.bases(id).begin(), hierarchy.bases(id).end()},
                            std::string(hierarchy.name(id)),
                            hierarchy.is_classic(id)});
  }
  read.rebases = document.changes;
  std::map<std::size_t, ClassId> turns;
  for (const auto& [id, attribute] : document.annotations) {
    const auto fail = [&, line = document.lines[id]](const char* cause) {
      throw InputError(source, line, cause);
    };
    if (attribute.key == "name") {
      read.classes[id].name = attribute.value;
    } else if (attribute.key == "root") {
      if (id != 0 || !read.bases(0).empty() || read.classes[0].classic)
        fail("[root] belongs on the first class, which is new-style and has no bases");
      read.rooted = true;
    } else if (attribute.key == "implied") {
      if (!read.rooted || read.bases(id) != ClassList{0})
        fail("[implied] belongs on a class whose only base is the [root]");
      read.classes[id].implied_root = true;
    } else {
      std::size_t turn = 0;
      const char* const end = attribute.value.data() + attribute.value.size();
      if (std::from_chars(attribute.value.data(), end, turn).ptr != end ||
          !turns.emplace(turn, id).second) {
        fail("[ask=N] needs a whole number that no other ask has");
      }
    }
  }
  for (const auto& [turn, id] : turns) read.ask.push_back(id);
  if (read.ask.empty()) read.ask_all();
  // Names that are just the default ones are not part of what a case tests.
  std::set<std::string_view> spelt_out;
  for (const Annotation& annotation : document.annotations)
    spelt_out.insert(annotation.attribute.value);
  std::size_t next_default = 0;
  for (ClassId id = 0; id < read.size(); ++id) {
    std::string& name = read.classes[id].name;
    if (read.rooted && id == 0) {
      name.clear();
    } else if (name == default_name(next_default) && !spelt_out.contains(name)) {
      name.clear();
      ++next_default;
    }
  }
  return read;
}

std::string extension_of_file(const std::filesystem::path& path) {
  return path.has_extension() ? boost::to_lower_copy(path.extension().string().substr(1)) : "";
}

bool is_case_extension(std::string_view extension) {
  return extension == "hier" || extension == "scenario" || extension == "program";
}

Case parse_case(std::string_view extension, std::string_view text, std::string_view source) {
  if (extension == "scenario") return parse_scenario(text, source);
  if (extension == "program") return parse_program(text, source);
  return to_case(parse_document(text, source), source);
}

Case read_case(const std::filesystem::path& path) {
  const std::string extension = extension_of_file(path);
  if (extension == "hier" || !is_case_extension(extension))
    return to_case(read_document(path), source_name(path));
  return parse_case(extension, read_file(path), source_name(path));
}

void write_atomically(const std::filesystem::path& path, std::string_view text) {
  namespace fs = std::filesystem;
  std::error_code error;
  // A device or a link has to be written through, not replaced.
  const bool replace = !fs::exists(fs::symlink_status(path, error)) ||
                       fs::is_regular_file(fs::symlink_status(path, error));
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  const fs::path draft =
      replace ? fs::path(fmt::format("{}.{}.tmp", path.string(), ::getpid())) : path;
  std::ofstream out(draft, std::ios::binary);
  out << text;
  out.close();
  error = out ? std::error_code() : std::error_code(errno, std::generic_category());
  if (out && replace) fs::rename(draft, path, error);
  if (out && !error) return;
  const std::string cause = error.message();
  if (replace) fs::remove(draft, error);
  throw std::runtime_error(fmt::format("{}: cannot write: {}", path.string(), cause));
}

std::filesystem::path save_case(const std::filesystem::path& folder, std::string_view stem,
                                const Case& saved, const Features& features,
                                std::string_view remark) {
  std::filesystem::path path =
      folder / fmt::format("{}-{:010x}.{}", stem, content_hash(saved) >> 24U, extension_of(saved));
  std::string comment(remark);
  std::ranges::replace_if(comment, [](unsigned char letter) { return letter < ' '; }, ' ');
  write_atomically(path, fmt::format("# {}\n{}", comment, format_case(saved, features)));
  return path;
}

}  // namespace c3::check
