// What holds of every C3 order.
#include <fmt/core.h>

#include <bit>

#include "properties/laws/laws.hpp"

namespace c3::check::laws {
namespace {

bool keeps(const Trial& trial, ClassSpan chain) {
  return is_subsequence(chain, [&](ClassId member) { return trial.place(member); });
}

Ruling equals_truth(Trial& trial, const char* detail) {
  const bool right = trial.verdict().accepted == trial.oracle.accepts(trial.id()) &&
                     (!trial.verdict().has_order ||
                      std::ranges::equal(trial.order(), trial.oracle.order(trial.id())));
  return right ? Ruling::holds : trial.class_broken(detail);
}

/// Sets of a class's ancestors, by their keep-first rank.
using Mask = std::uint64_t;
constexpr std::size_t kMaskBits = 64;

/// The edges that leave each class of the extended precedence graph.
std::array<Mask, kMaskBits> precedence_edges(Trial& trial, ClassSpan members) {
  std::vector<std::uint32_t>& rank = trial.scratch.rank;
  for (std::uint32_t i = 0; i < members.size(); ++i) rank[members[i]] = i;
  std::array<Mask, kMaskBits> lineage{};
  for (const ClassId member : members) {
    for (const ClassId ancestor : trial.oracle.keep_first(member))
      lineage[rank[member]] |= Mask{1} << rank[ancestor];
  }
  std::array<Mask, kMaskBits> edges{};
  for (const ClassId joiner : members) {
    const ClassList& bases = trial.state().bases(joiner);
    Mask later = 0;
    for (std::size_t i = bases.size(); i-- > 0;) {
      edges[rank[joiner]] |= Mask{1} << rank[bases[i]];
      for (Mask rest = later == 0 ? 0 : lineage[rank[bases[i]]]; rest != 0; rest &= rest - 1) {
        // `joiner` is a most general common subclass of p and q unless one base has both.
        const auto p = static_cast<std::size_t>(std::countr_zero(rest));
        Mask joined_earlier = 0;
        for (const ClassId base : bases)
          joined_earlier |= (lineage[rank[base]] >> p & 1U) != 0 ? lineage[rank[base]] : 0;
        edges[p] |= later & ~joined_earlier;
      }
      later |= lineage[rank[bases[i]]];
    }
  }
  return edges;
}

}  // namespace

Ruling each_ancestor_once(Trial& trial) {
  if (!trial.has_c3_order()) return Ruling::not_applicable;
  if (trial.place(trial.id()) != 1)
    return trial.class_broken("the order does not begin with the class");
  const ClassSpan members = trial.oracle.keep_first(trial.id());
  for (const ClassId member : members) {
    if (trial.place(member) == 0)
      return trial.class_broken(fmt::format("the ancestor {} is missing", trial.name(member)));
  }
  if (trial.order().size() != members.size())
    return trial.class_broken("the order repeats a class, or has one that is no ancestor");
  for (const ClassId member : members) {
    for (const ClassId base : trial.state().bases(member)) {
      if (trial.place(base) > trial.place(member)) continue;
      return trial.class_broken(
          fmt::format("{} comes before its subclass {}", trial.name(base), trial.name(member)));
    }
  }
  return Ruling::holds;
}

Ruling local_precedence(Trial& trial) {
  if (!trial.has_c3_order()) return Ruling::not_applicable;
  Ruling ruling = Ruling::not_applicable;
  for (const ClassId member : trial.oracle.keep_first(trial.id())) {
    const ClassList& bases = trial.state().bases(member);
    if (!keeps(trial, bases))
      return trial.class_broken(fmt::format("the base list of {} ({}) is not kept",
                                            trial.name(member), trial.show(bases)));
    if (bases.size() > 1) ruling = Ruling::holds;
  }
  return ruling;
}

Ruling monotonic(Trial& trial) {
  if (!trial.has_c3_order() || trial.bases().empty()) return Ruling::not_applicable;
  // The bases imply the rest, so they stand in for a long list of ancestors.
  const ClassSpan ancestors = trial.oracle.keep_first(trial.id()).subspan(1);
  for (const ClassId ancestor : ancestors.size() <= 16 ? ancestors : trial.bases()) {
    const Verdict* const own = trial.verdict_on(ancestor);
    const ClassSpan kept = own != nullptr && own->has_order ? trial.answer().classes(*own)
                                                            : trial.oracle.order(ancestor);
    if (!keeps(trial, kept))
      return trial.class_broken(fmt::format("the order of the ancestor {} ({}) is not kept",
                                            trial.name(ancestor), trial.show(kept)));
  }
  return Ruling::holds;
}

Ruling precedence_graph(Trial& trial) {
  const ClassSpan members = trial.oracle.keep_first(trial.id());
  if (!trial.has_c3_order() || trial.bases().size() < 2 || members.size() > kMaskBits)
    return Ruling::not_applicable;
  const std::array<Mask, kMaskBits> edges = precedence_edges(trial, members);
  const std::vector<std::uint32_t>& rank = trial.scratch.rank;
  const auto is_member = [&](ClassId id) {
    return rank[id] < members.size() && members[rank[id]] == id;
  };
  const auto has_path = [&](ClassId from, ClassId to) {
    Mask reached = edges[rank[from]];
    for (Mask expanded = 0; (reached >> rank[to] & 1U) == 0 && reached != expanded;) {
      const auto next = static_cast<std::size_t>(std::countr_zero(reached & ~expanded));
      expanded |= Mask{1} << next;
      reached |= edges[next];
    }
    return (reached >> rank[to] & 1U) != 0;
  };
  const ClassSpan order = trial.order();
  for (std::size_t i = 1; i < order.size(); ++i) {
    if (is_member(order[i - 1]) && is_member(order[i]) && has_path(order[i - 1], order[i]))
      continue;
    return trial.class_broken(fmt::format("the extended precedence graph has no path from {} to {}",
                                          trial.name(order[i - 1]), trial.name(order[i])));
  }
  return Ruling::holds;
}

Ruling least_admissible(Trial& trial) {
  if (!trial.oracle.has_chains(trial.id()) || trial.oracle.mixed(trial.id()))
    return Ruling::not_applicable;
  return equals_truth(
      trial, "of the orders that keep every constraint, C3 takes the one nearest to depth-first");
}

// Slow on purpose: it tries every ordering, from the least up. It judges the oracle too.
Ruling brute_force(Trial& trial) {
  constexpr std::size_t kMostClasses = 7;
  const Oracle& oracle = trial.oracle;
  const ClassSpan members = oracle.keep_first(trial.id());
  if (!oracle.has_chains(trial.id()) || oracle.mixed(trial.id()) || trial.bases().size() < 2 ||
      members.size() > kMostClasses)
    return Ruling::not_applicable;
  std::array<std::size_t, kMostClasses> all_ranks{0, 1, 2, 3, 4, 5, 6};
  const std::span ranks = std::span(all_ranks).first(members.size());
  std::vector<std::uint32_t>& place = trial.scratch.place;
  const auto kept = [&](ClassSpan chain) {
    return is_subsequence(chain, [&](ClassId member) { return place[member]; });
  };
  ClassList least;
  do {
    for (std::uint32_t i = 0; i < ranks.size(); ++i) place[members[ranks[i]]] = i + 1;
    if (kept(trial.bases()) && std::ranges::all_of(trial.bases(), [&](ClassId base) {
          return kept(oracle.order(base));
        })) {
      for (const std::size_t rank : ranks) least.push_back(members[rank]);
    }
  } while (least.empty() && std::ranges::next_permutation(ranks.subspan(1)).found);
  if (!std::ranges::equal(least, oracle.order(trial.id())))
    throw std::logic_error("the oracle disagrees with brute force");
  const bool right =
      trial.verdict().accepted != least.empty() && std::ranges::equal(trial.order(), least);
  return right ? Ruling::holds
               : trial.class_broken("trying every permutation gives another result");
}

Ruling python27_rule(Trial& trial) {
  if (!trial.oracle.has_chains(trial.id()) || !trial.oracle.mixed(trial.id()))
    return Ruling::not_applicable;
  return equals_truth(trial,
                      "a classic class is depth-first, and a new-style class merges the "
                      "depth-first orders of classic bases");
}

}  // namespace c3::check::laws
