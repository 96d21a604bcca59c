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
  set,         ///< operand.argument = a new string, or a new function for __len__
  super,       ///< super(first, second).argument, called if it is a function
  order,       ///< operand.__mro__
  isinstance,  ///< isinstance(first, second)
  issubclass,  ///< issubclass(first, second)
  rebase,      ///< first.__bases__ = the other operands
  remove,      ///< del operand.argument
  length,      ///< len(operand)
  best_base,   ///< operand.__base__
};
/// The fuzz corpus stores the numbers of actions, so a new one goes at the end.
inline constexpr Action kLastAction = Action::best_base;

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

  /// Whether it is a class statement, or the call of a metaclass that stands for one.
  [[nodiscard]] bool declares_class() const;
  /// Whether its result has a name, so that later statements can use it.
  [[nodiscard]] bool binds_name() const;
  bool operator==(const Statement&) const = default;
};

using Scenario = std::vector<Statement>;

enum class MemberRole : std::uint8_t {
  hook,       ///< a special method that Python itself calls, such as `__new__`
  attribute,  ///< an ordinary name that statements read and assign
  keyword,    ///< a keyword argument in the header of the class statement
  slots,      ///< `__slots__`
};

/// A key that a class statement may have, and all that is known of it apart from what it does.
struct MemberKind {
  std::string_view key;
  MemberRole role;
  /// The values that the key can be given. The first is the plainest.
  std::span<const std::string_view> behaviours;
  /// The behaviours that make the member an instance of one of our descriptor classes.
  std::span<const std::string_view> descriptors = {};
  bool in_python2 = true;
  /// Whether a Python 2 old-style class can have it.
  bool in_classic = true;
  /// Whether it is a hook that must be declared with `@classmethod`.
  bool needs_classmethod = false;
};

/// Every kind of member. The fuzz corpus stores positions in this list and in each list of
/// behaviours, so neither may be reordered.
std::span<const MemberKind> member_kinds();
/// The kind with that key. Throws std::invalid_argument if there is none.
const MemberKind& member_kind(std::string_view key);
/// Whether the member is an instance of one of our descriptor classes. Methods do not count.
bool is_descriptor(const Attribute& member);

/// Whether the member is a method that calls `super()` without arguments.
bool uses_implicit_super(const Attribute& member);
/// Whether the member reads the last class or instance that a statement bound.
bool uses_latest(const Attribute& member);

/// The keys whose role is `attribute`.
inline constexpr std::array<std::string_view, 4> kAttributeNames{"x", "y", "who", "leg"};

/// The values that `Statement::argument` may have.
std::span<const std::string_view> arguments_of(Action action);

/// The Python name of each statement's result; "_" if it has none.
std::vector<std::string> scenario_names(const Scenario& scenario);

/// `.scenario` text, one line a statement. Parsing throws InputError.
std::string format_scenario(const Scenario& scenario);
Scenario parse_scenario(std::string_view text, std::string_view source);

}  // namespace c3::check
