#include "properties/oracle/mistakes.hpp"

#include <algorithm>
#include <utility>

#include "c3/linearize/older_orders.hpp"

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

}  // namespace c3::check
