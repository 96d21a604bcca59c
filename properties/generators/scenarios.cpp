#include "properties/generators/scenarios.hpp"

#include <algorithm>

#include "properties/cases/content_hash.hpp"

namespace c3::check {
namespace {

enum class Theme : std::uint8_t {
  metaclasses,
  rival_metaclasses,
  instances,
  attributes,
  rebases,
  /// Slots, deletion, the hooks that take over attribute access, and implicit special calls.
  access,
  everything
};
constexpr std::array kThemes{Theme::metaclasses, Theme::rival_metaclasses, Theme::instances,
                             Theme::attributes,  Theme::rebases,           Theme::access,
                             Theme::everything};

using References = std::vector<Reference>;

/// Unusual ways to declare or call a class that are not actions of their own.
enum class Oddity : std::uint8_t {
  class_as_metaclass,
  instance_as_base,
  type_as_metaclass,
  metaclass_mixin,
  several_bases,
  arguments,
};

/// The parts of the scenario language that one scenario may use. Each is on or off by chance.
class Swarm {
 public:
  explicit Swarm(Random& random)
      : salt_(random.below(std::size_t{1} << 32U)), eighths_on_(random.pick(kEighthsOn)) {}

  void switch_on(Action action) { forced_.push_back(switch_of("action", to_string(action))); }
  void switch_on(const MemberKind& kind) { forced_.push_back(switch_of("member", kind.key)); }

  [[nodiscard]] bool allows(Action action) const {
    return is_on(switch_of("action", to_string(action)));
  }
  [[nodiscard]] bool allows(Oddity oddity) const {
    return is_on(static_cast<std::uint64_t>(oddity));
  }
  [[nodiscard]] bool allows(const MemberKind& kind) const {
    return is_on(switch_of("member", kind.key));
  }
  /// One switch serves all the members that have a behaviour of that name.
  [[nodiscard]] bool allows(const MemberKind& kind, std::string_view behaviour) const {
    const bool descriptor = std::ranges::count(kind.descriptors, behaviour) != 0;
    return (!descriptor || is_on(switch_of("descriptors", ""))) &&
           is_on(switch_of("behaviour", behaviour));
  }

  /// The odds at which to use a part that is on, so that over all scenarios it is used about one
  /// time in `odds`. They stop at one in two, since a member that every class has is never
  /// inherited.
  [[nodiscard]] std::size_t boosted(std::size_t odds) const {
    return std::max(std::min<std::size_t>(odds, 2), odds * eighths_on_ / 8);
  }

 private:
  /// The chance that a part is on differs between scenarios: rich ones find the faults that need
  /// many parts together, and sparse ones show a fault alone. On average a part is off in 7 of 16.
  static constexpr std::array<std::size_t, 4> kEighthsOn{8, 6, 3, 1};

  static std::uint64_t switch_of(std::string_view group, std::string_view part) {
    ContentHash hash{group.size() + static_cast<unsigned char>(group.front())};
    hash.add_all(part);
    return hash.value;
  }
  /// A switch is a function of the salt, so none needs to be stored.
  [[nodiscard]] bool is_on(std::uint64_t which) const {
    return Random::mix(Random::mix(salt_) + which) % 8 < eighths_on_ ||
           std::ranges::count(forced_, which) != 0;
  }

  std::uint64_t salt_;
  std::size_t eighths_on_;
  std::vector<std::uint64_t> forced_;
};

class ScenarioBuilder {
 public:
  explicit ScenarioBuilder(Random& random)
      : random_(random), swarm_(random), theme_(random.pick(kThemes)), classic_(random.one_in(3)) {}

  Scenario build() && {
    keep_the_theme();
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

  /// Switches on the parts that the theme is about. The other themes go without them often enough.
  void keep_the_theme() {
    if (theme_ == Theme::rebases) swarm_.switch_on(Action::rebase);
    if (theme_ == Theme::access) swarm_.switch_on(Action::call);
    if (theme_ == Theme::instances) {
      for (const std::string_view key : {"__new__", "__init__"}) swarm_.switch_on(member_kind(key));
    }
    if (theme_ == Theme::metaclasses) {
      swarm_.switch_on(Action::alias);
      for (const std::string_view key :
           {"__prepare__", "__call__", "mro", "__init_subclass__", "keyword"})
        swarm_.switch_on(member_kind(key));
    }
  }

  Reference add(Statement statement) {
    scenario_.push_back(std::move(statement));
    return static_cast<Reference>(scenario_.size() - 1);
  }

  /// Picks one, favouring the later ones, which makes hierarchies deep.
  Reference pick(const References& from) {
    return from[std::max(random_.below(from.size()), random_.below(from.size()))];
  }

  /// Usually the bases are distinct and the latest comes first, so that most classes are accepted.
  References pick_bases(const References& from, std::size_t most) {
    if (!swarm_.allows(Oddity::several_bases)) most = 1;
    References bases;
    for (std::size_t count = from.empty() ? 0 : random_.between(1, most); count > 0; --count)
      bases.push_back(random_.pick(from));
    if (random_.one_in(10)) return bases;
    std::ranges::sort(bases, std::greater{});
    bases.erase(std::unique(bases.begin(), bases.end()), bases.end());
    if (random_.one_in(4)) random_.shuffle(bases);
    return bases;
  }

  /// Inserts a base at a random place, or replaces the bases where a class may have only one.
  void add_base(Statement& statement, Reference base) {
    References& bases = statement.operands;
    if (!swarm_.allows(Oddity::several_bases)) bases.clear();
    bases.insert(bases.begin() + random_.below(bases.size() + 1), base);
  }

  /// Early behaviours are favoured. The late ones raise or give a number, and so leave later
  /// statements little to work on. `who` is usually a chain of `super()` calls.
  std::string_view pick_behaviour(const MemberKind& kind) {
    static constexpr std::array<std::string_view, 5> kChains{"chain", "chain", "chain", "implicit",
                                                             "renamed"};
    if (kind.key == "who" && !random_.one_in(4)) return random_.pick(kChains);
    if (kind.key == "mro" && random_.one_in(theme_ == Theme::access ? 2 : 8)) return "extra";
    if (!kind.descriptors.empty() && random_.one_in(4)) return random_.pick(kind.descriptors);
    const std::size_t first = random_.below(kind.behaviours.size());
    return kind.behaviours[std::min<std::size_t>(first, random_.below(kind.behaviours.size()))];
  }

  /// Gives the statement that member about one time in `odds`.
  void maybe_add(Statement& statement, std::string_view key, std::size_t odds) {
    const MemberKind& kind = member_kind(key);
    if (!swarm_.allows(kind) || !random_.one_in(swarm_.boosted(odds))) return;
    for (int attempt = 0; attempt < 3; ++attempt) {
      const std::string_view behaviour = pick_behaviour(kind);
      if (!swarm_.allows(kind, behaviour)) continue;
      statement.members.push_back({std::string(key), std::string(behaviour)});
      if (kind.role == MemberRole::attribute) defined_attributes_.push_back(kind.key);
      if (kind.role == MemberRole::slots && (behaviour == "x" || behaviour == "y"))
        defined_attributes_.push_back(behaviour);
      return;
    }
  }

  void add_attributes(Statement& statement) {
    const std::size_t odds = about(Theme::attributes) || about(Theme::rebases) ? 2 : 6;
    for (const std::string_view key : {"x", "y"}) maybe_add(statement, key, odds);
    maybe_add(statement, "who", odds / 2);
    maybe_add(statement, "__getattr__", 3 * odds);
    if (about(Theme::access)) add_access_hooks(statement);
    random_.shuffle(statement.members);
  }

  void add_access_hooks(Statement& statement) {
    const std::size_t odds = theme_ == Theme::access ? 4 : 12;
    for (const std::string_view key : {"__getattribute__", "__setattr__", "__delattr__", "__len__"})
      maybe_add(statement, key, odds);
  }

  void add_metaclass() {
    Statement statement{.operands = random_.one_in(3) ? References{} : pick_bases(metaclasses_, 2)};
    if (statement.operands.empty()) statement.operands = {kType};
    if (!classes_.empty() && swarm_.allows(Oddity::metaclass_mixin) &&
        swarm_.allows(Oddity::several_bases) && random_.one_in(swarm_.boosted(3)))
      statement.operands.insert(statement.operands.begin() + random_.below(2), pick(classes_));
    if (!metaclasses_.empty() && random_.one_in(8)) statement.metaclass = pick(metaclasses_);
    const std::size_t odds = about(Theme::metaclasses) ? 2 : 5;
    for (const std::string_view key : {"__new__", "__init__"}) maybe_add(statement, key, odds);
    for (const std::string_view key : {"__prepare__", "__call__", "mro"})
      maybe_add(statement, key, key == "mro" && theme_ == Theme::access ? 2 : 2 * odds);
    if (theme_ == Theme::access) maybe_add(statement, "__slots__", 12);
    add_attributes(statement);
    metaclasses_.push_back(add(std::move(statement)));
  }

  /// Adds two unrelated metaclasses, a third that derives from both, a class of each, and a class
  /// that joins those. Whether the last has a metaclass conflict depends on the order of its bases.
  void add_rivals() {
    const Reference left = add({.operands = {kType}});
    const Reference right = add({.operands = {kType}});
    metaclasses_ = {left, right, add({.operands = {left, right}})};
    for (const Reference metaclass : metaclasses_) {
      for (const std::string_view key : {"__new__", "__init__"})
        maybe_add(scenario_[static_cast<std::size_t>(metaclass)], key, key == "__new__" ? 3 : 6);
      classes_.push_back(add({.operands = {kObject}, .metaclass = metaclass}));
    }
    Statement joined{.operands = classes_};
    random_.shuffle(joined.operands);
    if (random_.one_in(2)) {
      joined.operands.pop_back();
      joined.metaclass = random_.pick(metaclasses_);
      if (swarm_.allows(Action::make) && random_.one_in(2)) joined.action = Action::make;
    }
    classes_.push_back(add(std::move(joined)));
  }

  void add_class() {
    Statement statement{.operands = random_.one_in(about(Theme::rebases) ? 8 : 4)
                                        ? References{}
                                        : pick_bases(classes_, 3)};
    if (statement.operands.empty() ? !classic_ || random_.one_in(3) : random_.one_in(12))
      add_base(statement, kObject);
    if (about(Theme::metaclasses)) add_oddity(statement);
    if (!metaclasses_.empty() && !statement.metaclass && random_.one_in(3))
      statement.metaclass = pick(metaclasses_);
    if (statement.metaclass && swarm_.allows(Action::make) && random_.one_in(swarm_.boosted(5))) {
      statement.action = Action::make;
    } else {
      const std::size_t odds = about(Theme::instances) ? 2 : 10;
      for (const std::string_view key : {"__new__", "__init__"}) maybe_add(statement, key, odds);
      maybe_add(statement, "__call__", 3 * odds);
      maybe_add(statement, "__init_subclass__", about(Theme::metaclasses) ? 3 : 12);
      maybe_add(statement, "keyword", about(Theme::metaclasses) ? 4 : 40);
      if (about(Theme::access) || about(Theme::rebases))
        maybe_add(statement, "__slots__", theme_ == Theme::access ? 2 : 12);
      add_attributes(statement);
    }
    classes_.push_back(add(std::move(statement)));
    if (about(Theme::attributes) && swarm_.allows(Action::get)) read_contested_attributes();
  }

  /// Reads from the newest class each attribute that both it and its metaclass define. Which one
  /// wins shows whether the metaclass's is a data descriptor, and chance reads seldom ask that.
  void read_contested_attributes() {
    const Statement declared = scenario_.back();
    if (declared.metaclass.value_or(kType) < 0) return;
    for (const Attribute& member : declared.members) {
      const Statement& metaclass = scenario_[static_cast<std::size_t>(*declared.metaclass)];
      if (member_kind(member.key).role == MemberRole::attribute &&
          std::ranges::count(metaclass.members, member.key, &Attribute::key) != 0)
        add({.action = Action::get, .argument = member.key, .operands = {classes_.back()}});
    }
  }

  /// Sometimes gives the class a base that is no class, or a metaclass that is no ordinary one.
  void add_oddity(Statement& statement) {
    const std::size_t oddity = random_.below(std::max<std::size_t>(swarm_.boosted(20), 6));
    if (oddity < 2 && swarm_.allows(Action::alias))
      add_base(statement,
               add({.action = Action::alias,
                    .operands = random_.one_in(4) ? References{} : pick_bases(classes_, 2)}));
    if (oddity == 2 && swarm_.allows(Action::function))
      statement.metaclass =
          add({.action = Action::function, .argument = random_.one_in(4) ? "number" : "build"});
    if (oddity == 3 && !classes_.empty() && swarm_.allows(Oddity::class_as_metaclass))
      statement.metaclass = pick(classes_);
    if (oddity == 4 && !instances_.empty() && swarm_.allows(Oddity::instance_as_base))
      add_base(statement, pick(instances_));
    if (oddity == 5 && swarm_.allows(Oddity::type_as_metaclass)) statement.metaclass = kType;
  }

  void add_call() {
    const bool on_instance = !instances_.empty() && random_.one_in(8);
    const bool with_arguments = swarm_.allows(Oddity::arguments) &&
                                random_.one_in(swarm_.boosted(about(Theme::instances) ? 2 : 12));
    const std::size_t arguments = with_arguments ? random_.between(1, 2) : 0;
    instances_.push_back(add({.action = Action::call,
                              .argument = std::string(arguments_of(Action::call)[arguments]),
                              .operands = {pick(on_instance ? instances_ : classes_)}}));
  }

  /// The new bases are usually older than the class, which rules out a cycle.
  void add_rebase() {
    References operands = pick_bases(classes_, 2);
    const Reference target = pick(classes_);
    if (!random_.one_in(5)) std::erase_if(operands, [&](Reference base) { return base >= target; });
    if (operands.empty() && !random_.one_in(8))
      operands = {random_.one_in(3) ? kObject : classes_.front()};
    operands.insert(operands.begin(), target);
    add({.action = Action::rebase, .operands = std::move(operands)});
  }

  /// A class, or now and then a metaclass.
  Reference pick_owner() {
    return !metaclasses_.empty() && random_.one_in(6) ? pick(metaclasses_) : random_.pick(classes_);
  }

  /// An instance, or a class if the scenario has none.
  Reference pick_instance() { return pick(instances_.empty() ? classes_ : instances_); }

  /// An attribute to read or assign. It is usually one that some class defines.
  std::string pick_attribute() {
    if (!defined_attributes_.empty() && !random_.one_in(4))
      return std::string(random_.pick(defined_attributes_));
    return std::string(random_.one_in(12) ? "leg" : kAttributeNames[random_.below(3)]);
  }

  /// Follows operands at random from an instance to its class and on to a base, for a few steps.
  /// `super()` raises at once unless its first argument is such an ancestor.
  Reference pick_ancestor(Reference of) {
    for (std::size_t steps = random_.between(1, 3); steps > 0; --steps) {
      const References& operands = scenario_[static_cast<std::size_t>(of)].operands;
      const Reference next = operands.empty() ? kObject : random_.pick(operands);
      if (next < 0) break;
      of = next;
    }
    return of;
  }

  /// The action of a step that is neither a call nor a rebase.
  Action pick_action() {
    // An action is listed several times to make it likelier.
    static constexpr std::array kActions{
        Action::define, Action::define, Action::order, Action::isinstance, Action::issubclass,
        Action::super,  Action::super,  Action::set,   Action::set,        Action::set,
        Action::get,    Action::get,    Action::get,   Action::get};
    for (;;) {
      const Action action = random_.pick(kActions);
      if (action == Action::define || swarm_.allows(action)) return action;
    }
  }

  /// Adds a step that deletes an attribute, calls or changes `__len__`, or reads a best base.
  void add_access_step() {
    static constexpr std::array kActions{Action::remove,    Action::remove, Action::remove,
                                         Action::length,    Action::length, Action::set,
                                         Action::best_base, Action::rebase};
    const Action action = random_.pick(kActions);
    if (!swarm_.allows(action)) return;
    if (action == Action::rebase) return add_rebase();
    const Reference owner = pick_owner();
    const Reference target =
        action == Action::best_base || random_.one_in(action == Action::length ? 6 : 2)
            ? owner
            : pick_instance();
    if (action == Action::length || action == Action::best_base) {
      add({.action = action, .operands = {target}});
      return;
    }
    const bool special = action == Action::set || random_.one_in(5);
    const std::string name = special ? "__len__" : pick_attribute();
    if (action == Action::remove && swarm_.allows(Action::set) && random_.one_in(2))
      add({.action = Action::set, .argument = name, .operands = {target}});
    add({.action = action, .argument = name, .operands = {target}});
    const Action check = special ? Action::length : Action::get;
    if (!swarm_.allows(check)) return;
    add({.action = check,
         .argument = special ? "" : name,
         .operands = {random_.one_in(2) ? target : pick_instance()}});
  }

  void add_step() {
    if (swarm_.allows(Action::call) &&
        (instances_.empty() || random_.one_in(about(Theme::instances) ? 2 : 6)))
      return add_call();
    if (about(Theme::rebases) && swarm_.allows(Action::rebase) && random_.one_in(3))
      return add_rebase();
    if (about(Theme::access) && random_.one_in(theme_ == Theme::access ? 2 : 6))
      return add_access_step();
    const Reference owner = pick_owner();
    const Reference target = random_.one_in(3) ? owner : pick_instance();
    const std::string attribute = pick_attribute();
    switch (const Action action = pick_action()) {
      case Action::order:
        add({.action = action, .operands = {pick(classes_)}});
        break;
      case Action::isinstance:
        add({.action = action, .operands = {random_.one_in(3) ? pick(classes_) : target, owner}});
        break;
      case Action::issubclass:
        add({.action = action, .operands = {pick(classes_), owner}});
        break;
      case Action::super: {
        const Reference self = random_.one_in(4) ? pick(classes_) : pick_instance();
        add({.action = action,
             .argument = attribute,
             .operands = {random_.one_in(4) ? owner : pick_ancestor(self), self}});
        break;
      }
      case Action::set:
        add({.action = action, .argument = attribute, .operands = {target}});
        if (swarm_.allows(Action::get))
          add({.action = Action::get,
               .argument = attribute,
               .operands = {random_.one_in(2) ? target : pick_instance()}});
        break;
      case Action::get:
        if (random_.one_in(4) && swarm_.allows(member_kind("who"))) {
          add({.action = action, .argument = "who", .operands = {pick_instance()}});
        } else {
          add({.action = action, .argument = attribute, .operands = {target}});
        }
        break;
      default:
        random_.one_in(8) ? add_metaclass() : add_class();
    }
  }

  Random& random_;
  Swarm swarm_;
  Theme theme_;
  /// Classes may be declared without bases, which makes them classic in Python 2.
  bool classic_;
  Scenario scenario_;
  References metaclasses_;
  References classes_;
  References instances_;
  /// One entry for each definition of an attribute.
  std::vector<std::string_view> defined_attributes_;
};

}  // namespace

Scenario generate_scenario(Random& random) { return ScenarioBuilder(random).build(); }

}  // namespace c3::check
