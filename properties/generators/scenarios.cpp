#include "properties/generators/scenarios.hpp"

#include <algorithm>

namespace c3::check {
namespace {

enum class Theme : std::uint8_t {
  metaclasses,
  rival_metaclasses,
  instances,
  attributes,
  rebases,
  everything
};
using References = std::vector<Reference>;

class ScenarioBuilder {
 public:
  explicit ScenarioBuilder(Random& random)
      : random_(random), theme_(static_cast<Theme>(random.below(6))), classic_(random.one_in(3)) {}

  Scenario build() && {
    if (theme_ == Theme::rival_metaclasses) {
      add_rivals();
    } else {
      for (std::size_t count = random_.below(about(Theme::metaclasses) ? 5 : 2); count > 0; --count)
        add_metaclass();
    }
    for (std::size_t count = random_.between(2, 6); count > 0; --count) add_class();
    for (std::size_t count = random_.between(3, 12); count > 0; --count) add_step();
    return std::move(scenario_);
  }

 private:
  [[nodiscard]] bool about(Theme theme) const {
    return theme_ == theme || theme_ == Theme::everything;
  }

  Reference add(Statement statement) {
    scenario_.push_back(std::move(statement));
    return static_cast<Reference>(scenario_.size() - 1);
  }

  /// Recent ones are likelier, which makes hierarchies deep.
  Reference pick(const References& from) {
    return from[std::max(random_.below(from.size()), random_.below(from.size()))];
  }

  References pick_bases(const References& from, std::size_t most) {
    References bases;
    for (std::size_t count = from.empty() ? 0 : random_.between(1, most); count > 0; --count)
      bases.push_back(random_.pick(from));
    if (random_.one_in(10)) return bases;
    std::ranges::sort(bases, std::greater{});
    bases.erase(std::unique(bases.begin(), bases.end()), bases.end());
    if (random_.one_in(4)) random_.shuffle(bases);
    return bases;
  }

  /// Behaviours that end a scenario's interest come last in each list, and are picked least.
  void maybe_add(Statement& statement, std::string_view key, std::size_t odds) {
    if (!random_.one_in(odds)) return;
    const auto behaviours = std::ranges::find(member_kinds(), key, &MemberKind::key)->behaviours;
    const std::size_t which =
        std::min(random_.below(behaviours.size()), random_.below(behaviours.size()));
    const bool cooperative = key == "who" && !random_.one_in(4);
    statement.members.push_back(
        {std::string(key), std::string(cooperative ? "chain" : behaviours[which])});
  }

  void add_attributes(Statement& statement) {
    const std::size_t odds = about(Theme::attributes) || about(Theme::rebases) ? 2 : 6;
    for (const std::string_view key : {"x", "y"}) maybe_add(statement, key, odds);
    maybe_add(statement, "who", odds / 2);
    maybe_add(statement, "__getattr__", 3 * odds);
    random_.shuffle(statement.members);
  }

  void add_metaclass() {
    Statement statement{.operands = random_.one_in(3) ? References{} : pick_bases(metaclasses_, 2)};
    if (statement.operands.empty()) statement.operands = {kType};
    if (!classes_.empty() && random_.one_in(3))
      statement.operands.insert(statement.operands.begin() + random_.below(2), pick(classes_));
    if (!metaclasses_.empty() && random_.one_in(8)) statement.metaclass = pick(metaclasses_);
    const std::size_t odds = about(Theme::metaclasses) ? 2 : 5;
    for (const std::string_view key : {"__new__", "__init__"}) maybe_add(statement, key, odds);
    for (const std::string_view key : {"__prepare__", "__call__", "mro"})
      maybe_add(statement, key, 2 * odds);
    add_attributes(statement);
    metaclasses_.push_back(add(std::move(statement)));
  }

  /// Two unrelated metaclasses and one below both, and a class of each: now the order of bases
  /// decides.
  void add_rivals() {
    const Reference left = add({.operands = {kType}});
    const Reference right = add({.operands = {kType}});
    metaclasses_ = {left, right, add({.operands = {left, right}})};
    for (const Reference metaclass : metaclasses_) {
      maybe_add(scenario_[static_cast<std::size_t>(metaclass)], "__new__", 3);
      classes_.push_back(add({.operands = {kObject}, .metaclass = metaclass}));
    }
    Statement joined{.operands = classes_};
    random_.shuffle(joined.operands);
    if (random_.one_in(2)) {
      joined.operands.pop_back();
      joined.metaclass = random_.pick(metaclasses_);
    }
    classes_.push_back(add(std::move(joined)));
  }

  void add_class() {
    Statement statement{.operands = random_.one_in(about(Theme::rebases) ? 8 : 4)
                                        ? References{}
                                        : pick_bases(classes_, 3)};
    if (statement.operands.empty() ? !classic_ || random_.one_in(3) : random_.one_in(12)) {
      statement.operands.insert(
          statement.operands.begin() + random_.below(statement.operands.size() + 1), kObject);
    }
    if (about(Theme::metaclasses)) add_oddity(statement);
    if (!metaclasses_.empty() && !statement.metaclass && random_.one_in(3))
      statement.metaclass = pick(metaclasses_);
    if (statement.metaclass && random_.one_in(5)) {
      statement.action = Action::make;
    } else {
      const std::size_t odds = about(Theme::instances) ? 2 : 10;
      for (const std::string_view key : {"__new__", "__init__"}) maybe_add(statement, key, odds);
      maybe_add(statement, "__call__", 3 * odds);
      maybe_add(statement, "__init_subclass__", about(Theme::metaclasses) ? 3 : 12);
      maybe_add(statement, "keyword", about(Theme::metaclasses) ? 6 : 40);
      add_attributes(statement);
    }
    classes_.push_back(add(std::move(statement)));
  }

  /// Bases and metaclasses that are not what they usually are.
  void add_oddity(Statement& statement) {
    const auto add_base = [&](Reference base) {
      statement.operands.insert(
          statement.operands.begin() + random_.below(statement.operands.size() + 1), base);
    };
    const std::size_t oddity = random_.below(20);
    if (oddity < 2)
      add_base(add({.action = Action::alias,
                    .operands = random_.one_in(4) ? References{} : pick_bases(classes_, 2)}));
    if (oddity == 2)
      statement.metaclass =
          add({.action = Action::function, .argument = random_.one_in(4) ? "number" : "build"});
    if (oddity == 3 && !classes_.empty()) statement.metaclass = pick(classes_);
    if (oddity == 4 && !instances_.empty()) add_base(pick(instances_));
    if (oddity == 5) statement.metaclass = kType;
  }

  void add_call() {
    const bool on_instance = !instances_.empty() && random_.one_in(8);
    const std::size_t arguments =
        random_.one_in(about(Theme::instances) ? 2 : 12) ? random_.between(1, 2) : 0;
    instances_.push_back(add({.action = Action::call,
                              .argument = std::string(arguments_of(Action::call)[arguments]),
                              .operands = {pick(on_instance ? instances_ : classes_)}}));
  }

  void add_step() {
    if (instances_.empty() || random_.one_in(about(Theme::instances) ? 2 : 6)) return add_call();
    if (about(Theme::rebases) && random_.one_in(3)) {
      References operands = pick_bases(classes_, 2);
      const Reference target = pick(classes_);
      if (!random_.one_in(5))
        std::erase_if(operands, [&](Reference base) { return base >= target; });
      if (operands.empty() && !random_.one_in(8))
        operands = {random_.one_in(3) ? kObject : classes_.front()};
      operands.insert(operands.begin(), target);
      add({.action = Action::rebase, .operands = std::move(operands)});
      return;
    }
    const Reference owner =
        !metaclasses_.empty() && random_.one_in(6) ? pick(metaclasses_) : random_.pick(classes_);
    const Reference target = random_.one_in(3) ? owner : pick(instances_);
    const std::string attribute(kAttributeNames[random_.one_in(12) ? 3 : random_.below(3)]);
    switch (random_.below(14)) {
      case 0:
        add({.action = Action::order, .operands = {pick(classes_)}});
        break;
      case 1:
        add({.action = Action::isinstance,
             .operands = {random_.one_in(3) ? pick(classes_) : target, owner}});
        break;
      case 2:
        add({.action = Action::issubclass, .operands = {pick(classes_), owner}});
        break;
      case 10:
        add({.action = Action::get, .argument = "who", .operands = {pick(instances_)}});
        break;
      case 3:
        add_class();
        break;
      case 4:
        random_.one_in(4) ? add_metaclass() : add_class();
        break;
      case 5:
      case 6:
        add({.action = Action::super,
             .argument = attribute,
             .operands = {owner, random_.one_in(4) ? pick(classes_) : pick(instances_)}});
        break;
      case 7:
      case 8:
      case 9:
        add({.action = Action::set, .argument = attribute, .operands = {target}});
        add({.action = Action::get,
             .argument = attribute,
             .operands = {random_.one_in(2) ? target : pick(instances_)}});
        break;
      default:
        add({.action = Action::get, .argument = attribute, .operands = {target}});
    }
  }

  Random& random_;
  Theme theme_;
  /// Classes may be declared without bases, which makes them classic in Python 2.
  bool classic_;
  Scenario scenario_;
  References metaclasses_;
  References classes_;
  References instances_;
};

}  // namespace

Scenario generate_scenario(Random& random) { return ScenarioBuilder(random).build(); }

}  // namespace c3::check
