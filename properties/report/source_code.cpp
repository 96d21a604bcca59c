#include "properties/report/source_code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "properties/cases/labels.hpp"
#include "properties/oracle/python_program.hpp"

namespace c3::check {
namespace {

using Names = std::vector<std::string>;

/// A string literal that means the same in Python, Perl and JavaScript.
std::string literal(std::string_view text) {
  std::string out = "\"";
  for (const char letter : text) {
    const bool special = static_cast<unsigned char>(letter) < ' ' ||
                         std::string_view("\"\\$@\x7F").find(letter) != std::string_view::npos;
    out += special ? fmt::format("\\x{:02x}", static_cast<int>(letter)) : std::string(1, letter);
  }
  return out + '"';
}

/// A distinct identifier for each class: its name if that will do.
Names identifiers(const Names& names) {
  constexpr std::array<std::string_view, 8> kUsedByUs{"TypeError", "error", "getattr", "inspect",
                                                      "object",    "print", "super",   "type"};
  Names result;
  for (std::size_t id = 0; id < names.size(); ++id) {
    const bool usable = is_identifier(names[id]) && std::ranges::count(kUsedByUs, names[id]) == 0 &&
                        std::ranges::count(result, names[id]) == 0;
    result.push_back(usable ? names[id] : fmt::format("_class{}", id));
  }
  return result;
}

std::string join(ClassSpan ids, const Names& names) {
  std::string out;
  for (const ClassId id : ids) out.append(out.empty() ? "" : ", ").append(names[id]);
  return out;
}

ClassSpan listed_bases(const Case& shown, ClassId id) {
  return shown.classes[id].implied_root ? ClassSpan() : shown.bases(id);
}

std::string python_question(const Case& shown, const Names& variables, const Features& features,
                            const Lookup* lookup) {
  if (lookup != nullptr) {
    const std::string instance = variables[lookup->on] + "()";
    return fmt::format("print(getattr({}, \"x\", None))\n",
                       lookup->after == kNoClass
                           ? instance
                           : fmt::format("super({}, {})", variables[lookup->after], instance));
  }
  std::string out;
  for (const ClassId id : shown.ask) {
    out += features.no_orders    ? fmt::format("print({})\n", variables[id])
           : shown.has_classic() ? fmt::format("print(inspect.getmro({}))\n", variables[id])
                                 : fmt::format("print({}.__mro__)\n", variables[id]);
  }
  return out;
}

std::string python(const Case& shown, const Names& names, const Features& features,
                   const Lookup* lookup) {
  Names variables = identifiers(names);
  if (shown.rooted) variables[0] = "object";
  const auto tuple = [&](ClassSpan ids) {
    return fmt::format("({}{})", join(ids, variables), ids.size() == 1 ? "," : "");
  };
  std::string out = shown.has_classic() ? "# Python 2\nimport inspect\n" : "";
  for (ClassId id = shown.rooted ? 1 : 0; id < shown.size(); ++id) {
    std::string bases =
        join(shown.has_classic() ? shown.bases(id) : listed_bases(shown, id), variables);
    if (bases.empty() && shown.has_classic() && !shown.classes[id].classic) bases = "object";
    const bool defines = lookup != nullptr && std::ranges::count(lookup->defined_in, id) != 0;
    out += fmt::format("class {}{}: {}\n", variables[id], bases.empty() ? "" : "(" + bases + ")",
                       defines ? "x = " + literal(variables[id]) : "pass");
    if (variables[id] != names[id])
      out += fmt::format("{}.__name__ = {}\n", variables[id], literal(names[id]));
  }
  for (const BasesChange& change : shown.rebases) {
    out += fmt::format("try: {}.__bases__ = {}\nexcept TypeError as error: print(error)\n",
                       variables[change.id], tuple(change.bases));
  }
  return out + python_question(shown, variables, features, lookup);
}

Names literals(Names names) {
  for (std::string& name : names) name = literal(name);
  return names;
}

std::string perl(const Case& shown, const Names& names) {
  const Names quoted = literals(names);
  std::string out = "use mro;\n";
  const auto assign = [&](ClassId id, ClassSpan bases) {
    out += fmt::format(
        "@{} = ({});\n",
        is_identifier(names[id]) ? names[id] + "::ISA" : "{" + literal(names[id] + "::ISA") + "}",
        join(bases, quoted));
  };
  for (ClassId id = 0; id < shown.size(); ++id) assign(id, shown.bases(id));
  for (const BasesChange& change : shown.rebases) assign(change.id, change.bases);
  for (const ClassId id : shown.ask)
    out += fmt::format("print join(\" \", @{{mro::get_linear_isa({}, \"c3\")}}), \"\\n\";\n",
                       quoted[id]);
  return out;
}

std::string solidity(const Case& shown, const Names& names) {
  const Names contracts = identifiers(names);
  std::string out = "// Solidity lists bases from the most basic to the most derived.\n";
  for (ClassId id = 0; id < shown.size(); ++id) {
    const ClassList reversed(shown.bases(id).rbegin(), shown.bases(id).rend());
    out += fmt::format("contract {}{}{} {{}}\n", contracts[id], reversed.empty() ? "" : " is ",
                       join(reversed, contracts));
  }
  return out;
}

std::string javascript(const Case& shown, const Names& names) {
  const Names quoted = literals(names);
  std::string out = "const graph = Object.fromEntries([\n";
  for (ClassId id = 0; id < shown.size(); ++id)
    out += fmt::format("  [{}, [{}]],\n", quoted[id], join(listed_bases(shown, id), quoted));
  return out + "]);\n";
}

}  // namespace

std::string source_code(const Case& shown, const Features& features, const Violation& violation) {
  if (shown.is_scenario()) {
    return fmt::format(
        "{}{}print('\\n'.join(_trace))\n", python_prelude(),
        python_program(shown.scenario, execute(shown.scenario, features.python), features.python));
  }
  const Names names = labels(shown, features);
  if (features.language == "perl") return perl(shown, names);
  if (features.language == "solidity") return solidity(shown, names);
  if (features.language == "javascript") return javascript(shown, names);
  const bool is_lookup =
      violation.symptom == Symptom::wrong_lookup || violation.symptom == Symptom::wrong_super;
  return python(shown, names, features,
                is_lookup ? &shown.lookups.at(violation.position) : nullptr);
}

}  // namespace c3::check
