#include "properties/programs/source_writing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "properties/cases/python_names.hpp"

namespace c3::check {
namespace {

/// By the value of Slots.
constexpr auto kSlotTuples = std::to_array<std::string_view>(
    {"", "()", R"(("x",))", R"(("__weakref__",))", R"(("__dict__",))", R"(("x", "__weakref__"))"});

std::string class_header(const Step& step, std::string_view name, const LinkedStep& linked) {
  std::string header = fmt::format("class {}{}", name, step.type_parameter ? "[T]" : "");
  for (std::size_t at = 0; at < linked.expressions.size(); ++at) {
    header.append(at == 0 ? "(" : ", ").append(at == step.uses.size() ? "metaclass=" : "");
    header += linked.expressions[at];
  }
  return header.append(linked.expressions.empty() ? ":" : "):");
}

}  // namespace

std::vector<std::string> statement_lines(const Program& program, const Linking& linking,
                                         const LinkedStep& linked,
                                         std::span<const std::string> members) {
  const Step& step = program.steps[linked.step];
  const std::string& name = linking.names[linked.step];
  if (step.verb == Verb::alias) return {fmt::format("{} = {}", name, linked.expressions[0])};

  std::vector<std::string> assignments;
  if (step.slots != Slots::none)
    assignments.push_back(
        fmt::format("__slots__ = {}", kSlotTuples[static_cast<std::size_t>(step.slots)]));
  if (step.constant) assignments.emplace_back("ONE = 1");
  std::vector<std::string> lines{class_header(step, name, linked)};
  if (!members.empty()) {
    for (const std::string& line : assignments) lines.push_back("    " + line);
    for (const std::string& line : members) lines.push_back("    " + line);
  } else if (assignments.empty()) {
    lines[0] += program.stub ? " ..." : " pass";
  } else {
    lines[0] += fmt::format(" {}", fmt::join(assignments, "; "));
  }
  if (!step.nested) return lines;
  for (std::string& line : lines) line.insert(0, "    ");
  lines.insert(lines.begin(), fmt::format("class {}:", holder_name(linking.labels[linked.step])));
  return lines;
}

std::vector<std::string> opening_lines(std::span<const LinkedStep> module) {
  std::vector<std::string> lines;
  for (const LinkedStep& linked : module)
    lines.insert(lines.end(), linked.library_lines.begin(), linked.library_lines.end());
  std::ranges::stable_partition(lines,
                                [](const std::string& line) { return !line.starts_with('_'); });
  return lines;
}

std::string question_line(const Step& step, const LinkedStep& linked) {
  const std::string& asked = linked.expressions[0];
  switch (step.verb) {
    case Verb::order:
      return fmt::format(R"(print(" ".join([_each.__name__ for _each in {}.__mro__])))", asked);
    case Verb::metaclass:
      return fmt::format("print(type({}).__name__)", asked);
    case Verb::class_call:
      return fmt::format("{}.{}()", asked, step.name);
    case Verb::super_call:
      return fmt::format("super({}, {}()).{}()", linked.expressions[1], asked, step.name);
    case Verb::call:
      if (const SpecialMethod* const special = find_special_method(step.name))
        return fmt::format(fmt::runtime(special->operation), asked + "()");
      return fmt::format("{}().{}()", asked, step.name);
    default:
      return asked + "()";
  }
}

std::string step_source(const Program& program, std::size_t step) {
  const Linking linking = link(program, "case0");
  const Step& shown = program.steps[step];
  const LinkedStep& linked =
      *std::ranges::find(linking.modules[shown.module], step, &LinkedStep::step);
  if (shown.is_question()) return question_line(shown, linked);
  return statement_lines(program, linking, linked).back().substr(shown.nested ? 4 : 0);
}

}  // namespace c3::check
