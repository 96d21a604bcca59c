// The members of a scenario's classes, as Python. Hooks does the same in the object model.
#pragma once

#include "properties/oracle/execution.hpp"

namespace c3::check {

using PythonLines = std::vector<std::string>;

enum class PythonStyle : std::uint8_t {
  /// Logs through the prelude, and copes with any value that a subject may produce.
  traced,
  /// For people: it prints, and has code only for the cases that the model met.
  plain,
};

/// An expression that reads an attribute and calls it if it is a function.
std::string python_use(const std::string& attribute, PythonStyle style, const CasesMet& met);

/// Writes the members of one class statement.
struct MemberWriter {
  /// The lines of one member, not yet indented. `keyword` is no member in this sense.
  [[nodiscard]] PythonLines lines(const Attribute& member) const;

  const std::string& owner;
  const StatementFacts& facts;
  PythonStyle style;
  /// `super`, or the helper `_super` where the class must not get a `__class__` cell.
  std::string_view super;

 private:
  [[nodiscard]] bool is_plain() const { return style == PythonStyle::plain; }
  /// Whether the code for a case is needed.
  [[nodiscard]] bool may_meet(bool CasesMet::* which) const {
    return !is_plain() || facts.met.*which;
  }
  [[nodiscard]] std::string label(const Attribute& member) const;
  [[nodiscard]] std::string log(const Attribute& member, std::string_view values) const;
  [[nodiscard]] std::string next(const Attribute& member) const;
  [[nodiscard]] std::string by_receiver(std::string_view receiver, std::string_view for_metaclass,
                                        std::string_view otherwise) const;
  [[nodiscard]] PythonLines attribute(const Attribute& member) const;
  [[nodiscard]] PythonLines chain(const Attribute& member) const;
  [[nodiscard]] PythonLines implicit_chain(const Attribute& member) const;
  [[nodiscard]] PythonLines access_hook(const Attribute& member) const;
  [[nodiscard]] PythonLines hook_body(const Attribute& member) const;
  [[nodiscard]] PythonLines new_body(const Attribute& member) const;
};

}  // namespace c3::check
