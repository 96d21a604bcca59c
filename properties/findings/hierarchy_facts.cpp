#include <cctype>

#include "c3/hierarchy/graph.hpp"
#include "properties/cases/labels.hpp"
#include "properties/findings/case_facts.hpp"
#include "properties/oracle/cycles.hpp"

namespace c3::check {
namespace {

ClassList sorted(ClassList ids) {
  std::ranges::sort(ids);
  return ids;
}

void add_sizes(const HierarchyCase& state, const Oracle& oracle, const Ancestry& ancestry,
               Facts& facts) {
  std::vector<std::size_t> depth(state.size());
  std::size_t longest_order = 0;
  std::size_t merges = 0;
  for (const ClassList& component : components_bases_first(state)) {
    for (const ClassId id : component) {
      if (!ancestry.contains[id]) continue;
      for (const ClassId base : state.bases(id)) depth[id] = std::max(depth[id], depth[base]);
      facts.measure("min-depth", ++depth[id]);
      facts.measure("min-bases", state.bases(id).size());
      longest_order = std::max(longest_order, oracle.ancestry_size(id));
      merges += state.bases(id).size() > 1 ? 1 : 0;
    }
  }
  if (ancestry.blamed != kNoClass)
    longest_order = std::ranges::count(ancestry_of(state, {&ancestry.blamed, 1}), true);
  facts.measure("min-order", longest_order);
  facts.measure("max-order", longest_order);
  facts.measure("min-merges", merges);
}

/// A class that has an order has no rejected ancestor. If it is wrong because of a rejection, that
/// is elsewhere in the case, so the whole case is looked at.
void add_rejections(const HierarchyCase& state, const Oracle& oracle, const Ancestry& ancestry,
                    Facts& facts) {
  const bool anywhere = ancestry.blamed == kNoClass || oracle.accepts(ancestry.blamed);
  for (ClassId id = 0; id < state.size(); ++id) {
    if (oracle.accepts(id) && !state.classes[id].classic) continue;
    if (!anywhere && !ancestry.contains[id]) continue;
    const ClassList bases = sorted(state.bases(id));
    facts.add_if(std::ranges::adjacent_find(bases) != bases.end(), "duplicate-base");
    facts.add_if(oracle.status(id) == Status::inconsistent, "inconsistent");
    facts.add_if(oracle.status(id) == Status::bad_base, "bad-bases");
    facts.add_if(oracle.status(id) == Status::cycle, "cycle");
  }
}

void add_base_list(const HierarchyCase& state, ClassId id, Facts& facts) {
  const ClassDecl& declared = state.classes[id];
  const ClassList& bases = declared.bases;
  facts.add_if(declared.classic, "classic");
  facts.add_if(std::ranges::any_of(bases, [&](ClassId base) { return base >= id; }), "forward");
  facts.add_if(!std::ranges::is_sorted(bases, std::greater{}), "older-base-first");
  facts.add_if(!std::ranges::is_sorted(bases), "newer-base-first");
  if (!state.rooted || std::ranges::count(bases, 0) == 0) return;
  facts.add(declared.implied_root ? "implied-root" : "explicit-root");
  facts.add_if(bases.size() > 1, "root-among-bases");
}

/// How the merges of the ancestry differ from what simpler algorithms would make of them.
void add_merges(const HierarchyCase& state, const Oracle& oracle, const Ancestry& ancestry,
                Facts& facts) {
  Hierarchy hierarchy;
  to_hierarchy(state, hierarchy);
  AncestorWalk walk;
  std::map<ClassList, std::set<ClassList>> orderings;
  for (const ClassDecl& declared : state.classes) {
    if (declared.bases.size() > 1) orderings[sorted(declared.bases)].insert(declared.bases);
  }
  for (ClassId id = 0; id < state.size(); ++id) {
    const ClassList& bases = state.bases(id);
    if (!ancestry.contains[id] || bases.size() < 2 || !oracle.has_chains(id)) continue;
    facts.add_if(orderings[sorted(bases)].size() > 1, "twin-bases");
    facts.add_if(!has_no_redundant_base(bases, oracle), "redundant-base");
    const std::size_t root = state.rooted ? 1 : 0;
    std::size_t if_disjoint = 1 + root;
    for (const ClassId base : bases) if_disjoint += oracle.ancestry_size(base) - root;
    facts.add_if(if_disjoint > oracle.ancestry_size(id), "diamond");
    if (!oracle.accepts(id)) continue;
    ClassList depth_first(oracle.keep_first(id).begin(), oracle.keep_first(id).end());
    if (state.rooted && std::erase(depth_first, 0) != 0) depth_first.push_back(0);
    facts.add_if(!std::ranges::equal(oracle.order(id), depth_first), "not-depth-first");
    facts.add_if(!std::ranges::equal(oracle.order(id), walk.keep_last(hierarchy, id)),
                 "not-keep-last");
  }
}

std::string lower_case(std::string name) {
  for (char& letter : name)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return name;
}

/// Whether a descendant of `changed` is reached from it along two paths.
bool is_above_diamond(const HierarchyCase& state, const Oracle& oracle, ClassId changed) {
  const auto is_affected = [&](ClassId id) {
    return std::ranges::count(oracle.keep_first(id), changed) != 0;
  };
  return std::ranges::any_of(state.classes, [&](const ClassDecl& declared) {
    return declared.bases.size() > 1 && std::ranges::count_if(declared.bases, is_affected) > 1;
  });
}

}  // namespace

void add_structure_facts(const HierarchyCase& state, const Oracle& oracle, const Ancestry& ancestry,
                         Facts& facts) {
  add_sizes(state, oracle, ancestry, facts);
  add_rejections(state, oracle, ancestry, facts);
  add_merges(state, oracle, ancestry, facts);
  for (ClassId id = 0; id < state.size(); ++id) {
    if (ancestry.contains[id]) add_base_list(state, id, facts);
  }
}

// A name of the ancestry may be mistaken for any other in the case, so it is compared with all.
void add_name_facts(const HierarchyCase& asked, const Features& features, const Ancestry& ancestry,
                    Facts& facts) {
  if (std::ranges::all_of(asked.classes, &std::string::empty, &ClassDecl::name)) return;
  facts.add("names");
  const std::vector<std::string> names = labels(asked, features);
  std::map<std::string, std::size_t> counts;
  std::map<std::string, std::size_t> counts_in_lower_case;
  for (const std::string& name : names) {
    ++counts[name];
    ++counts_in_lower_case[lower_case(name)];
  }
  for (ClassId id = 0; id < asked.size(); ++id) {
    if (!ancestry.contains[id]) continue;
    const std::string& name = names[id];
    facts.add_if(counts[name] > 1, "same-names");
    facts.add_if(counts_in_lower_case[lower_case(name)] > counts[name], "names-differ-in-case");
    const auto next = counts.upper_bound(name);
    facts.add_if(next != counts.end() && next->first.starts_with(name), "name-is-prefix");
    if (asked.classes[id].name.empty()) continue;
    facts.add("name", name);
    facts.measure("min-name", name.size());
    facts.add_if(!is_identifier(name), "odd-name");
    facts.add_if(std::ranges::any_of(name, [](unsigned char byte) { return byte > 0x7F; }),
                 "non-ascii-name");
  }
}

void add_rebase_facts(const HierarchyCase& asked, const std::vector<bool>& made, Blame blame,
                      const Ancestry& ancestry, Facts& facts) {
  const bool blames_step = blame.part == Blame::Part::rebase;
  const std::size_t end = blames_step ? blame.position + 1 : asked.rebases.size();
  facts.add("rebase");
  facts.add_if(end > 1, "several-rebases");
  HierarchyCase earlier = asked;
  earlier.rebases.clear();
  for (std::size_t step = 0; step < end; earlier.rebases.push_back(asked.rebases[step++])) {
    const auto& [id, bases] = asked.rebases[step];
    const bool refused = !made.empty() && !made[step];
    facts.add_if(refused, "refused-rebase");
    if (blames_step && step != blame.position) continue;
    facts.add_if(std::ranges::any_of(bases, [&](ClassId base) { return base > id; }),
                 "rebase-to-later");
    HierarchyCase state;
    Oracle oracle;
    apply_rebases(earlier, made.empty() ? nullptr : &made, state, oracle);
    if (ancestry.blamed != kNoClass && id != ancestry.blamed && ancestry.contains[id]) {
      facts.add("rebased-ancestor");
      facts.add_if(std::ranges::count(state.bases(ancestry.blamed), id) == 0,
                   "rebased-far-ancestor");
    }
    if (blames_step && !refused) {
      state.classes[id].bases = bases;
      oracle.judge(state);
      facts.add("how", oracle.accepts(id) ? "breaks-a-subclass"
                                          : std::string(to_string(oracle.status(id))));
    }
    if (!refused) continue;
    facts.add_if(blames_step && state.rooted && (state.bases(id)[0] == 0) != (bases[0] == 0),
                 "rebase-root");
    facts.add_if(is_above_diamond(state, oracle, id), "rebase-diamond");
  }
}

}  // namespace c3::check
