#include "properties/generators/neighbours.hpp"

#include <algorithm>

#include "properties/generators/programs.hpp"
#include "properties/generators/scenarios.hpp"
#include "properties/generators/twists.hpp"

namespace c3::check {
namespace {

/// A class that is not the subject's root. The hierarchy must have one.
ClassId any_class(const HierarchyCase& from, Random& random) {
  return random.between(from.rooted ? 1 : 0, from.size() - 1);
}

/// Adds a class that merges others. Later classes go first, which usually makes it consistent.
void add_join(HierarchyCase& edited, Random& random) {
  ClassList bases(random.between(1, 4));
  for (ClassId& base : bases)
    base = edited.size() - 1 - std::min(random.below(edited.size()), random.below(edited.size()));
  std::ranges::sort(bases, std::greater{});
  bases.erase(std::unique(bases.begin(), bases.end()), bases.end());
  if (random.one_in(3)) random.shuffle(bases);
  edited.ask.push_back(edited.add(std::move(bases)));
}

void shuffle_bases(HierarchyCase& edited, Random& random) {
  random.shuffle(edited.classes[any_class(edited, random)].bases);
}

void add_base(HierarchyCase& edited, Random& random) {
  const ClassId id = any_class(edited, random);
  ClassList& bases = edited.classes[id].bases;
  const std::size_t place = random.below(bases.size() + 1);
  bases.insert(bases.begin() + place, random.below(std::max(id, 1U)));
}

void drop_base(HierarchyCase& edited, Random& random) {
  ClassList& bases = edited.classes[any_class(edited, random)].bases;
  if (!bases.empty()) bases.erase(bases.begin() + random.below(bases.size()));
}

void replace_base(HierarchyCase& edited, Random& random) {
  const ClassId id = any_class(edited, random);
  ClassList& bases = edited.classes[id].bases;
  if (!bases.empty()) random.pick(bases) = random.below(std::max(id, 1U));
}

/// Its subclasses get its first base in its place.
void drop_class(HierarchyCase& edited, Random& random) {
  const ClassId gone = any_class(edited, random);
  const ClassId heir = edited.bases(gone).empty() ? gone : edited.bases(gone).front();
  ClassList kept;
  for (ClassId id = 0; id < edited.size(); ++id) {
    ClassList& bases = edited.classes[id].bases;
    if (std::ranges::count(bases, heir) == 0) std::ranges::replace(bases, gone, heir);
    if (id != gone) kept.push_back(id);
  }
  keep_classes(edited, kept);
  edited.ask_all();
}

/// Declares the same classes in another order, with bases still first.
void redeclare(HierarchyCase& edited, Random& random) {
  if (!edited.bases_come_first()) return;
  std::vector<std::pair<std::uint64_t, ClassId>> turns;
  ClassList order;
  for (ClassId id = 0; id < edited.size(); ++id) {
    std::uint64_t turn = 0;
    for (const ClassId base : edited.bases(id)) turn = std::max(turn, turns[base].first);
    turns.emplace_back(edited.rooted && id == 0 ? 0 : turn + (1U << random.below(8)), id);
  }
  std::ranges::sort(turns);
  for (const auto& [turn, id] : turns) order.push_back(id);
  keep_classes(edited, order);
}

void add_unrelated(HierarchyCase& edited, Random& random) {
  insert_class(edited, any_class(edited, random), {});
}

/// Puts a class between one and its bases.
void add_between(HierarchyCase& edited, Random& random) {
  const ClassId id = any_class(edited, random);
  insert_class(edited, id, {edited.bases(id)});
  edited.classes[id + 1].bases = {id};
}

void switch_style(HierarchyCase& edited, Random& random) {
  ClassDecl& declared = edited.classes[any_class(edited, random)];
  declared.classic = !declared.classic;
}

void switch_root(HierarchyCase& edited, Random& random) {
  for (ClassDecl& declared : edited.classes) declared.implied_root = random.one_in(2);
}

/// Replaces an unusual name if there is one, and otherwise a default one.
void rename_class(HierarchyCase& edited, Random& random) {
  ClassId id = any_class(edited, random);
  for (int tries = 0; tries < 4 && edited.classes[id].name.empty(); ++tries)
    id = any_class(edited, random);
  const std::span<const std::string_view> names = awkward_names();
  edited.classes[id].name = random.pick(names);
}

void swap_names(HierarchyCase& edited, Random& random) {
  std::string& first = edited.classes[any_class(edited, random)].name;
  first.swap(edited.classes[any_class(edited, random)].name);
}

void ask_otherwise(HierarchyCase& edited, Random& random) {
  edited.ask_all();
  if (!random.one_in(4)) twist_questions(edited, random);
}

void add_cycle(HierarchyCase& edited, Random& random) {
  Oracle oracle;
  oracle.judge(edited);
  close_a_cycle(edited, oracle, random);
}

void change_rebase(HierarchyCase& edited, Random& random) {
  if (edited.rebases.empty() || random.one_in(2)) return add_rebases(edited, random);
  ClassList& bases = random.pick(edited.rebases).bases;
  const std::size_t place = random.below(bases.size() + 1);
  bases.insert(bases.begin() + place, random.below(edited.size()));
  if (random.one_in(2)) bases.erase(bases.begin() + random.below(bases.size()));
}

struct Mutation {
  void (*apply)(HierarchyCase&, Random&);
  bool Features::* needs = nullptr;
};

/// Those listed more than once are picked more often.
constexpr auto kMutations = std::to_array<Mutation>({
    {add_join},
    {add_join},
    {add_join},
    {shuffle_bases},
    {add_base},
    {drop_base},
    {replace_base},
    {replace_base},
    {drop_class},
    {drop_class},
    {redeclare},
    {redeclare},
    {add_unrelated},
    {add_between},
    {repeat_a_base},
    {list_the_root},
    {switch_root},
    {rename_class},
    {rename_class},
    {swap_names},
    {ask_otherwise},
    {ask_otherwise},
    {switch_style, &Features::classic},
    {shuffle_declarations, &Features::forward},
    {add_cycle, &Features::forward},
    {change_rebase, &Features::rebase},
    {change_rebase, &Features::rebase},
    {change_rebase, &Features::rebase},
});

void mutate_hierarchy(HierarchyCase& edited, const Features& features, Random& random) {
  if (edited.size() < 2) return add_join(edited, random);
  const Mutation* mutation = &random.pick(kMutations);
  while (mutation->needs != nullptr && !(features.*mutation->needs))
    mutation = &random.pick(kMutations);
  mutation->apply(edited, random);
}

/// Makes `statement` refer to results of `scenario` from before index `end`, or to `object`.
void reconnect(Statement& statement, const Scenario& scenario, std::size_t end, Random& random) {
  std::vector<Reference> bound;
  for (std::size_t index = 0; index < end; ++index) {
    if (scenario[index].binds_name()) bound.push_back(static_cast<Reference>(index));
  }
  const auto repoint = [&](Reference& reference) {
    if (reference >= 0) reference = bound.empty() ? kObject : random.pick(bound);
  };
  std::ranges::for_each(statement.operands, repoint);
  if (statement.metaclass) repoint(*statement.metaclass);
}

// New parts come from a freshly generated scenario, so this needs no list of what they can be.
void mutate_scenario(Scenario& edited, Random& random) {
  const Scenario donor = generate_scenario(random);
  Statement part = random.pick(donor);
  const std::size_t index = random.below(edited.size());
  Statement& target = edited[index];
  const std::size_t change = random.below(11);
  if (change < 2 && target.action == Action::define) {
    const MemberKind& kind = member_kinds()[random.below(member_kinds().size())];
    std::erase_if(target.members, [&](const Attribute& member) { return member.key == kind.key; });
    target.members.push_back({std::string(kind.key), std::string(random.pick(kind.behaviours))});
  } else if (change == 2 && !target.members.empty()) {
    Attribute& member = random.pick(target.members);
    member.value = random.pick(member_kind(member.key).behaviours);
  } else if (change == 8 && target.declares_class()) {
    target.metaclass = random.one_in(4) ? std::nullopt : std::optional<Reference>(0);
    Statement named{.metaclass = target.metaclass};
    reconnect(named, edited, index, random);
    target.metaclass = named.metaclass;
    target.action = target.metaclass && random.one_in(2) ? Action::make : Action::define;
    if (target.action == Action::make) target.members.clear();
  } else if (change == 9 && target.declares_class()) {
    Statement base{.operands = {0}};
    reconnect(base, edited, index, random);
    target.operands.insert(target.operands.begin() + random.below(target.operands.size() + 1),
                           base.operands[0]);
  } else if (change == 3) {
    reconnect(target, edited, index, random);
  } else {
    // A repeated statement meets whatever has changed since it first ran.
    if (change == 4) part = target;
    if (change != 4 || random.one_in(2)) reconnect(part, edited, edited.size(), random);
    part.name.clear();
    edited.push_back(std::move(part));
  }
}

}  // namespace

void respell(HierarchyCase& edited, Random& random) {
  switch_root(edited, random);
  redeclare(edited, random);
}

void mutate(Case& edited, const Features& features, Random& random) {
  by_kind(
      edited, [&](HierarchyCase& hierarchy) { mutate_hierarchy(hierarchy, features, random); },
      [&](Scenario& scenario) { mutate_scenario(scenario, random); },
      [&](Program& program) { mutate_program(program, features, random); });
}

}  // namespace c3::check
