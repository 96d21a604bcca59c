#include "properties/runner/mistakes.hpp"

#include <set>

#include "c3/linearize/older_orders.hpp"
#include "properties/generators/conform.hpp"
#include "properties/generators/shapes.hpp"
#include "properties/laws/lookups.hpp"

namespace c3::check {
namespace {

using Orders = std::vector<ClassList>;

ClassList merge_with(ClassId id, std::vector<ClassSpan> chains, const MergeRules& rules,
                     std::vector<std::uint32_t>& in_tails) {
  constexpr std::uint32_t kTaken = std::uint32_t{1} << 31U;
  for (const ClassSpan chain : chains) {
    for (const ClassId member : chain) in_tails[member] = 0;
  }
  for (const ClassSpan chain : chains) {
    for (const ClassId member : chain.subspan(chain.empty() ? 0 : 1)) ++in_tails[member];
  }
  if (rules.prefers_last_chain) std::ranges::reverse(chains);
  ClassList order{id};
  for (std::size_t start = 0;
       std::ranges::any_of(chains, [](ClassSpan chain) { return !chain.empty(); });) {
    std::size_t tries = 0;
    const auto chain_at = [&](std::size_t offset) {
      return chains[(start + offset) % chains.size()];
    };
    while (tries < chains.size() && (chain_at(tries).empty() || in_tails[chain_at(tries)[0]] != 0))
      ++tries;
    if (tries == chains.size() && !rules.forces_on_stall) return {};
    while (chain_at(tries).empty()) ++tries;
    order.push_back(chain_at(tries)[0]);
    in_tails[order.back()] += kTaken;
    if (!rules.restarts_at_first_chain) start += tries;
    for (ClassSpan& chain : chains) {
      while (!chain.empty() && in_tails[chain[0]] >= kTaken) {
        chain = chain.subspan(1);
        if (!chain.empty()) --in_tails[chain[0]];
      }
    }
  }
  return order;
}

template <OlderOrder kKind>
Orders older(const Hierarchy& hierarchy) {
  OlderOrders orders(hierarchy, kKind);
  Orders all;
  for (ClassId id = 0; id < hierarchy.size(); ++id) {
    const ClassSpan order = orders.order(id);
    all.emplace_back(order.begin(), order.end());
  }
  return all;
}

Orders depth_first_root_last(const Hierarchy& hierarchy) {
  Orders all = older<OlderOrder::depth_first>(hierarchy);
  for (ClassList& order : all)
    std::ranges::stable_partition(order, [](ClassId member) { return member != 0; });
  return all;
}

Orders breadth_first(const Hierarchy& hierarchy) {
  Orders all(hierarchy.size());
  ClassList seen_by(hierarchy.size(), kNoClass);
  for (ClassId id = 0; id < hierarchy.size(); ++id) {
    all[id] = {id};
    for (std::size_t next = 0; next < all[id].size(); ++next) {
      std::ranges::copy_if(hierarchy.bases(all[id][next]), std::back_inserter(all[id]),
                           [&](ClassId base) { return std::exchange(seen_by[base], id) != id; });
    }
  }
  return all;
}

template <MergeRules kRules>
Orders merged(const Hierarchy& hierarchy) {
  return linearize_with(hierarchy, kRules);
}

constexpr std::array kMistakes{
    Mistake{"depth-first",
            "depth-first search that keeps first visits, as in Python's classic classes",
            older<OlderOrder::depth_first>},
    Mistake{"depth-first-root-last",
            "depth-first search that keeps first visits, with the root moved to the end",
            depth_first_root_last},
    Mistake{"keep-last", "depth-first keep-last, as documented for Python 2.2",
            older<OlderOrder::keep_last>},
    Mistake{"python22", "the merge that Python 2.2 used", older<OlderOrder::python22>},
    Mistake{"breadth-first", "breadth-first search", breadth_first},
    Mistake{"no-base-list", "a merge that leaves out the base list, its last chain",
            merged<MergeRules{.base_list = MergeRules::BaseList::omitted}>},
    Mistake{"base-list-first", "a merge that has the base list first, not last",
            merged<MergeRules{.base_list = MergeRules::BaseList::first}>},
    Mistake{"no-restart", "a merge that does not restart at the first chain after taking a class",
            merged<MergeRules{.restarts_at_first_chain = false}>},
    Mistake{"reversed-bases", "C3 on reversed base lists, as Solidity writes them",
            merged<MergeRules{.reverses_bases = true}>},
    Mistake{"last-good-head", "a merge that takes the last good head, not the first",
            merged<MergeRules{.prefers_last_chain = true}>},
    Mistake{"never-fails", "a merge that takes the first head when it should give up",
            merged<MergeRules{.forces_on_stall = true}>},
};

Orders orders_under(const Mistake& mistake, const Case& asked) {
  Hierarchy hierarchy;
  to_hierarchy(asked, hierarchy);
  return mistake.orders(hierarchy);
}

bool agrees_on_class(const Orders& orders, const Case& asked, const Answer& answer,
                     std::size_t position) {
  const Verdict& verdict = answer.verdicts[position];
  const ClassList& order = orders[asked.ask[position]];
  return verdict.accepted != order.empty() &&
         (!verdict.has_order || std::ranges::equal(answer.classes(verdict), order));
}

bool agrees_on_lookup(const Orders& orders, const Case& asked, const Answer& answer,
                      std::size_t position) {
  return answer.found[position] ==
         first_definition(asked.lookups[position], orders[asked.lookups[position].on]);
}

/// The first small shapes on which each two of C3 and the mistakes disagree.
std::vector<Case> telling_shapes(const Features& features) {
  std::vector<Case> shapes;
  std::set<std::pair<std::size_t, std::size_t>> told_apart;
  Oracle oracle;
  Case shape;
  for (std::size_t number = 0; small_shape(number, shape) <= 5; ++number) {
    conform(shape, features, oracle);
    oracle.judge(shape);
    std::vector<ClassList> results{
        {oracle.order(shape.size() - 1).begin(), oracle.order(shape.size() - 1).end()}};
    for (const Mistake& mistake : kMistakes) results.push_back(orders_under(mistake, shape).back());
    const std::size_t before = told_apart.size();
    for (std::size_t i = 0; i < results.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        // Lookups are only planned for classes that have an order.
        const bool visible =
            !features.no_orders || !results[0].empty() || results[i].empty() != results[j].empty();
        if (results[i] != results[j] && visible) told_apart.emplace(i, j);
      }
    }
    plan_lookups(shape, features, oracle);
    if (told_apart.size() > before) shapes.push_back(shape);
  }
  return shapes;
}

}  // namespace

Orders linearize_with(const Hierarchy& hierarchy, const MergeRules& rules) {
  Orders orders(hierarchy.size());
  std::vector<std::uint32_t> in_tails(hierarchy.size());
  const DependencyOrder dependencies = dependency_order(hierarchy);
  for (const ClassId id : dependencies.classes) {
    ClassList bases(hierarchy.bases(id).begin(), hierarchy.bases(id).end());
    if (dependencies.on_cycle[id] ||
        std::ranges::any_of(bases, [&](ClassId base) { return orders[base].empty(); }))
      continue;
    if (rules.reverses_bases) std::ranges::reverse(bases);
    std::vector<ClassSpan> chains;
    if (rules.base_list == MergeRules::BaseList::first) chains.emplace_back(bases);
    for (const ClassId base : bases) chains.emplace_back(orders[base]);
    if (rules.base_list == MergeRules::BaseList::last) chains.emplace_back(bases);
    orders[id] = merge_with(id, std::move(chains), rules, in_tails);
  }
  return orders;
}

std::span<const Mistake> known_mistakes() { return kMistakes; }

void Diagnosis::examine(Subject& subject) {
  examined_ = true;
  for (const Mistake& mistake : kMistakes) candidates_.push_back(&mistake);
  const std::vector<Case> shapes = telling_shapes(subject.features());
  std::vector<Answer> answers(shapes.size());
  for (std::size_t done = 0; done < shapes.size();) {
    done += subject.answer(std::span(shapes).subspan(done), std::span(answers).subspan(done),
                           Patience::brief);
    if (answers[done - 1].outcome == Outcome::crashed ||
        answers[done - 1].outcome == Outcome::timed_out)
      return candidates_.clear();
  }
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    if (answers[i].outcome != Outcome::answered) continue;
    std::erase_if(candidates_, [&](const Mistake* mistake) {
      const Orders orders = orders_under(*mistake, shapes[i]);
      for (std::size_t k = 0; k < shapes[i].lookups.size(); ++k) {
        if (shapes[i].lookups[k].after == kNoClass && answers[i].verdicts.back().accepted &&
            !agrees_on_lookup(orders, shapes[i], answers[i], k))
          return true;
      }
      return !agrees_on_class(orders, shapes[i], answers[i], shapes[i].ask.size() - 1);
    });
  }
}

const Mistake* Diagnosis::likely_mistake(const Failure& failure, Subject& subject) {
  const Violation& violation = failure.violation;
  const bool about_lookup =
      violation.symptom == Symptom::wrong_lookup || violation.symptom == Symptom::wrong_super;
  const bool about_class =
      violation.symptom <= Symptom::accepts_duplicate && !violation.law.starts_with("relation/");
  if (!about_lookup && !about_class) return nullptr;
  if (!examined_) examine(subject);
  if (candidates_.empty()) return nullptr;
  Case state;
  Oracle oracle;
  apply_rebases(failure.failing, &failure.answer.rebased, state, oracle);
  for (const Mistake* mistake : candidates_) {
    const Orders orders = orders_under(*mistake, state);
    if ((about_lookup ? agrees_on_lookup : agrees_on_class)(orders, state, failure.answer,
                                                            violation.position))
      return mistake;
  }
  return nullptr;
}

}  // namespace c3::check
