// Faults in the algorithm itself.
#include <map>
#include <set>

#include "properties/laws/trial.hpp"
#include "properties/oracle/mistakes.hpp"
#include "tests/planted/faults.hpp"

namespace c3::planted {
namespace {

using namespace check;
using Chains = std::vector<ClassList>;
/// From the bases' orders and the base list to the merged ancestors, or nothing.
using Merge = std::function<std::optional<ClassList>(Chains)>;

bool contains(ClassSpan list, ClassId id) { return std::ranges::find(list, id) != list.end(); }

/// The textbook merge, with a say in when a head counts as blocked.
std::optional<ClassList> merge_unless(
    Chains chains, const std::function<bool(const Chains&, ClassId)>& is_blocked) {
  ClassList merged;
  while (std::erase(chains, ClassList()), !chains.empty()) {
    const auto good = std::ranges::find_if(
        chains, [&](const ClassList& chain) { return !is_blocked(chains, chain[0]); });
    if (good == chains.end()) return std::nullopt;
    merged.push_back(good->front());
    for (ClassList& chain : chains) std::erase(chain, merged.back());
  }
  return merged;
}

std::size_t tails_holding(const Chains& chains, ClassId head,
                          std::size_t window = ~std::size_t{0}) {
  return static_cast<std::size_t>(std::ranges::count_if(chains, [&](ClassSpan chain) {
    return contains(chain.subspan(1, std::min(window, chain.size() - 1)), head);
  }));
}

std::optional<ClassList> right_merge(Chains chains) {
  Merger merger;
  ClassId highest = 0;
  for (const ClassList& chain : chains)
    highest = std::max(highest, chain.empty() ? 0 : std::ranges::max(chain));
  return merger.merge(chains, highest + 1)
             ? std::optional(ClassList(merger.taken().begin(), merger.taken().end()))
             : std::nullopt;
}

/// Each chain's classes that no later chain has, end to end.
ClassList keep_last(const Chains& orders) {
  ClassList merged;
  for (const ClassList& order : orders) {
    std::erase_if(merged, [&](ClassId member) { return contains(order, member); });
    merged.insert(merged.end(), order.begin(), order.end());
  }
  return merged;
}

bool keeps(const ClassList& merged, const ClassList& chain) {
  return is_subsequence(chain, [&](ClassId member) {
    return static_cast<std::uint32_t>(std::ranges::find(merged, member) - merged.begin() + 1);
  });
}

Fault merging(std::string name, std::size_t minimum, Merge merge) {
  return {std::move(name),
          minimum,
          on_hierarchies([merge = std::move(merge)](const HierarchyCase& asked, Answer& answer) {
            std::vector<ClassList> orders(asked.size());
            for (ClassId id = 0; id < asked.size(); ++id) {
              const ClassList& bases = asked.bases(id);
              Chains chains;
              for (const ClassId base : bases) chains.push_back(orders[base]);
              if (std::ranges::count(chains, ClassList()) != 0 ||
                  std::set(bases.begin(), bases.end()).size() < bases.size())
                continue;
              chains.push_back(bases);
              std::optional<ClassList> merged =
                  bases.size() < 2 ? chains[0] : merge(std::move(chains));
              if (!merged) continue;
              orders[id] = std::move(*merged);
              orders[id].insert(orders[id].begin(), id);
            }
            answer_with(orders, asked, answer);
          }),
          {}};
}

void add_known_mistakes(std::vector<Fault>& faults) {
  // Most accept B(A) C(A, B), or misorder a class with two base-less bases.
  const std::map<std::string_view, std::size_t> minimum{{"breadth-first", 4},
                                                        {"base-list-first", 4},
                                                        {"no-restart", 5},
                                                        {"reversed-bases", 3},
                                                        {"last-good-head", 4}};
  for (const Mistake& mistake : known_mistakes()) {
    faults.push_back({std::string("shape/").append(mistake.name),
                      minimum.contains(mistake.name) ? minimum.at(mistake.name) : 3,
                      on_hierarchies([&mistake](const HierarchyCase& asked, Answer& answer) {
                        Hierarchy hierarchy;
                        to_hierarchy(asked, hierarchy);
                        std::vector<ClassList> orders = mistake.orders(hierarchy);
                        for (ClassId id = 0; id < asked.size(); ++id) {
                          if (std::set(asked.bases(id).begin(), asked.bases(id).end()).size() <
                              asked.bases(id).size())
                            orders[id].clear();
                        }
                        answer_with(orders, asked, answer);
                      }),
                      {}});
  }
}

/// Tempting shortcuts, the engine's own among them, each with one condition dropped.
void add_shortcut_faults(std::vector<Fault>& faults) {
  faults.push_back(merging("shortcut/two-way-ignores-order", 5, [](Chains chains) {
    const std::optional<ClassList> right = right_merge(chains);
    return right || chains.size() != 3 || contains(chains[1], chains[0][0])
               ? right
               : keep_last({chains[0], chains[1]});
  }));
  faults.push_back(merging("shortcut/concatenates-past-a-base", 5, [](Chains chains) {
    const ClassList joined = keep_last({chains.begin(), chains.end() - 1});
    const bool admissible =
        std::ranges::all_of(chains, [&](const ClassList& chain) { return keeps(joined, chain); });
    return admissible && chains.size() > 3 ? joined : right_merge(chains);
  }));
  faults.push_back(merging("shortcut/folds-past-a-tie-break", 5, [](Chains chains) {
    if (chains.size() < 4) return right_merge(chains);
    std::optional<ClassList> folded = chains[chains.size() - 2];
    for (std::size_t i = chains.size() - 2; i-- > 0 && folded;)
      folded = right_merge({chains[i], *folded, {chains[i][0], folded->front()}});
    return folded ? folded : right_merge(chains);
  }));
  faults.push_back(merging("shortcut/first-base-has-the-last", 4, [](Chains chains) {
    return contains(chains[0], chains.back().back()) && right_merge(chains) ? chains[0]
                                                                            : right_merge(chains);
  }));
  faults.push_back(merging("shortcut/drops-any-redundant-last-base", 4, [](Chains chains) {
    std::optional<ClassList> right = right_merge(chains);
    if (!right || chains.size() < 4 || !contains(chains[0], chains.back().back())) return right;
    chains.back().pop_back();
    chains.erase(chains.end() - 2);
    return right_merge(chains);
  }));
  faults.push_back(merging("shortcut/long-merge-drops-common-ending", 98, [](Chains chains) {
    std::optional<ClassList> merged = right_merge(chains);
    if (merged && chains[0].size() + chains[1].size() > 192 && chains[0].back() == chains[1].back())
      merged->pop_back();
    return merged;
  }));
  faults.push_back(merging("shortcut/lopsided-merge-concatenates", 130, [](Chains chains) {
    const auto [shorter, longer] =
        std::minmax({chains[0].size(), chains[chains.size() - 2].size()});
    const std::optional<ClassList> merged = right_merge(chains);
    return merged && chains.size() == 3 && shorter <= 64 && longer > 128
               ? keep_last({chains[0], chains[1]})
               : merged;
  }));
}

}  // namespace

void add_merge_faults(std::vector<Fault>& faults) {
  add_known_mistakes(faults);
  add_shortcut_faults(faults);
  faults.push_back(merging("shape/gives-up-at-first-blocked-head", 4, [](Chains chains) {
    return merge_unless(std::move(chains), [](const Chains& rest, ClassId /*head*/) {
      return tails_holding(rest, rest[0][0]) != 0;
    });
  }));
  faults.push_back(merging("shape/merges-two-at-a-time", 4, [](Chains chains) {
    std::optional<ClassList> merged = chains[0];
    for (std::size_t i = 1; i < chains.size() && merged; ++i)
      merged = right_merge({*merged, chains[i]});
    return merged;
  }));
  faults.push_back(merging("shape/refuses-redundant-base", 3, [](Chains chains) {
    const bool redundant = std::ranges::any_of(chains.back(), [&](ClassId base) {
      return tails_holding({chains.begin(), chains.end() - 1}, base) != 0;
    });
    return redundant ? std::nullopt : right_merge(chains);
  }));
  faults.push_back(merging("shape/sorts-bases", 3, [](Chains chains) {
    std::ranges::sort(chains.back(), std::greater{});
    std::sort(chains.begin(), chains.end() - 1, std::greater{});
    return right_merge(chains);
  }));
  faults.push_back(merging("shape/prefers-earliest-declared-head", 4, [](Chains chains) {
    return merge_unless(std::move(chains), [](const Chains& rest, ClassId head) {
      return tails_holding(rest, head) != 0 ||
             std::ranges::any_of(rest, [&](const ClassList& chain) {
               return chain[0] < head && tails_holding(rest, chain[0]) == 0;
             });
    });
  }));
  faults.push_back(
      merging("size/scans-32-of-each-tail", 36, [](Chains chains) -> std::optional<ClassList> {
        if (!right_merge(chains)) return std::nullopt;
        return merge_unless(std::move(chains), [](const Chains& rest, ClassId head) {
          return tails_holding(rest, head, 32) != 0;
        });
      }));
  faults.push_back(merging("size/counts-tails-in-a-byte", 258, [](Chains chains) {
    if (chains.size() < 256) return right_merge(chains);
    return merge_unless(std::move(chains), [](const Chains& rest, ClassId head) {
      return tails_holding(rest, head) % 256 != 0;
    });
  }));
}

}  // namespace c3::planted
