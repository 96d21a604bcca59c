// A scenario is a small Python program about classes, held as data.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "c3/hierarchy/hierarchy.hpp"
#include "c3/text/syntax.hpp"

namespace c3::check {

/// An earlier statement's result, by index, or one of the two built-in classes.
using Reference = std::int32_t;
inline constexpr Reference kObject = -1;
inline constexpr Reference kType = -2;

enum class Action : std::uint8_t {
  define,      ///< class NAME(operands, metaclass=...): members
  make,        ///< NAME = metaclass("NAME", operands, {})
  function,    ///< def NAME(*args), a metaclass that is no class; argument: build or number
  alias,       ///< an object whose __mro_entries__ gives the operands
  call,        ///< NAME = operand(); argument: empty, positional or keyword
  get,         ///< operand.argument, called if it is a function
  set,         ///< operand.argument = a new string
  super,       ///< super(first, second).argument, called if it is a function
  order,       ///< operand.__mro__
  isinstance,  ///< isinstance(first, second)
  issubclass,  ///< issubclass(first, second)
  rebase,      ///< first.__bases__ = the other operands
};

/// The word for it in `.scenario` files.
std::string_view to_string(Action action);

struct Statement {
  Action action = Action::define;
  /// Empty for a default name.
  std::string name = {};
  std::string argument = {};
  std::vector<Reference> operands = {};
  std::optional<Reference> metaclass = {};
  /// Hooks and attributes in order of definition, and `keyword`, which passes `k=1`.
  std::vector<Attribute> members = {};

  [[nodiscard]] bool binds_name() const { return action <= Action::call; }
  bool operator==(const Statement&) const = default;
};

using Scenario = std::vector<Statement>;

/// A key that a class statement may have, and the behaviours it can be given.
struct MemberKind {
  std::string_view key;
  std::span<const std::string_view> behaviours;
};
/// The hooks, which come first, then the plain attributes, then `keyword`.
std::span<const MemberKind> member_kinds();
inline constexpr std::array<std::string_view, 4> kAttributeNames{"x", "y", "who", "leg"};

/// The values that `Statement::argument` may have.
std::span<const std::string_view> arguments_of(Action action);

/// The Python name of each statement's result; "_" if it has none.
std::vector<std::string> scenario_names(const Scenario& scenario);

/// `.scenario` text, one line a statement. Parsing throws InputError.
std::string format_scenario(const Scenario& scenario);
Scenario parse_scenario(std::string_view text, std::string_view source);

}  // namespace c3::check
