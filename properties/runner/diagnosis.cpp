#include "properties/runner/diagnosis.hpp"

#include <set>

#include "properties/findings/describer.hpp"
#include "properties/generators/conform.hpp"
#include "properties/generators/hierarchies.hpp"
#include "properties/generators/shapes.hpp"

namespace c3::check {
namespace {

std::vector<ClassList> orders_under(const Mistake& mistake, const HierarchyCase& asked) {
  Hierarchy hierarchy;
  to_hierarchy(asked, hierarchy);
  return mistake.orders(hierarchy);
}

/// The first small shapes on which each two of C3 and the mistakes disagree.
std::vector<Case> telling_shapes(const Features& features) {
  constexpr std::size_t kMostClasses = 5;
  std::vector<Case> shapes;
  std::set<std::pair<std::size_t, std::size_t>> told_apart;
  Oracle oracle;
  HierarchyCase shape;
  for (std::size_t number = 0; small_shape(number, shape) <= kMostClasses; ++number) {
    conform(shape, features, oracle);
    oracle.judge(shape);
    const ClassSpan truth = oracle.order(shape.size() - 1);
    std::vector<ClassList> results{{truth.begin(), truth.end()}};
    for (const Mistake& mistake : known_mistakes())
      results.push_back(orders_under(mistake, shape).back());
    const std::size_t before = told_apart.size();
    for (std::size_t i = 0; i < results.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        // A subject without orders shows them through lookups, which need a valid class.
        const bool visible =
            !features.no_orders || !truth.empty() || results[i].empty() != results[j].empty();
        if (results[i] != results[j] && visible) told_apart.emplace(i, j);
      }
    }
    if (told_apart.size() > before) shapes.emplace_back(shape);
  }
  return shapes;
}

/// An algorithm can agree with a mistake on every small shape, and still be another.
void add_random_hierarchies(std::vector<Case>& cases, const Features& features) {
  constexpr std::uint64_t kCount = 150;
  Oracle oracle;
  for (std::uint64_t number = 0; number < kCount; ++number) {
    Random random(number);
    HierarchyCase made;
    grow_hierarchy(number % 2 == 0 ? Growth::consistent : Growth::redundant, random.between(6, 9),
                   false, random, made, oracle);
    if (conform(made, features, oracle)) cases.emplace_back(std::move(made));
  }
}

bool is_in_line(const Mistake& mistake, const HierarchyCase& shape, const Answer& answer) {
  const std::vector<ClassList> orders = orders_under(mistake, shape);
  for (std::size_t k = 0; k < shape.lookups.size() && answer.verdicts.back().accepted; ++k) {
    if (shape.lookups[k].after == kNoClass &&
        !answered_like(orders, shape, answer, {Blame::Part::lookup, k}))
      return false;
  }
  return answered_like(orders, shape, answer, {Blame::Part::asked_class, shape.ask.size() - 1});
}

}  // namespace

std::vector<const Mistake*> diagnose(Checker& checker) {
  std::vector<const Mistake*> candidates;
  for (const Mistake& mistake : known_mistakes()) candidates.push_back(&mistake);
  std::vector<Case> shapes = telling_shapes(checker.features());
  add_random_hierarchies(shapes, checker.features());
  for (std::span<Case> rest = shapes; !rest.empty() && !candidates.empty();) {
    const std::size_t checked = checker.check_some(next_request(rest, checker.subject().cost()));
    for (std::size_t i = 0; i < checked; ++i) {
      std::erase_if(candidates, [&](const Mistake* mistake) {
        return checker.answer(i).outcome != Outcome::answered ||
               !is_in_line(*mistake, std::get<HierarchyCase>(rest[i]), checker.answer(i));
      });
    }
    rest = rest.subspan(checked);
  }
  return candidates;
}

}  // namespace c3::check
