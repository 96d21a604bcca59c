#include "properties/oracle/python_program.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "properties/oracle/python_helpers.hpp"
#include "properties/oracle/python_members.hpp"

namespace c3::check {
namespace {

using Lines = PythonLines;

/// Writes the statements of a scenario. Where the scenario has no member that a helper is there to
/// deal with, the statement is written without that helper.
class ProgramWriter {
 public:
  ProgramWriter(const Scenario& scenario, const Execution& execution, types::Version version,
                PythonStyle style)
      : scenario_(scenario),
        facts_(execution.facts),
        version_(version),
        style_(style),
        names_(scenario_names(scenario)) {
    for (const Statement& statement : scenario) {
      has_metaclass_ |= statement.metaclass.has_value();
      for (const Attribute& member : statement.members) {
        has_custom_order_ |= member.key == "mro";
        needs_latest_ |= uses_latest(member);
        may_replace_class_ |= member.value == "latest" || member.value == "legs";
      }
    }
  }

  /// One statement, followed by the logging of its result.
  [[nodiscard]] Lines lines(std::size_t index) const {
    Lines written = statement_lines(index);
    const Statement& statement = scenario_[index];
    const std::string& name = names_[index];
    if (!statement.binds_name()) return written;
    const bool may_be_latest = statement.declares_class() || statement.action == Action::call;
    if (!is_plain()) {
      written.push_back(
          fmt::format("{}({})", needs_latest_ && may_be_latest ? "_bound" : "_done", name));
      return written;
    }
    if (statement.action == Action::call || (statement.declares_class() && has_metaclass_))
      written.push_back(result(name));
    if (needs_latest_ && facts_[index].binds_latest)
      written.push_back(fmt::format("_latest[:] = [{}]", name));
    return written;
  }

 private:
  [[nodiscard]] bool is_plain() const { return style_ == PythonStyle::plain; }

  [[nodiscard]] std::string result(const std::string& expression) const {
    return fmt::format("{}({})", is_plain() ? "print" : "_done", expression);
  }

  /// A statement that has no result. The trace has a line for it all the same.
  [[nodiscard]] Lines without_result(const std::string& line) const {
    return is_plain() ? Lines{line} : Lines{line, result("None")};
  }

  [[nodiscard]] Lines statement_lines(std::size_t index) const {
    const Statement& statement = scenario_[index];
    const std::string& name = names_[index];
    const std::string& argument = statement.argument;
    Lines operands;
    for (const Reference operand : statement.operands) operands.push_back(name_of(operand));
    const auto tuple_from = [&](std::size_t first) {
      return fmt::format("({}{})", fmt::join(std::span(operands).subspan(first), ", "),
                         operands.size() == first + 1 ? "," : "");
    };
    switch (statement.action) {
      case Action::define:
        return class_lines(index, operands);
      case Action::make:
        return {fmt::format("{0} = {1}('{0}', {2}, {{}})", name,
                            name_of(statement.metaclass.value_or(kType)), tuple_from(0))};
      case Action::function:
        return {fmt::format("def {}(*args, **kw):", name),
                fmt::format("    {}('{}', args, kw)", is_plain() ? "print" : "_log", name),
                argument == "build" ? "    return type(*args)" : "    return 42"};
      case Action::alias:
        return {fmt::format("{0} = _alias('{0}', {1})", name, tuple_from(0))};
      case Action::call:
        return {fmt::format("{} = {}({}{})", name, operands[0], argument == "keyword" ? "k=" : "",
                            argument.empty() ? "" : "1")};
      case Action::get:
        return {result(python_use(operands[0] + "." + argument, style_, facts_[index].met))};
      case Action::set:
        return without_result(
            argument == "__len__"
                ? fmt::format("{}.__len__ = lambda *args: {}", operands[0], index + 1)
                : fmt::format("{}.{} = 'v{}'", operands[0], argument, index + 1));
      case Action::remove:
        return without_result(fmt::format("del {}.{}", operands[0], argument));
      case Action::super:
        return {result(
            python_use("super" + tuple_from(0) + "." + argument, style_, facts_[index].met))};
      case Action::length:
        return {result("len(" + operands[0] + ")")};
      case Action::order:
        return {
            result(is_plain() ? operands[0] + ".__mro__" : "tuple(" + operands[0] + ".__mro__)")};
      case Action::best_base:
        return {result(operands[0] + ".__base__")};
      case Action::isinstance:
        return {result("isinstance" + tuple_from(0))};
      case Action::issubclass:
        return {result("issubclass" + tuple_from(0))};
      case Action::rebase:
        return without_result(has_custom_order_ && !is_plain()
                                  ? fmt::format("_rebase({}, {})", operands[0], tuple_from(1))
                                  : fmt::format("{}.__bases__ = {}", operands[0], tuple_from(1)));
    }
    return {};
  }

  [[nodiscard]] std::string name_of(Reference reference) const {
    if (reference < 0) return reference == kObject ? "object" : "type";
    return names_[static_cast<std::size_t>(reference)];
  }

  [[nodiscard]] Lines class_lines(std::size_t index, Lines header) const {
    const Statement& statement = scenario_[index];
    const std::string& name = names_[index];
    // The `__class__` cell that comes with the name `super` makes a difference only if a metaclass
    // returns another class than the one that it was asked for.
    const bool avoids_cell = !is_plain() || (may_replace_class_ && version_.major > 2);
    const MemberWriter members{name, facts_[index], style_, avoids_cell ? "_super" : "super"};
    Lines body;
    // Without a metaclass, nothing can run before the body.
    if (!is_plain() || has_metaclass_)
      body.push_back(fmt::format("{}('body of {}')", is_plain() ? "print" : "_trace.append", name));
    if (statement.metaclass && version_.major == 2)
      body.push_back("__metaclass__ = " + name_of(*statement.metaclass));
    if (statement.metaclass && version_.major > 2)
      header.push_back("metaclass=" + name_of(*statement.metaclass));
    for (const Attribute& member : statement.members) {
      if (!member_applies(member, version_, facts_[index].classic)) continue;
      if (member_kind(member.key).role == MemberRole::keyword) {
        header.emplace_back("k=1");
      } else {
        std::ranges::move(members.lines(member), std::back_inserter(body));
      }
    }
    Lines lines{header.empty() ? fmt::format("class {}:", name)
                               : fmt::format("class {}({}):", name, fmt::join(header, ", "))};
    if (body.empty()) lines.front() += " pass";
    for (const std::string& line : body) lines.push_back("    " + line);
    return lines;
  }

  const Scenario& scenario_;
  const std::vector<StatementFacts>& facts_;
  types::Version version_;
  PythonStyle style_;
  Lines names_;
  bool has_metaclass_ = false;
  bool has_custom_order_ = false;
  bool needs_latest_ = false;
  bool may_replace_class_ = false;
};

std::string catching_errors(const Lines& lines, std::string_view handler) {
  return fmt::format("try:\n    {}\nexcept Exception as error:{}\n", fmt::join(lines, "\n    "),
                     handler);
}

}  // namespace

std::string_view python_prelude() {
  static const std::string prelude = all_python_helpers();
  return prelude;
}

std::string python_program(const Scenario& scenario, const Execution& execution,
                           types::Version version) {
  const ProgramWriter writer(scenario, execution, version, PythonStyle::traced);
  std::string program;
  for (std::size_t i = 0; i < scenario.size(); ++i) {
    if (!execution.facts[i].ran) continue;
    program += fmt::format("_trace.append('# {}')\n", i + 1);
    program += catching_errors(writer.lines(i), " _failed(error)");
  }
  return program;
}

std::string standalone_python_program(const Scenario& scenario, const Execution& execution,
                                      types::Version version) {
  const ProgramWriter writer(scenario, execution, version, PythonStyle::plain);
  std::string statements;
  for (std::size_t i = 0; i < scenario.size(); ++i) {
    const StatementFacts& facts = execution.facts[i];
    if (!facts.ran) continue;
    const Lines lines = writer.lines(i);
    statements += facts.failed ? catching_errors(lines, "\n    print(type(error).__name__, error)")
                               : fmt::format("{}\n", fmt::join(lines, "\n"));
  }
  std::string opening = version.major == 2 ? "from __future__ import print_function\n" : "";
  opening += python_helpers_for(statements, version);
  return opening.empty() ? statements : opening + '\n' + statements;
}

}  // namespace c3::check
