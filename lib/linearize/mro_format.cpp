#include "c3/linearize/mro_format.hpp"

#include <algorithm>

#include "c3/hierarchy/names.hpp"
#include "c3/text/errors.hpp"

namespace c3 {

std::vector<Resolution> parse_mro(std::string_view text, std::string_view source,
                                  const Document& document) {
  const Hierarchy& hierarchy = document.hierarchy;
  const NameIndex index(hierarchy);
  TextLines lines(text, source);
  const auto look_up = [&](std::string_view name) {
    const std::optional<ClassId> id = index.find(name);
    if (!id)
      lines.fail(mention(name) + " is not a class of the hierarchy" +
                 did_you_mean(name, hierarchy));
    return *id;
  };

  std::vector<Resolution> resolutions(hierarchy.size());
  std::vector<std::size_t> line_of(hierarchy.size());
  for (Declaration line; read_declaration(lines, line);) {
    const ClassId id = look_up(line.name);
    if (line_of[id] != 0)
      lines.fail(mention(line.name) + " is answered twice, first on line " +
                 std::to_string(line_of[id]));
    line_of[id] = lines.number();
    if (!line.attributes.empty()) lines.fail("a .mro line takes no attributes");
    if (line.words.empty())
      lines.fail("expected the order of " + mention(line.name) +
                 ", or a rejection such as !inconsistent");
    if (!line.words[0].starts_with('!')) {
      for (const std::string_view word : line.words)
        resolutions[id].classes.push_back(look_up(word));
      continue;
    }
    const auto* reason = std::ranges::find(kRejections, line.words[0].substr(1), to_string);
    if (reason == kRejections.end() || line.words.size() > 1) {
      lines.fail(
          "a rejection is one of !inconsistent, !duplicate-base, !cycle and !bad-base, alone");
    }
    resolutions[id].status = *reason;
  }
  resolutions.resize(document.lines.size());
  for (ClassId id = 0; id < resolutions.size(); ++id) {
    if (line_of[id] == 0)
      throw InputError(source, 0, "has no line for class " + mention(hierarchy.name(id)));
  }
  return resolutions;
}

}  // namespace c3
