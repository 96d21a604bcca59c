#include "properties/oracle/python_members.hpp"

#include <fmt/format.h>

#include "properties/oracle/hooks.hpp"
#include "properties/oracle/python_helpers.hpp"

namespace c3::check {
namespace {

PythonLines with_body(std::string header, const PythonLines& body) {
  PythonLines lines{std::move(header)};
  for (const std::string& line : body) lines.push_back("    " + line);
  return lines;
}

std::string slots_value(const std::string& behaviour) {
  if (behaviour == "number") return "42";
  if (behaviour == "y") return "'y'";
  const std::vector<std::string_view> names = slot_names(behaviour);
  if (names.empty()) return "()";
  return fmt::format("('{}'{})", fmt::join(names, "', '"), names.size() == 1 ? "," : "");
}

PythonLines mro_body(const std::string& behaviour) {
  if (behaviour == "forward") return {"return list(type.mro(self))"};
  if (behaviour == "repeat") return {"return list(type.mro(self)) + [object]"};
  if (behaviour == "number") return {"return list(type.mro(self)) + [42]"};
  const char* change = "if _own(order) > 1: del order[1]";
  if (behaviour == "reverse")
    change = "if _own(order) > 1: order[1:_own(order)] = order[1:_own(order)][::-1]";
  if (behaviour == "second") change = "if _own(order) > 1: order[0], order[1] = order[1], order[0]";
  if (behaviour == "extra")
    change = "order[1:1] = [c for c in _latest if issubclass(type(c), type) and c not in order]";
  return {"order = list(type.mro(self))", change, "return order"};
}

}  // namespace

std::string python_use(const std::string& attribute, PythonStyle style, const CasesMet& met) {
  const int sorts = (met.value ? 1 : 0) + (met.function ? 1 : 0) + (met.unbound_method ? 1 : 0);
  if (style == PythonStyle::traced || sorts > 1) return "_use(" + attribute + ")";
  if (met.unbound_method) return attribute + ".im_func()";
  return met.function ? attribute + "()" : attribute;
}

PythonLines MemberWriter::lines(const Attribute& member) const {
  const MemberKind& kind = member_kind(member.key);
  if (kind.role == MemberRole::slots) return {"__slots__ = " + slots_value(member.value)};
  if (kind.role == MemberRole::attribute) return attribute(member);
  if (is_access_hook(member.key)) return access_hook(member);
  if (member.key == "__getattr__") {
    return with_body(
        "def __getattr__(self, name):",
        {fmt::format("if name not in {}: raise AttributeError(name)", python_attribute_names()),
         log(member, "self, name"),
         member.value == "raise" ? "raise AttributeError(name)" : "return " + label(member)});
  }
  PythonLines body = hook_body(member);
  const bool only_self = is_plain() && (member.key == "mro" || member.key == "__len__");
  body.insert(body.begin(), only_self ? log(member, "self")
                            : is_plain()
                                ? log(member, "self, args, kw")
                                : fmt::format("_log({}, (self,) + args, kw)", label(member)));
  PythonLines written =
      with_body(fmt::format("def {}(self{}):", member.key, only_self ? "" : ", *args, **kw"), body);
  if (kind.needs_classmethod) written.insert(written.begin(), "@classmethod");
  return written;
}

/// The member's name in the trace, as a string literal.
std::string MemberWriter::label(const Attribute& member) const {
  return fmt::format("'{}.{}'", owner, member.key);
}

/// A statement that logs a call. `values` are expressions with commas between them.
std::string MemberWriter::log(const Attribute& member, std::string_view values) const {
  return is_plain() ? fmt::format("print({}, {})", label(member), values)
                    : fmt::format("_log({}, ({},))", label(member), values);
}

/// The next definition of the member in the order of `self`.
std::string MemberWriter::next(const Attribute& member) const {
  return fmt::format("{}({}, self).{}", super, owner, member.key);
}

/// One of two expressions, according to whether the class `receiver` is a metaclass.
std::string MemberWriter::by_receiver(std::string_view receiver, std::string_view for_metaclass,
                                      std::string_view otherwise) const {
  if (!may_meet(&CasesMet::metaclass)) return std::string(otherwise);
  if (!may_meet(&CasesMet::plain_class)) return std::string(for_metaclass);
  return fmt::format("({} if issubclass({}, type) else {})", for_metaclass, receiver, otherwise);
}

PythonLines MemberWriter::attribute(const Attribute& member) const {
  const auto& [key, behaviour] = member;
  if (is_descriptor(member)) return {fmt::format("{} = _{}({})", key, behaviour, label(member))};
  if (behaviour == "value") return {fmt::format("{} = {}", key, label(member))};
  if (behaviour == "chain") return chain(member);
  if (uses_implicit_super(member)) return implicit_chain(member);
  PythonLines written{
      is_plain() ? fmt::format("def {}(*args): return {}, args", key, label(member))
                 : fmt::format("def {}(*args): return _describe({}, args)", key, label(member))};
  if (behaviour != "method") written.insert(written.begin(), "@" + behaviour);
  return written;
}

PythonLines MemberWriter::chain(const Attribute& member) const {
  if (facts.classic || may_meet(&CasesMet::no_self)) {
    const std::string found = fmt::format("{}({}, args[0]).{}", super, owner, member.key);
    return with_body(
        fmt::format("def {}(*args):", member.key),
        {fmt::format("{}({}, args)", is_plain() ? "print" : "_log", label(member)),
         facts.classic ? "return " + label(member)
                       : fmt::format("return {} if args else {}",
                                     python_use(found, style, facts.met), label(member))});
  }
  return with_body(fmt::format("def {}(self):", member.key),
                   {log(member, "self"), "return " + python_use(next(member), style, facts.met)});
}

PythonLines MemberWriter::implicit_chain(const Attribute& member) const {
  const std::string self = member.value == "renamed" ? "this" : "self";
  const bool optional = may_meet(&CasesMet::no_self);
  PythonLines body{log(member, self)};
  if (optional) body.push_back(fmt::format("if {} is None: return {}", self, label(member)));
  body.push_back("return " + python_use("super()." + member.key, style, facts.met));
  return with_body(fmt::format("def {}({}{}):", member.key, self, optional ? "=None" : ""), body);
}

PythonLines MemberWriter::access_hook(const Attribute& member) const {
  const auto& [key, behaviour] = member;
  const std::string passed = key == "__setattr__" ? "name, value" : "name";
  PythonLines logged{log(member, "self, " + passed)};
  if (behaviour == "raise") logged.emplace_back("raise AttributeError(name)");
  if (behaviour == "value") logged.push_back("return " + label(member));
  if (behaviour == "drop") logged.emplace_back("return");
  PythonLines body = with_body(fmt::format("if name in {}:", python_attribute_names()), logged);
  if (may_meet(&CasesMet::own_subclass))
    body.push_back(
        fmt::format("if _derives(self, {}): return type.{}(self, {})", owner, key, passed));
  body.push_back(fmt::format("return {}({})", next(member), passed));
  return with_body(fmt::format("def {}(self, {}):", key, passed), body);
}

PythonLines MemberWriter::hook_body(const Attribute& member) const {
  const auto& [key, behaviour] = member;
  if (key == "mro") return mro_body(behaviour);
  if (behaviour == "raise") return {fmt::format("raise ValueError({})", label(member))};
  if (behaviour == "number") return {"return 42"};
  if (key == "__new__") return new_body(member);
  if (behaviour == "fill") return {fmt::format("return {{'y': {}}}", label(member))};
  if (facts.classic) return {};
  std::string passed = "*args, **kw";
  if (behaviour == "drop")
    passed = key == "__init__" ? "*" + by_receiver("type(self)", "args", "()") : "*()";
  const std::string forward =
      fmt::format("return {}({})", next(member), passed == "*()" ? "" : passed);
  if ((key == "__init__" || key == "__call__") && may_meet(&CasesMet::own_subclass))
    return {fmt::format("if not _derives(self, {}): {}", owner, forward)};
  return {forward};
}

PythonLines MemberWriter::new_body(const Attribute& member) const {
  const std::string& behaviour = member.value;
  if (behaviour == "legs") return {fmt::format("return _legs({}, self, args)", owner)};
  // A metaclass needs its three arguments, and other classes need none.
  const std::string essential = by_receiver("self", "args", "()");
  std::string passed = essential == "()" ? "self" : "self, *" + essential;
  if (behaviour == "forward") passed = "self, *args, **kw";
  const std::string callee =
      behaviour == "direct" ? by_receiver("self", "type", "object") + ".__new__" : next(member);
  const std::string forward = fmt::format("return {}({})", callee, passed);
  if (behaviour == "latest") return {"if _latest: return _latest[0]", forward};
  return {forward};
}

}  // namespace c3::check
