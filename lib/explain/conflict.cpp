#include "c3/explain/conflict.hpp"

#include <unordered_map>

namespace c3 {
namespace {

template <typename Ids>
bool precedes(const Ids& list, ClassId before, ClassId after) {
  return std::find(std::ranges::find(list, before), list.end(), after) != list.end();
}

/// Follows a constraint down through the bases whose orders already have it.
Constraint trace(const Hierarchy& hierarchy, const Linearization& orders, ClassId id,
                 ClassId before, ClassId after) {
  using Cause = Constraint::Cause;
  if (precedes(orders.order(before), before, after))
    return {before, after, Cause::inheritance, before};
  // An ancestor has the constraint if its order holds both classes; the deepest such one made it.
  AncestorWalk walk;
  const ClassSpan ancestors = walk.keep_last(hierarchy, id);
  std::vector<unsigned> reaches(hierarchy.size());
  reaches[before] = 1;
  reaches[after] = 2;
  for (std::size_t i = ancestors.size(); i-- > 0;) {
    for (const ClassId base : hierarchy.bases(ancestors[i])) reaches[ancestors[i]] |= reaches[base];
  }
  for (bool top = true;; top = false) {
    const ClassSpan bases = hierarchy.bases(id);
    if (precedes(bases, before, after)) return {before, after, Cause::base_list, id};
    const auto deeper = std::ranges::find_if(bases, [&](ClassId base) {
      const bool may_differ = top || hierarchy.is_classic(id);
      return reaches[base] == 3 && (!may_differ || precedes(orders.order(base), before, after));
    });
    if (deeper == bases.end()) return {before, after, Cause::merge, id};
    id = *deeper;
  }
}

/// Breadth-first search in which one step goes from a class to any later class of one chain.
class CycleSearch {
 public:
  explicit CycleSearch(std::vector<ClassList> chains) : chains_(std::move(chains)) {
    for (std::size_t chain = 0; chain < chains_.size(); ++chain) {
      for (std::size_t i = 0; i < chains_[chain].size(); ++i)
        places_[chains_[chain][i]].emplace_back(chain, i);
    }
  }

  [[nodiscard]] std::size_t steps() const { return steps_; }

  /// The classes on a shortest cycle through `start`, or none.
  ClassList through(ClassId start) {
    // A class in one chain only can be stepped over, so no shortest cycle needs it.
    if (places_[start].size() < 2) return {};
    std::vector<std::size_t> unread(chains_.size());
    for (std::size_t chain = 0; chain < chains_.size(); ++chain)
      unread[chain] = chains_[chain].size();
    steps_ += chains_.size();
    std::unordered_map<ClassId, ClassId> reached_from;
    ClassList queue{start};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const ClassId from = queue[next];
      for (const auto& [chain, place] : places_[from]) {
        for (; unread[chain] > place + 1; --unread[chain], ++steps_) {
          const ClassId to = chains_[chain][unread[chain] - 1];
          if (to == start) return path_to(from, start, reached_from);
          if (reached_from.emplace(to, from).second) queue.push_back(to);
        }
      }
    }
    return {};
  }

 private:
  static ClassList path_to(ClassId last, ClassId start,
                           const std::unordered_map<ClassId, ClassId>& reached_from) {
    ClassList path{last};
    while (path.back() != start) path.push_back(reached_from.at(path.back()));
    std::ranges::reverse(path);
    return path;
  }

  std::vector<ClassList> chains_;
  std::unordered_map<ClassId, std::vector<std::pair<std::size_t, std::size_t>>> places_;
  std::size_t steps_ = 0;
};

}  // namespace

std::vector<ClassList> merge_chains(const Hierarchy& hierarchy, const Linearization& orders,
                                    ClassId id, std::size_t most_entries) {
  C3_ASSERT(orders.size() == hierarchy.size());
  const ClassSpan bases = hierarchy.bases(id);
  std::vector<ClassList> chains;
  std::size_t entries = 0;
  for (const ClassId base : bases) {
    entries += orders.order(base).size();
    if (entries > most_entries) {
      throw LimitError("a merge of more than " + std::to_string(most_entries) +
                       " entries is past the limit of what can be explained");
    }
    chains.push_back(orders.order(base).to_vector());
  }
  chains.emplace_back(bases.begin(), bases.end());
  return chains;
}

Conflict find_conflict(const Hierarchy& hierarchy, const Linearization& orders, ClassId id,
                       std::size_t budget) {
  const std::optional<Rejection> rejection = orders.rejection(id);
  if (!rejection || rejection->reason != Status::inconsistent) return {};
  const std::vector<ClassList> chains = merge_chains(hierarchy, orders, id);
  // Some cycle runs through a stalled head, so those are tried before the budget can run out.
  ClassList starts = rejection->classes;
  for (const ClassList& chain : chains) starts.insert(starts.end(), chain.begin(), chain.end());

  CycleSearch search(chains);
  Conflict conflict;
  ClassList best;
  std::vector<bool> tried(hierarchy.size());
  for (const ClassId start : starts) {
    if (best.size() == 2) break;
    if (!best.empty() && search.steps() > budget) {
      conflict.shortest = false;
      break;
    }
    if (tried[start]) continue;
    tried[start] = true;
    ClassList cycle = search.through(start);
    if (!cycle.empty() && (best.empty() || cycle.size() < best.size())) best = std::move(cycle);
  }
  for (std::size_t i = 0; i < best.size(); ++i) {
    conflict.cycle.push_back(trace(hierarchy, orders, id, best[i], best[(i + 1) % best.size()]));
  }
  return conflict;
}

}  // namespace c3
