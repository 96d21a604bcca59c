// Exactly when C3 agrees with the depth-first orders. They come from the library, so these laws
// check its walks as well.
#include <fmt/core.h>

#include "properties/laws/laws.hpp"

namespace c3::check::laws {
namespace {

bool applies(const Trial& trial) { return trial.has_c3_order() && trial.bases().size() > 1; }

/// Leaves the place of each class in `scratch.place`.
bool is_admissible(Trial& trial, ClassSpan ordering) {
  std::vector<std::uint32_t>& place = trial.scratch.place;
  for (std::uint32_t i = 0; i < ordering.size(); ++i) place[ordering[i]] = i + 1;
  const auto kept = [&](ClassSpan chain) {
    return is_subsequence(chain, [&](ClassId member) { return place[member]; });
  };
  return kept(trial.bases()) && std::ranges::all_of(trial.bases(), [&](ClassId base) {
           return kept(trial.oracle.order(base));
         });
}

/// Whether no class of an admissible ordering could have gone ahead of one that ranks later.
bool is_least(Trial& trial, ClassSpan ordering) {
  const std::vector<std::uint32_t>& place = trial.scratch.place;
  std::vector<std::uint32_t>& rank = trial.scratch.rank;
  std::vector<std::uint32_t>& latest = trial.scratch.latest;
  std::uint32_t next_rank = 0;
  for (const ClassId member : trial.oracle.keep_first(trial.id())) {
    rank[member] = next_rank++;
    latest[member] = 1;
  }
  const auto note_predecessors = [&](ClassSpan chain) {
    for (std::size_t i = 1; i < chain.size(); ++i)
      latest[chain[i]] = std::max(latest[chain[i]], place[chain[i - 1]]);
  };
  note_predecessors(trial.bases());
  for (const ClassId base : trial.bases()) note_predecessors(trial.oracle.order(base));
  return std::ranges::all_of(ordering, [&](ClassId member) {
    for (std::uint32_t ahead = latest[member]; ahead + 1 < place[member]; ++ahead) {
      if (rank[ordering[ahead]] > rank[member]) return false;
    }
    return true;
  });
}

Ruling agrees_iff(Trial& trial, ClassSpan walked, bool must_agree, std::string_view which) {
  if (std::ranges::equal(trial.order(), walked) == must_agree) return Ruling::holds;
  return trial.class_broken(fmt::format("C3 {} the {} order here ({})",
                                        must_agree ? "equals" : "differs from", which,
                                        trial.show(walked)));
}

}  // namespace

Ruling trees_agree(Trial& trial) {
  if (!applies(trial)) return Ruling::not_applicable;
  // The ancestors must form a tree, except that every branch may end in one shared root.
  const ClassSpan members = trial.oracle.keep_first(trial.id());
  const auto is_baseless = [&](ClassId member) { return trial.state().bases(member).empty(); };
  const ClassId root = std::ranges::count_if(members, is_baseless) == 1
                           ? *std::ranges::find_if(members, is_baseless)
                           : kNoClass;
  std::size_t edges = root == kNoClass ? 0 : 1;
  for (const ClassId member : members) {
    const ClassList& bases = trial.state().bases(member);
    if (bases.size() > 1 && std::ranges::count(bases, root) != 0) return Ruling::not_applicable;
    if (bases.size() != 1 || bases[0] != root) edges += bases.size();
  }
  if (edges + 1 != members.size()) return Ruling::not_applicable;

  ClassList expected(members.begin(), members.end());
  if (std::erase(expected, root) != 0) expected.push_back(root);
  if (!std::ranges::equal(trial.order(), expected))
    return trial.class_broken("in a tree the order is depth-first, with a shared root last");
  if (!std::ranges::equal(trial.scratch.walk.keep_last(trial.hierarchy(), trial.id()), expected))
    return trial.class_broken("in a tree the keep-last order is the same");
  if (trial.state().size() <= kSmallCase &&
      !std::ranges::equal(trial.python22().order(trial.id()), expected)) {
    return trial.class_broken("in a tree the order of Python 2.2 is the same");
  }
  return Ruling::holds;
}

Ruling keep_first_iff_admissible(Trial& trial) {
  if (!applies(trial)) return Ruling::not_applicable;
  const ClassSpan walked = trial.scratch.walk.keep_first(trial.hierarchy(), trial.id());
  return agrees_iff(trial, walked, is_admissible(trial, walked), "keep-first");
}

Ruling keep_last_iff_least(Trial& trial) {
  if (!applies(trial)) return Ruling::not_applicable;
  const ClassSpan walked = trial.scratch.walk.keep_last(trial.hierarchy(), trial.id());
  const bool reduced = has_no_redundant_base(trial.bases(), trial.oracle);
  return agrees_iff(trial, walked,
                    is_admissible(trial, walked) && (reduced || is_least(trial, walked)),
                    "keep-last");
}

}  // namespace c3::check::laws
