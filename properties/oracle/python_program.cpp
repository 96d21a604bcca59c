#include "properties/oracle/python_program.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "properties/oracle/python_helpers.hpp"

namespace c3::check {
namespace {

using Lines = std::vector<std::string>;

/// Whether reading the member gives a function, which the program then calls.
bool is_function(const Attribute& member) {
  return member_kind(member.key).role == MemberRole::attribute && !is_descriptor(member) &&
         member.value != "value";
}

Lines attribute_lines(const std::string& owner, const Attribute& member, bool classic) {
  const auto& [key, behaviour] = member;
  const std::string label = fmt::format("'{}.{}'", owner, key);
  if (is_descriptor(member)) return {fmt::format("{} = _{}({})", key, behaviour, label)};
  if (!is_function(member)) return {fmt::format("{} = {}", key, label)};
  const std::string header = fmt::format("def {}(*args):", key);
  if (behaviour == "chain") {
    return {header, fmt::format("    _log({}, args)", label),
            classic ? "    return " + label
                    : fmt::format("    return _use(_super({}, args[0]).{}) if args else {}", owner,
                                  key, label)};
  }
  Lines lines{fmt::format("{} return _describe({}, args)", header, label)};
  if (behaviour != "method") lines.insert(lines.begin(), "@" + behaviour);
  return lines;
}

Lines mro_body(const std::string& behaviour) {
  if (behaviour == "forward") return {"return list(type.mro(self))"};
  if (behaviour == "repeat") return {"return list(type.mro(self)) + [object]"};
  if (behaviour == "number") return {"return list(type.mro(self)) + [42]"};
  const char* change = "del order[1]";
  if (behaviour == "reverse") change = "order[1:_own(order)] = order[1:_own(order)][::-1]";
  if (behaviour == "second") change = "order[0], order[1] = order[1], order[0]";
  return {"order = list(type.mro(self))", fmt::format("if _own(order) > 1: {}", change),
          "return order"};
}

Lines new_body(const std::string& owner, const std::string& behaviour) {
  if (behaviour == "legs") return {fmt::format("return _legs({}, self, args)", owner)};
  if (behaviour == "direct")
    return {
        "return (type if issubclass(self, type) else object).__new__(self, *_essential(self, "
        "args))"};
  const std::string forward =
      fmt::format("return _super({}, self).__new__(self, {})", owner,
                  behaviour == "forward" ? "*args, **kw" : "*_essential(self, args)");
  if (behaviour == "latest") return {"if _latest: return _latest[0]", forward};
  return {forward};
}

Lines hook_body(const std::string& owner, const Attribute& member, bool classic) {
  const auto& [key, behaviour] = member;
  if (key == "mro") return mro_body(behaviour);
  if (behaviour == "raise") return {fmt::format("raise ValueError('{}.{}')", owner, key)};
  if (behaviour == "number") return {"return 42"};
  if (key == "__new__") return new_body(owner, behaviour);
  if (behaviour == "fill") return {fmt::format("return {{'y': '{}.{}'}}", owner, key)};
  if (classic) return {};
  const char* const dropped = key == "__init__" ? "*_essential(type(self), args)" : "";
  const std::string forward = fmt::format("return _super({}, self).{}({})", owner, key,
                                          behaviour == "drop" ? dropped : "*args, **kw");
  if (key == "__init__" || key == "__call__")
    return {fmt::format("if not _derives(self, {}): {}", owner, forward)};
  return {forward};
}

Lines member_lines(const std::string& owner, const Attribute& member, bool classic) {
  const MemberKind& kind = member_kind(member.key);
  if (kind.role == MemberRole::attribute) return attribute_lines(owner, member, classic);
  const std::string label = fmt::format("'{}.{}'", owner, member.key);
  if (member.key == "__getattr__") {
    return {
        "def __getattr__(self, name):",
        fmt::format("    if name not in {}: raise AttributeError(name)", python_attribute_names()),
        fmt::format("    _log({}, (self, name))", label),
        member.value == "raise" ? "    raise AttributeError(name)" : "    return " + label};
  }
  Lines lines;
  if (kind.needs_classmethod) lines.emplace_back("@classmethod");
  lines.push_back(fmt::format("def {}(self, *args, **kw):", member.key));
  lines.push_back(fmt::format("    _log({}, (self,) + args, kw)", label));
  for (const std::string& line : hook_body(owner, member, classic)) lines.push_back("    " + line);
  return lines;
}

/// Writes the statements of a scenario. Where the scenario has no member that a helper is there to
/// deal with, the statement is written without that helper.
class ProgramWriter {
 public:
  ProgramWriter(const Scenario& scenario, types::Version version, TraceSink sink)
      : scenario_(scenario), version_(version), sink_(sink), names_(scenario_names(scenario)) {
    for (const Statement& statement : scenario) {
      for (const Attribute& member : statement.members) {
        has_functions_ |= is_function(member);
        has_custom_order_ |= member.key == "mro";
        needs_latest_ |= member.value == "latest";
      }
    }
  }

  /// One statement, followed by the logging of its result.
  [[nodiscard]] Lines lines(std::size_t index, bool classic) const {
    Lines written = statement_lines(index, classic);
    const Statement& statement = scenario_[index];
    if (statement.binds_name()) {
      const bool may_be_latest = statement.declares_class() || statement.action == Action::call;
      written.push_back(fmt::format("{}({})", needs_latest_ && may_be_latest ? "_bound" : "_done",
                                    names_[index]));
    }
    return written;
  }

 private:
  [[nodiscard]] Lines statement_lines(std::size_t index, bool classic) const {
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
        return class_lines(statement, name, operands, classic);
      case Action::make:
        return {fmt::format("{0} = {1}('{0}', {2}, {{}})", name,
                            name_of(statement.metaclass.value_or(kType)), tuple_from(0))};
      case Action::function:
        return {fmt::format("def {}(*args, **kw):", name),
                fmt::format("    _log('{}', args, kw)", name),
                argument == "build" ? "    return type(*args)" : "    return 42"};
      case Action::alias:
        return {fmt::format("{0} = _alias('{0}', {1})", name, tuple_from(0))};
      case Action::call:
        return {fmt::format("{} = {}({}{})", name, operands[0], argument == "keyword" ? "k=" : "",
                            argument.empty() ? "" : "1")};
      case Action::get:
        return {read_line(operands[0], argument)};
      case Action::set:
        return {fmt::format("{}.{} = 'v{}'", operands[0], argument, index + 1), "_done(None)"};
      case Action::super:
        return {read_line("super" + tuple_from(0), argument)};
      case Action::order:
        return {fmt::format("_done(tuple({}.__mro__))", operands[0])};
      case Action::isinstance:
        return {fmt::format("_done(isinstance{})", tuple_from(0))};
      case Action::issubclass:
        return {fmt::format("_done(issubclass{})", tuple_from(0))};
      case Action::rebase:
        return {has_custom_order_ ? fmt::format("_rebase({}, {})", operands[0], tuple_from(1))
                                  : fmt::format("{}.__bases__ = {}", operands[0], tuple_from(1)),
                "_done(None)"};
    }
    return {};
  }

  [[nodiscard]] std::string name_of(Reference reference) const {
    if (reference < 0) return reference == kObject ? "object" : "type";
    return names_[static_cast<std::size_t>(reference)];
  }

  [[nodiscard]] std::string read_line(const std::string& target,
                                      const std::string& attribute) const {
    return has_functions_ ? fmt::format("_done(_use({}.{}))", target, attribute)
                          : fmt::format("_done({}.{})", target, attribute);
  }

  [[nodiscard]] Lines class_lines(const Statement& statement, const std::string& name, Lines header,
                                  bool classic) const {
    Lines body{fmt::format("{}('body of {}')", python_function(sink_), name)};
    if (statement.metaclass && version_.major == 2)
      body.push_back("__metaclass__ = " + name_of(*statement.metaclass));
    if (statement.metaclass && version_.major > 2)
      header.push_back("metaclass=" + name_of(*statement.metaclass));
    for (const Attribute& member : statement.members) {
      if (!member_applies(member, version_, classic)) continue;
      if (member_kind(member.key).role == MemberRole::keyword) {
        header.emplace_back("k=1");
      } else {
        std::ranges::move(member_lines(name, member, classic), std::back_inserter(body));
      }
    }
    Lines lines{header.empty() ? fmt::format("class {}:", name)
                               : fmt::format("class {}({}):", name, fmt::join(header, ", "))};
    for (const std::string& line : body) lines.push_back("    " + line);
    return lines;
  }

  const Scenario& scenario_;
  types::Version version_;
  TraceSink sink_;
  Lines names_;
  bool has_functions_ = false;
  bool has_custom_order_ = false;
  bool needs_latest_ = false;
};

std::string catching_errors(const Lines& lines) {
  return fmt::format("try:\n    {}\nexcept Exception as error: _failed(error)\n",
                     fmt::join(lines, "\n    "));
}

}  // namespace

std::string_view python_prelude() {
  static const std::string prelude = all_python_helpers();
  return prelude;
}

std::string python_program(const Scenario& scenario, const Execution& execution,
                           types::Version version) {
  const ProgramWriter writer(scenario, version, TraceSink::list);
  std::string program;
  for (std::size_t i = 0; i < scenario.size(); ++i) {
    if (!execution.facts[i].ran) continue;
    program += fmt::format("_trace.append('# {}')\n", i + 1);
    program += catching_errors(writer.lines(i, execution.facts[i].classic));
  }
  return program;
}

std::string standalone_python_program(const Scenario& scenario, const Execution& execution,
                                      types::Version version) {
  const ProgramWriter writer(scenario, version, TraceSink::output);
  std::string statements;
  for (std::size_t i = 0; i < scenario.size(); ++i) {
    const StatementFacts& facts = execution.facts[i];
    if (!facts.ran) continue;
    const Lines lines = writer.lines(i, facts.classic);
    statements +=
        facts.failed ? catching_errors(lines) : fmt::format("{}\n", fmt::join(lines, "\n"));
  }
  return python_helpers_for(statements, version) + '\n' + statements;
}

}  // namespace c3::check
