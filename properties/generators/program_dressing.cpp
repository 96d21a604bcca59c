#include <algorithm>
#include <numeric>

#include "properties/cases/python_names.hpp"
#include "properties/generators/program_parts.hpp"
#include "properties/programs/linking.hpp"

namespace c3::check {
namespace {

std::vector<std::size_t> steps_where(const Program& program, const auto& holds) {
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < program.steps.size(); ++index) {
    if (holds(program.steps[index])) indices.push_back(index);
  }
  return indices;
}

std::vector<std::size_t> classes_of(const Program& program) {
  return steps_where(program, [](const Step& step) { return step.verb == Verb::define; });
}

/// Gives a base or the metaclass of a class another name, which is declared right before the class.
/// Now and then a base is then listed under both of its names.
void add_alias(Program& edited, std::size_t user, Random& random) {
  Step& step = edited.steps[user];
  if (step.uses.empty() && !step.metaclass) return;
  const bool is_metaclass = step.metaclass && (step.uses.empty() || random.one_in(2));
  Use& use = is_metaclass ? *step.metaclass : random.pick(step.uses);
  if (use.argument == TypeArgument::variable) return;
  const Use named = std::exchange(use, {static_cast<Target>(edited.steps.size())});
  if (!is_metaclass && random.one_in(8))
    step.uses.insert(step.uses.begin() + random.below(step.uses.size() + 1), named);
  edited.steps.push_back({.verb = Verb::alias, .uses = {named}, .module = step.module});
  std::vector<std::size_t> order(edited.steps.size());
  std::iota(order.begin(), order.end(), 0);
  std::rotate(order.begin() + user, order.end() - 1, order.end());
  reorder_steps(edited, order);
}

// These two change several classes, since a single one is seldom the one that decides a result.
void add_aliases(Program& edited, Random& random) {
  for (std::size_t index = edited.steps.size(); index-- > 0;) {
    if (edited.steps[index].verb == Verb::define && !random.one_in(3))
      add_alias(edited, index, random);
  }
}

void nest(Program& edited, Random& random) {
  for (const std::size_t index : classes_of(edited)) edited.steps[index].nested |= random.one_in(2);
}

/// This is a redefinition, unless the classes are in different modules or one is nested.
void share_a_name(Program& edited, Random& random) {
  std::vector<std::size_t> classes = classes_of(edited);
  random.shuffle(classes);
  classes.resize(std::min<std::size_t>(classes.size(), 2));
  for (const std::size_t index : classes) edited.steps[index].name = "Same";
}

void choose_routes(Program& edited, Random& random) {
  constexpr std::array kRoutes{Route::direct, Route::qualified, Route::renamed,
                               Route::module_renamed, Route::star};
  const std::array chosen{random.pick(kRoutes), random.pick(kRoutes)};
  for (Step& step : edited.steps) {
    for_each_use(step, [&](Use& use) {
      if (use.is_step() && edited.steps[use.step()].module != step.module)
        use.route = random.pick(chosen);
    });
  }
}

template <Route kRoute>
void import_library(Program& edited, Random& random) {
  for (Step& step : edited.steps) {
    for_each_use(step, [&](Use& use) {
      if (!use.is_step() && !random.one_in(4)) use.route = kRoute;
    });
  }
}

/// Moves the first declarations to two modules. If those take turns, they import each other.
template <bool kTakeTurns>
void split(Program& edited, Random& random) {
  const std::vector<std::size_t> declared =
      steps_where(edited, [](const Step& step) { return !step.is_question(); });
  const std::size_t moved =
      kTakeTurns ? declared.size() - random.below(2) : random.between(1, declared.size());
  const std::size_t in_first = random.between(1, std::max<std::size_t>(moved, 1));
  for (std::size_t at = 0; at < declared.size(); ++at) {
    const bool is_in_first = kTakeTurns ? random.one_in(2) : at < in_first;
    edited.steps[declared[at]].module = at >= moved ? 0 : is_in_first ? 1 : 2;
  }
  choose_routes(edited, random);
}

void split_and_share_a_name(Program& edited, Random& random) {
  split<false>(edited, random);
  share_a_name(edited, random);
}

void nest_and_share_a_name(Program& edited, Random& random) {
  nest(edited, random);
  share_a_name(edited, random);
}

void make_stub(Program& edited, Random& random) {
  std::vector<std::size_t> order =
      steps_where(edited, [](const Step& step) { return !step.is_question(); });
  for (const std::size_t index : order) edited.steps[index].module = 1;
  std::ranges::reverse(order);
  if (random.one_in(2)) random.shuffle(order);
  std::ranges::copy(steps_where(edited, [](const Step& step) { return step.is_question(); }),
                    std::back_inserter(order));
  reorder_steps(edited, order);
  edited.stub = true;
}

struct Dressing {
  void (*apply)(Program&, Random&);
  /// What it is for. It is tried again if the result lacks that.
  Trait trait;
};

constexpr auto kDressings = std::to_array<Dressing>({
    {add_aliases, Trait::alias},
    {nest, Trait::nested},
    {share_a_name, Trait::redefinition},
    {nest_and_share_a_name, Trait::same_name},
    {split<false>, Trait::modules},
    {split<false>, Trait::star_import},
    {split<true>, Trait::import_cycle},
    {split_and_share_a_name, Trait::same_name},
    {make_stub, Trait::stub},
});

/// These go with any of the others.
constexpr auto kLibraryImports = std::to_array<Dressing>({
    {import_library<Route::qualified>, Trait::qualified_name},
    {import_library<Route::renamed>, Trait::import_alias},
    {import_library<Route::module_renamed>, Trait::import_alias},
});

void try_on(Program& edited, const Dressing& dressing, Traits left_out, Random& random) {
  constexpr int kTries = 8;
  for (int tries = 0; tries < kTries && !left_out.has(dressing.trait); ++tries) {
    Program dressed = edited;
    dressing.apply(dressed, random);
    const Traits traits = traits_of(dressed);
    if (!traits.has(dressing.trait) || traits.meets(left_out) || link(dressed, "").broken) continue;
    edited = std::move(dressed);
    return;
  }
}

}  // namespace

void dress(Program& edited, const Features& features, Random& random) {
  const Traits left_out = features.support.left_out;
  if (classes_of(edited).empty()) return;
  if (random.one_in(3)) try_on(edited, random.pick(kLibraryImports), left_out, random);
  for (std::size_t count = random.one_in(4) ? 2 : 1; count > 0 && !edited.stub; --count)
    try_on(edited, random.pick(kDressings), left_out, random);
}

}  // namespace c3::check
