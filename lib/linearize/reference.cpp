#include "c3/linearize/reference.hpp"

#include <algorithm>

#include "c3/hierarchy/graph.hpp"

namespace c3 {
namespace {

bool contains(ClassSpan list, ClassId id) { return std::ranges::find(list, id) != list.end(); }

/// Takes the first head that is in no chain's tail, removes it from the heads, and starts again.
Resolution merge(ClassId id, std::vector<ClassSpan>& chains) {
  const auto in_a_tail = [&](ClassId head) {
    return std::ranges::any_of(chains,
                               [&](ClassSpan chain) { return contains(chain.subspan(1), head); });
  };
  ClassList order;
  order.reserve(chains.front().size() + 8);
  order.push_back(id);
  while (true) {
    std::erase_if(chains, [](ClassSpan chain) { return chain.empty(); });
    if (chains.empty()) return {Status::ok, std::move(order)};
    const auto good =
        std::ranges::find_if(chains, [&](ClassSpan chain) { return !in_a_tail(chain.front()); });
    if (good == chains.end()) break;
    order.push_back(good->front());
    for (ClassSpan& chain : chains) {
      if (chain.front() == order.back()) chain = chain.subspan(1);
    }
  }
  ClassList heads;
  for (const ClassSpan chain : chains) {
    if (!contains(heads, chain.front())) heads.push_back(chain.front());
  }
  return {Status::inconsistent, heads};
}

Resolution resolve(const Hierarchy& hierarchy, ClassId id, const std::vector<Resolution>& resolved,
                   std::vector<ClassSpan>& chains) {
  const ClassSpan bases = hierarchy.bases(id);
  for (const ClassId base : bases) {
    if (resolved[base].status != Status::ok) return {Status::bad_base, {base}};
  }
  if (hierarchy.is_classic(id)) {
    AncestorWalk walk;
    const ClassSpan order = walk.keep_first(hierarchy, id);
    return {Status::ok, {order.begin(), order.end()}};
  }
  chains.clear();
  for (const ClassId base : bases) {
    if (std::ranges::count(bases, base) > 1) return {Status::duplicate_base, {base}};
    chains.emplace_back(resolved[base].classes);
  }
  chains.push_back(bases);
  return merge(id, chains);
}

}  // namespace

std::vector<Resolution> linearize_reference(const Hierarchy& hierarchy) {
  std::vector<Resolution> resolved(hierarchy.size());
  const DependencyOrder dependencies = dependency_order(hierarchy);
  std::vector<ClassSpan> chains;
  for (const ClassId id : dependencies.classes) {
    resolved[id] = dependencies.on_cycle[id] ? Resolution{Status::cycle, {}}
                                             : resolve(hierarchy, id, resolved, chains);
  }
  return resolved;
}

}  // namespace c3
