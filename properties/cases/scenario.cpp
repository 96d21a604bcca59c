#include "properties/cases/scenario.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <stdexcept>

#include "c3/hierarchy/names.hpp"
#include "c3/text/errors.hpp"

namespace c3::check {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kMostStatements = 200;
constexpr std::array kNothing{""sv};
constexpr std::array kNew{"forward"sv, "drop"sv,   "direct"sv, "latest"sv,
                          "legs"sv,    "number"sv, "raise"sv};
constexpr std::array kInit{"forward"sv, "drop"sv, "number"sv, "raise"sv};
constexpr std::array kCall{"forward"sv, "number"sv};
constexpr std::array kPrepare{"forward"sv, "fill"sv, "number"sv};
constexpr std::array kInitSubclass{"forward"sv, "drop"sv, "raise"sv};
constexpr std::array kMro{"forward"sv, "reverse"sv, "omit"sv, "second"sv,
                          "repeat"sv,  "number"sv,  "extra"sv};
constexpr std::array kGetattr{"value"sv, "raise"sv};
constexpr std::array kAttribute{"value"sv,   "method"sv,      "chain"sv,        "getter"sv,
                                "data"sv,    "classmethod"sv, "staticmethod"sv, "setter"sv,
                                "deleter"sv, "failing"sv,     "unnameable"sv,   "implicit"sv,
                                "renamed"sv};
constexpr std::array kSlots{"empty"sv, "x"sv, "y"sv, "both"sv, "dict"sv, "weakref"sv, "number"sv};
constexpr std::array kGetattribute{"forward"sv, "value"sv, "raise"sv};
constexpr std::array kSetattr{"forward"sv, "drop"sv, "raise"sv};
constexpr std::array kLen{"number"sv, "raise"sv};
constexpr std::array kDescriptors{"getter"sv,  "data"sv,    "setter"sv,
                                  "deleter"sv, "failing"sv, "unnameable"sv};

constexpr MemberKind attribute_kind(std::string_view key) {
  return {.key = key,
          .role = MemberRole::attribute,
          .behaviours = kAttribute,
          .descriptors = kDescriptors};
}

constexpr std::array kMemberKinds{
    MemberKind{.key = "__new__", .role = MemberRole::hook, .behaviours = kNew, .in_classic = false},
    MemberKind{.key = "__init__", .role = MemberRole::hook, .behaviours = kInit},
    MemberKind{.key = "__call__", .role = MemberRole::hook, .behaviours = kCall},
    MemberKind{.key = "__getattr__", .role = MemberRole::hook, .behaviours = kGetattr},
    MemberKind{.key = "__init_subclass__",
               .role = MemberRole::hook,
               .behaviours = kInitSubclass,
               .in_python2 = false,
               .in_classic = false},
    MemberKind{.key = "__prepare__",
               .role = MemberRole::hook,
               .behaviours = kPrepare,
               .in_python2 = false,
               .in_classic = false,
               .needs_classmethod = true},
    MemberKind{.key = "mro", .role = MemberRole::hook, .behaviours = kMro},
    attribute_kind(kAttributeNames[0]),
    attribute_kind(kAttributeNames[1]),
    attribute_kind(kAttributeNames[2]),
    attribute_kind(kAttributeNames[3]),
    MemberKind{.key = "keyword",
               .role = MemberRole::keyword,
               .behaviours = kNothing,
               .in_python2 = false,
               .in_classic = false},
    MemberKind{.key = "__slots__", .role = MemberRole::slots, .behaviours = kSlots},
    MemberKind{.key = "__getattribute__",
               .role = MemberRole::hook,
               .behaviours = kGetattribute,
               .in_classic = false},
    MemberKind{.key = "__setattr__",
               .role = MemberRole::hook,
               .behaviours = kSetattr,
               .in_classic = false},
    MemberKind{.key = "__delattr__",
               .role = MemberRole::hook,
               .behaviours = kSetattr,
               .in_classic = false},
    MemberKind{.key = "__len__", .role = MemberRole::hook, .behaviours = kLen},
};
static_assert(std::ranges::count(kMemberKinds, MemberRole::attribute, &MemberKind::role) ==
              std::ssize(kAttributeNames));

/// What a statement leaves for later statements to use.
enum class Binds : std::uint8_t { nothing, a_class, another_value };

struct ActionKind {
  Action action;
  std::string_view word;
  Binds binds;
  std::span<const std::string_view> arguments = kNothing;
};

constexpr std::array kFunctionArguments{"build"sv, "number"sv};
constexpr std::array kCallArguments{""sv, "positional"sv, "keyword"sv};
constexpr std::array kWritableNames{kAttributeNames[0], kAttributeNames[1], kAttributeNames[2],
                                    kAttributeNames[3], "__len__"sv};
constexpr std::array kActionKinds{
    ActionKind{Action::define, "class", Binds::a_class},
    ActionKind{Action::make, "make", Binds::a_class},
    ActionKind{Action::function, "function", Binds::another_value, kFunctionArguments},
    ActionKind{Action::alias, "alias", Binds::another_value},
    ActionKind{Action::call, "call", Binds::another_value, kCallArguments},
    ActionKind{Action::get, "get", Binds::nothing, kAttributeNames},
    ActionKind{Action::set, "set", Binds::nothing, kWritableNames},
    ActionKind{Action::super, "super", Binds::nothing, kAttributeNames},
    ActionKind{Action::order, "order", Binds::nothing},
    ActionKind{Action::isinstance, "isinstance", Binds::nothing},
    ActionKind{Action::issubclass, "issubclass", Binds::nothing},
    ActionKind{Action::rebase, "rebase", Binds::nothing},
    ActionKind{Action::remove, "del", Binds::nothing, kWritableNames},
    ActionKind{Action::length, "len", Binds::nothing},
    ActionKind{Action::best_base, "base", Binds::nothing},
};
static_assert(kActionKinds.back().action == kLastAction);

const ActionKind& action_kind(Action action) {
  const auto* const kind = std::ranges::find(kActionKinds, action, &ActionKind::action);
  if (kind == kActionKinds.end())
    throw std::invalid_argument("an action is missing from the table");
  return *kind;
}

/// Names become Python identifiers, so they must not be keywords or anything the prelude uses.
bool is_safe_name(std::string_view name) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  if (is_lower(name[0])) return std::ranges::all_of(name.substr(1), is_digit);
  constexpr std::array kReserved{"None"sv,      "True"sv,           "False"sv,
                                 "Exception"sv, "AttributeError"sv, "ValueError"sv};
  return is_upper(name[0]) && std::ranges::find(kReserved, name) == kReserved.end() &&
         std::ranges::all_of(name,
                             [&](char c) { return is_digit(c) || is_upper(c) || is_lower(c); });
}

class ScenarioReader {
 public:
  ScenarioReader(std::string_view text, std::string_view source) : lines_(text, source) {}

  Scenario read() {
    Scenario scenario;
    for (Declaration line; read_declaration(lines_, line);) {
      if (scenario.size() == kMostStatements)
        lines_.fail("a scenario has at most " + std::to_string(kMostStatements) + " statements");
      Statement statement;
      for (const Attribute& attribute : line.attributes) apply(attribute, statement);
      for (const std::string_view word : line.words) statement.operands.push_back(look_up(word));
      if (statement.action != Action::define && !statement.members.empty())
        lines_.fail("only a class statement has members");
      if (!statement.declares_class() && statement.metaclass)
        lines_.fail("only a class statement has a metaclass");
      if (statement.binds_name())
        bind(line.name, static_cast<Reference>(scenario.size()), statement);
      scenario.push_back(std::move(statement));
    }
    return scenario;
  }

 private:
  void apply(const Attribute& attribute, Statement& statement) const {
    const auto* action = std::ranges::find(kActionKinds, attribute.key, &ActionKind::word);
    if (action != kActionKinds.end()) {
      if (statement.action != Action::define) lines_.fail("a statement has one action");
      statement.action = action->action;
    }
    if (attribute.key == "metaclass" || attribute.key == "make") {
      statement.metaclass = look_up(attribute.value);
    } else if (action != kActionKinds.end()) {
      require_one_of(attribute, arguments_of(statement.action));
      statement.argument = attribute.value;
    } else {
      const auto kind = std::ranges::find(member_kinds(), attribute.key, &MemberKind::key);
      if (kind == member_kinds().end()) lines_.fail("unknown attribute " + mention(attribute.key));
      if (std::ranges::count(statement.members, attribute.key, &Attribute::key) != 0)
        lines_.fail(mention(attribute.key) + " is given twice");
      require_one_of(attribute, kind->behaviours);
      statement.members.push_back(attribute);
    }
  }

  void require_one_of(const Attribute& attribute, std::span<const std::string_view> values) const {
    if (std::ranges::find(values, attribute.value) != values.end()) return;
    lines_.fail(mention(attribute.key) + " cannot be " + mention(attribute.value) +
                did_you_mean(attribute.value, values));
  }

  void bind(std::string_view name, Reference index, Statement& statement) {
    if (!is_safe_name(name))
      lines_.fail(mention(name) +
                  " is no scenario name: use a capitalized word, or one letter and digits");
    if (!references_.emplace(name, index).second) lines_.fail(mention(name) + " is declared twice");
    statement.name = name;
  }

  [[nodiscard]] Reference look_up(std::string_view name) const {
    const auto found = references_.find(name);
    if (found == references_.end()) lines_.fail(mention(name) + " is not declared above this line");
    return found->second;
  }

  TextLines lines_;
  std::map<std::string_view, Reference> references_{{"object", kObject}, {"type", kType}};
};

}  // namespace

std::string_view to_string(Action action) { return action_kind(action).word; }

std::span<const std::string_view> arguments_of(Action action) {
  return action_kind(action).arguments;
}

bool Statement::declares_class() const { return action_kind(action).binds == Binds::a_class; }

bool Statement::binds_name() const { return action_kind(action).binds != Binds::nothing; }

std::span<const MemberKind> member_kinds() { return kMemberKinds; }

const MemberKind& member_kind(std::string_view key) {
  const auto* const kind = std::ranges::find(kMemberKinds, key, &MemberKind::key);
  if (kind == kMemberKinds.end())
    throw std::invalid_argument("no member is called " + mention(key));
  return *kind;
}

bool is_descriptor(const Attribute& member) {
  return std::ranges::count(member_kind(member.key).descriptors, member.value) != 0;
}

bool uses_implicit_super(const Attribute& member) {
  return member.value == "implicit" || member.value == "renamed";
}

bool uses_latest(const Attribute& member) {
  return member.value == "latest" || member.value == "extra";
}

std::vector<std::string> scenario_names(const Scenario& scenario) {
  std::set<std::string_view> taken;
  for (const Statement& statement : scenario) {
    if (!statement.name.empty()) taken.insert(statement.name);
  }
  std::vector<std::string> names;
  names.reserve(scenario.size());
  std::array<int, 2> next{};
  for (const Statement& statement : scenario) {
    std::string name = statement.binds_name() ? statement.name : "_";
    const bool is_class = statement.declares_class();
    while (name.empty()) {
      const int number = next[is_class ? 0 : 1]++;
      name.assign(1, static_cast<char>((is_class ? 'A' : 'a') + (number % 26)));
      if (number >= 26) name += std::to_string(number / 26);
      if (taken.contains(name)) name.clear();
    }
    names.push_back(std::move(name));
  }
  return names;
}

std::string format_scenario(const Scenario& scenario) {
  const std::vector<std::string> names = scenario_names(scenario);
  const auto name_of = [&](Reference reference) -> std::string_view {
    if (reference < 0) return reference == kObject ? "object" : "type";
    return names[static_cast<std::size_t>(reference)];
  };
  std::string text;
  for (std::size_t i = 0; i < scenario.size(); ++i) {
    const Statement& statement = scenario[i];
    Declaration line{names[i], {}, {}};
    if (statement.action == Action::make || statement.metaclass) {
      line.attributes.push_back({statement.action == Action::make ? "make" : "metaclass",
                                 std::string(name_of(statement.metaclass.value_or(kType)))});
    } else if (statement.action != Action::define) {
      line.attributes.push_back({std::string(to_string(statement.action)), statement.argument});
    }
    line.attributes.insert(line.attributes.end(), statement.members.begin(),
                           statement.members.end());
    for (const Reference operand : statement.operands) line.words.push_back(name_of(operand));
    write_declaration(text, line);
  }
  return text;
}

Scenario parse_scenario(std::string_view text, std::string_view source) {
  Scenario scenario = ScenarioReader(text, source).read();
  if (scenario.empty()) throw InputError(source, 0, "is empty: it has no statement");
  return scenario;
}

}  // namespace c3::check
