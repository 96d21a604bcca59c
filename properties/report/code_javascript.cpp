#include <fmt/core.h>

#include "properties/report/code_writing.hpp"

namespace c3::check::code {

// JavaScript has no multiple inheritance, so the case is written as the data that a library takes.
std::string in_javascript(const Question& question) {
  const HierarchyCase& shown = question.shown;
  const Names keys = question.distinct_names();
  Names quoted;
  for (const std::string& key : keys) quoted.push_back(literal(key));

  // An object literal would not do: in one, the key "__proto__" sets the prototype.
  std::string out = "const graph = Object.fromEntries([\n";
  for (ClassId id = 0; id < shown.size(); ++id) {
    out += fmt::format("  [{}, [{}]],{}\n", quoted[id], join(question.listed_bases(id), quoted),
                       real_name_comment("//", keys[id], question.names[id]));
  }
  out += "]);\n";
  if (!shown.rebases.empty()) {
    out += "const rebases = [\n";
    for (const BasesChange& change : shown.rebases)
      out += fmt::format("  {{ class: {}, bases: [{}] }},\n", quoted[change.id],
                         join(change.bases, quoted));
    out += "];\n";
  }
  out += fmt::format("const ask = [{}];\n", join(shown.ask, quoted));
  if (question.lookups.empty()) return out;
  out += "const lookups = [\n";
  for (std::size_t index = 0; index < question.lookups.size(); ++index) {
    const Lookup& lookup = question.lookups[index];
    out += fmt::format(
        "  {{ attribute: \"{}\", class: {}, {}definedIn: [{}] }},\n", question.attribute(index),
        quoted[lookup.on],
        lookup.after == kNoClass ? "" : fmt::format("after: {}, ", quoted[lookup.after]),
        join(lookup.defined_in, quoted));
  }
  return out + "];\n";
}

}  // namespace c3::check::code
