#include "properties/oracle/python_program.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace c3::check {
namespace {

// `super` goes by another name so that methods get no `__class__` cell, which would make CPython
// object when a metaclass returns some other class.
constexpr std::string_view kPrelude = R"(_trace = []
_latest = []
_muted = []
_super = super
_names = ('x', 'y', 'who', 'leg')
class _Old: pass
class _named(object):
    def __init__(self, label): self.label = label
    def __set_name__(self, *args): _log(self.label + '.__set_name__', args)
class _getter(_named):
    def __get__(self, instance, owner=None):
        _log(self.label + '.__get__', (instance, owner))
        return self.label
class _setter(_named):
    def __set__(self, *args): _log(self.label + '.__set__', args)
class _data(_getter, _setter): pass
class _deleter(_getter):
    def __delete__(self, instance): pass
class _failing(_getter):
    def __get__(self, instance, owner=None):
        raise AttributeError(_getter.__get__(self, instance, owner))
class _unnameable(_named):
    def __set_name__(self, *args):
        _named.__set_name__(self, *args)
        raise ValueError(self.label)
class _alias(object):
    def __init__(self, label, entries): self.label, self.entries = label, entries
    def __mro_entries__(self, bases):
        _log(self.label + '.__mro_entries__', (bases,))
        return self.entries
def _is_class(value): return issubclass(type(value), (type, type(_Old)))
def _show(value):
    kind = type(value)
    if value is None or kind in (int, str, bool): return str(value)
    if kind is tuple: return '(' + ', '.join([_show(item) for item in value]) + ')'
    if kind is dict: return '{' + ', '.join([name for name in _names if name in value]) + '}'
    if _is_class(value): return value.__name__
    return '<' + (value.__class__ if kind is type(_Old()) else kind).__name__ + '>'
def _describe(label, args, kw={}):
    items = [_show(arg) for arg in args] + [key + '=' + _show(kw[key]) for key in kw]
    return label + '(' + ', '.join(items) + ')'
def _log(label, args, kw={}):
    if not _muted: _trace.append(_describe(label, args, kw))
def _use(value):
    if type(value) is type(_use): return value()
    if type(value) is not type(_named('').__init__): return value
    return value.__func__() if value.__self__ is None else value()
def _done(value): _trace.append('= ' + _show(value))
def _bound(value):
    _done(value)
    builtin = value is None or value is object or value is type
    if not builtin and type(value) not in (int, type(_use), _alias): _latest[:] = [value]
def _failed(error):
    del _muted[:]
    _trace.append('! ' + type(error).__name__ + ': ' + str(error))
def _rebase(cls, bases):
    _muted.append(True)
    cls.__bases__ = bases
    del _muted[:]
def _derives(value, owner): return _is_class(value) and issubclass(value, owner)
def _essential(cls, args): return args if issubclass(cls, type) else ()
def _legs(owner, cls, args):
    if not issubclass(cls, type): return _super(owner, cls).__new__(cls)
    for base in args[1]:
        if base is not object and type(base) is type: return base
    made = _super(owner, cls).__new__(cls, *args)
    if _is_class(made) and made is not object and made is not type:
        made.leg = 4 if made.__name__.startswith('Animal') else 0
    return made
def _order(behaviour, cls):
    order = list(type.mro(cls))
    own = [member is object or member is type for member in order].index(True)
    if behaviour == 'repeat': order.append(object)
    elif behaviour == 'number': order.append(42)
    elif own > 1:
        if behaviour == 'reverse': order[1:own] = order[1:own][::-1]
        if behaviour == 'second': order[0], order[1] = order[1], order[0]
        if behaviour == 'omit': del order[1]
    return order
)";

using Lines = std::vector<std::string>;

Lines attribute_lines(const std::string& owner, const Attribute& member, bool classic) {
  const auto& [key, behaviour] = member;
  const std::string label = fmt::format("'{}.{}'", owner, key);
  const std::string header = fmt::format("def {}(*args):", key);
  if (behaviour == "value") return {fmt::format("{} = {}", key, label)};
  if (behaviour == "chain") {
    return {header, fmt::format("    _log({}, args)", label),
            classic ? "    return " + label
                    : fmt::format("    return _use(_super({}, args[0]).{}) if args else {}", owner,
                                  key, label)};
  }
  if (!behaviour.ends_with("method")) return {fmt::format("{} = _{}({})", key, behaviour, label)};
  Lines lines{fmt::format("{} return _describe({}, args)", header, label)};
  if (behaviour != "method") lines.insert(lines.begin(), "@" + behaviour);
  return lines;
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
  if (key == "mro") return {fmt::format("return _order('{}', self)", behaviour)};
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
  if (std::ranges::count(kAttributeNames, member.key) != 0)
    return attribute_lines(owner, member, classic);
  const std::string label = fmt::format("'{}.{}'", owner, member.key);
  if (member.key == "__getattr__") {
    return {"def __getattr__(self, name):", "    if name not in _names: raise AttributeError(name)",
            fmt::format("    _log({}, (self, name))", label),
            member.value == "raise" ? "    raise AttributeError(name)" : "    return " + label};
  }
  Lines lines;
  if (member.key == "__prepare__") lines.emplace_back("@classmethod");
  lines.push_back(fmt::format("def {}(self, *args, **kw):", member.key));
  lines.push_back(fmt::format("    _log({}, (self,) + args, kw)", label));
  for (const std::string& line : hook_body(owner, member, classic)) lines.push_back("    " + line);
  return lines;
}

class ProgramWriter {
 public:
  ProgramWriter(const Scenario& scenario, types::Version version)
      : scenario_(scenario), version_(version), names_(scenario_names(scenario)) {}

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
        return {fmt::format("_done(_use({}.{}))", operands[0], argument)};
      case Action::set:
        return {fmt::format("{}.{} = 'v{}'", operands[0], argument, index + 1), "_done(None)"};
      case Action::super:
        return {fmt::format("_done(_use(super{}.{}))", tuple_from(0), argument)};
      case Action::order:
        return {fmt::format("_done(tuple({}.__mro__))", operands[0])};
      case Action::isinstance:
        return {fmt::format("_done(isinstance{})", tuple_from(0))};
      case Action::issubclass:
        return {fmt::format("_done(issubclass{})", tuple_from(0))};
      case Action::rebase:
        return {fmt::format("_done(_rebase({}, {}))", operands[0], tuple_from(1))};
    }
    return {};
  }

  [[nodiscard]] std::string name_of(Reference reference) const {
    if (reference < 0) return reference == kObject ? "object" : "type";
    return names_[static_cast<std::size_t>(reference)];
  }

 private:
  [[nodiscard]] Lines class_lines(const Statement& statement, const std::string& name, Lines header,
                                  bool classic) const {
    Lines body{fmt::format("_trace.append('body of {}')", name)};
    if (statement.metaclass && version_.major == 2)
      body.push_back("__metaclass__ = " + name_of(*statement.metaclass));
    if (statement.metaclass && version_.major > 2)
      header.push_back("metaclass=" + name_of(*statement.metaclass));
    for (const Attribute& member : statement.members) {
      if (!member_applies(member, version_, classic)) continue;
      if (member.key == "keyword") {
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
  Lines names_;
};

}  // namespace

std::string_view python_prelude() { return kPrelude; }

std::string python_program(const Scenario& scenario, const Execution& execution,
                           types::Version version) {
  const ProgramWriter writer(scenario, version);
  std::string program;
  for (std::size_t i = 0; i < scenario.size(); ++i) {
    if (!execution.facts[i].ran) continue;
    Lines lines = writer.statement_lines(i, execution.facts[i].classic);
    if (scenario[i].binds_name())
      lines.push_back(fmt::format("_bound({})", writer.name_of(static_cast<Reference>(i))));
    program += fmt::format(
        "_trace.append('# {}')\ntry:\n    {}\nexcept Exception as error: _failed(error)\n", i + 1,
        fmt::join(lines, "\n    "));
  }
  return program;
}

}  // namespace c3::check
