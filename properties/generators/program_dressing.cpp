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

/// Gives one base or metaclass another name, which is declared right before its class.
void add_alias(Program& edited, Random& random) {
  const std::vector<std::size_t> users = steps_where(
      edited, [](const Step& step) { return step.verb == Verb::define && !step.uses.empty(); });
  if (users.empty()) return;
  const std::size_t user = random.pick(users);
  Step& step = edited.steps[user];
  Use& use = step.metaclass && random.one_in(3) ? *step.metaclass : random.pick(step.uses);
  if (use.argument == TypeArgument::variable) return;
  Step alias{.verb = Verb::alias,
             .uses = {std::exchange(use, {static_cast<Target>(edited.steps.size())})},
             .module = step.module};
  edited.steps.push_back(std::move(alias));
  std::vector<std::size_t> order(edited.steps.size());
  std::iota(order.begin(), order.end(), 0);
  std::rotate(order.begin() + user, order.end() - 1, order.end());
  reorder_steps(edited, order);
}

void nest(Program& edited, Random& random) {
  const std::vector<std::size_t> classes = classes_of(edited);
  edited.steps[random.pick(classes)].nested = true;
}

/// This is a redefinition, unless the classes are in different modules or one is nested.
void share_a_name(Program& edited, Random& random) {
  std::vector<std::size_t> classes = classes_of(edited);
  random.shuffle(classes);
  classes.resize(std::min<std::size_t>(classes.size(), 2));
  for (const std::size_t index : classes) edited.steps[index].name = "Same";
}

void choose_routes(Program& edited, Random& random, bool of_library) {
  constexpr std::array kRoutes{Route::direct, Route::qualified, Route::renamed,
                               Route::module_renamed, Route::star};
  const std::array chosen{random.pick(kRoutes), random.pick(kRoutes)};
  for (Step& step : edited.steps) {
    for_each_use(step, [&](Use& use) {
      const Route route = random.pick(chosen);
      const bool is_imported = use.is_step()
                                   ? !of_library && edited.steps[use.step()].module != step.module
                                   : of_library && route != Route::star;
      if (is_imported) use.route = route;
    });
  }
}

void import_library_otherwise(Program& edited, Random& random) {
  choose_routes(edited, random, true);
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
  choose_routes(edited, random, false);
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
    {add_alias, Trait::alias},
    {nest, Trait::nested},
    {share_a_name, Trait::redefinition},
    {nest_and_share_a_name, Trait::same_name},
    {import_library_otherwise, Trait::qualified_name},
    {split<false>, Trait::modules},
    {split<false>, Trait::star_import},
    {split<true>, Trait::import_cycle},
    {split_and_share_a_name, Trait::same_name},
    {make_stub, Trait::stub},
});

}  // namespace

void dress(Program& edited, const Features& features, Random& random) {
  constexpr int kTries = 4;
  const Traits left_out = features.support.left_out;
  if (classes_of(edited).empty()) return;
  for (std::size_t count = random.one_in(4) ? 2 : 1; count > 0 && !edited.stub; --count) {
    const Dressing& dressing = random.pick(kDressings);
    for (int tries = 0; tries < kTries && !left_out.has(dressing.trait); ++tries) {
      Program dressed = edited;
      dressing.apply(dressed, random);
      const Traits traits = traits_of(dressed);
      if (!traits.has(dressing.trait) || traits.meets(left_out) || link(dressed, "").broken)
        continue;
      edited = std::move(dressed);
      break;
    }
  }
}

}  // namespace c3::check
