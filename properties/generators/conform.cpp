#include "properties/generators/conform.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <unordered_set>

#include "properties/cases/labels.hpp"
#include "properties/oracle/cycles.hpp"
#include "properties/programs/fairness.hpp"

namespace c3::check {
namespace {

bool is_modern_root(const ClassDecl& declared) {
  return declared.bases.empty() && !declared.classic;
}

/// Declares bases first, and cuts the edges that close cycles.
void remove_forward_references(HierarchyCase& edited) {
  ClassList order;
  if (edited.rooted) order.push_back(0);
  for (const ClassList& component : components_bases_first(edited)) {
    std::ranges::copy_if(component, std::back_inserter(order),
                         [&](ClassId id) { return id != 0 || !edited.rooted; });
  }
  keep_classes(edited, order);
  for (ClassId id = 0; id < edited.size(); ++id)
    std::erase_if(edited.classes[id].bases, [&](ClassId base) { return base >= id; });
}

bool has_cycle(const HierarchyCase& judged, Oracle& oracle) {
  oracle.judge(judged);
  for (ClassId id = 0; id < judged.size(); ++id) {
    if (oracle.status(id) == Status::cycle) return true;
  }
  return false;
}

/// Returns whether there were any.
bool remove_repeated_bases(HierarchyCase& edited) {
  std::size_t removed = 0;
  for (ClassDecl& declared : edited.classes) {
    std::unordered_set<ClassId> listed;
    removed +=
        std::erase_if(declared.bases, [&](ClassId base) { return !listed.insert(base).second; });
  }
  return removed > 0;
}

bool repeats_a_base(HierarchyCase copy) { return remove_repeated_bases(copy); }

/// A sole base-less class that is named as a root becomes the subject's. Otherwise one is added.
void add_root(HierarchyCase& edited, const std::string& root_name) {
  const auto root = std::ranges::find_if(edited.classes, is_modern_root);
  if (std::ranges::count_if(edited.classes, is_modern_root) == 1 &&
      (root->name == root_name || root->name == "object")) {
    ClassList order(edited.size());
    std::iota(order.begin(), order.end(), 0);
    const auto position = order.begin() + (root - edited.classes.begin());
    std::rotate(order.begin(), position, position + 1);
    keep_classes(edited, order);
  } else {
    insert_class(edited, 0, {});
  }
  edited.rooted = true;
}

/// In Python 2, one new-style base makes a class new-style, and classic bases alone make it
/// classic.
void conform_styles(HierarchyCase& edited) {
  const auto is_classic = [&](ClassId id) { return edited.classes[id].classic; };
  for (ClassId id = edited.rooted ? 1 : 0; id < edited.size(); ++id) {
    ClassDecl& declared = edited.classes[id];
    if (declared.classic) {
      std::erase_if(declared.bases, std::not_fn(is_classic));
    } else if (edited.rooted && std::ranges::all_of(declared.bases, is_classic)) {
      declared.bases.push_back(0);
    }
  }
}

void conform_names(HierarchyCase& edited, const Features& features) {
  std::unordered_set<std::string_view> taken;
  for (ClassDecl& declared : edited.classes) {
    if (declared.name.empty()) continue;
    if (!is_allowed_name(declared.name, features) ||
        (!features.same_names && !taken.insert(declared.name).second))
      declared.name.clear();
  }
}

/// Whether a base is rejected for a reason other than a cycle through the class itself.
std::vector<bool> find_bad_bases(const HierarchyCase& judged, const Oracle& oracle) {
  std::vector<bool> bad(judged.size());
  bool any_cycle = false;
  for (ClassId id = 0; id < judged.size(); ++id) {
    bad[id] = oracle.status(id) == Status::bad_base;
    any_cycle |= oracle.status(id) == Status::cycle;
  }
  if (!any_cycle) return bad;
  for (const ClassList& component : components_bases_first(judged)) {
    const auto is_bad = [&](ClassId base) {
      return !oracle.accepts(base) && !std::ranges::binary_search(component, base);
    };
    if (std::ranges::none_of(
            component, [&](ClassId id) { return std::ranges::any_of(judged.bases(id), is_bad); }))
      continue;
    for (const ClassId id : component) bad[id] = true;
  }
  return bad;
}

void conform_bad_bases(HierarchyCase& edited, const Features& features, const Oracle& oracle) {
  if (features.any_hierarchy) {
    if (edited.ask.empty() && edited.size() > 0) edited.ask = {edited.size() - 1};
    return;
  }
  const std::vector<bool> bad = find_bad_bases(edited, oracle);
  ClassList good;
  for (ClassId id = 0; id < edited.size(); ++id) {
    if (!bad[id]) good.push_back(id);
  }
  std::erase_if(edited.ask, [&](ClassId id) { return bad[id]; });
  if (edited.ask.empty() && !good.empty()) edited.ask = {good.back()};
  if (!features.bad_bases && good.size() < edited.size()) keep_classes(edited, good);
}

/// Leaves out the rejected classes, and the changes of bases that must be refused.
void drop_rejections(HierarchyCase& edited, Oracle& oracle) {
  oracle.judge(edited);
  ClassList valid;
  for (ClassId id = 0; id < edited.size(); ++id) {
    if (oracle.accepts(id)) valid.push_back(id);
  }
  if (valid.size() < edited.size()) keep_classes(edited, valid);
  if (edited.ask.empty() && edited.size() > 0) edited.ask = {edited.size() - 1};
  if (edited.rebases.empty()) return;
  HierarchyCase state;
  const std::vector<bool> accepted = apply_rebases(edited, nullptr, state, oracle);
  for (std::size_t step = accepted.size(); step-- > 0;) {
    if (!accepted[step]) edited.rebases.erase(edited.rebases.begin() + step);
  }
}

}  // namespace

bool conform(HierarchyCase& edited, const Features& features, Oracle& oracle) {
  if (edited.classes.empty()) return false;
  if (!features.root) edited.rooted = false;
  if (!features.classic) {
    for (ClassDecl& declared : edited.classes) declared.classic = false;
  }
  if (features.root && !edited.rooted) add_root(edited, *features.root);
  if (edited.rooted) edited.classes[0] = {};
  if (!edited.bases_come_first() &&
      (!features.forward || (!features.takes_cycles && has_cycle(edited, oracle)) ||
       (features.rebase && !edited.rebases.empty())))
    remove_forward_references(edited);
  if (!features.takes_repeated_bases) remove_repeated_bases(edited);
  if (!features.any_hierarchy) conform_styles(edited);
  for (ClassDecl& declared : edited.classes) {
    declared.implied_root =
        declared.implied_root && edited.rooted && declared.bases == ClassList{0};
  }
  conform_names(edited, features);

  if (!features.any_hierarchy || !edited.rebases.empty()) oracle.judge(edited);
  if (!features.rebase || edited.rebases.empty() || !oracle.accepts_all() ||
      (edited.has_classic() && !features.any_hierarchy))
    edited.rebases.clear();
  if (edited.rooted) {
    std::erase_if(edited.rebases, [](const BasesChange& change) { return change.id == 0; });
    for (BasesChange& change : edited.rebases) {
      if (change.bases.empty()) change.bases = {0};
    }
  }
  conform_bad_bases(edited, features, oracle);
  if (features.never_rejects) drop_rejections(edited, oracle);
  return !edited.ask.empty();
}

bool conform(Case& edited, const Features& features, Oracle& oracle) {
  return by_kind(
      edited, [&](HierarchyCase& hierarchy) { return conform(hierarchy, features, oracle); },
      [&](Scenario& scenario) { return features.scenarios && !scenario.empty(); },
      [&](Program& program) {
        if (features.programs) drop_unfair_steps(program, features);
        return features.programs && !program.steps.empty();
      });
}

std::string obstacle_to(const Case& wanted, const Features& features, Oracle& oracle) {
  const auto unless = [&](bool Features::* flag) {
    return features.*flag ? "" : fmt::format("needs the feature '{}'", feature_name(flag));
  };
  const auto for_hierarchy = [&](const HierarchyCase& hierarchy) -> std::string {
    if (hierarchy.has_classic() && !features.classic) return unless(&Features::classic);
    if (!hierarchy.rebases.empty() && !features.rebase) return unless(&Features::rebase);
    if (!features.takes_cycles && has_cycle(hierarchy, oracle))
      return "has a cycle, which no program can have";
    if (!features.takes_repeated_bases && repeats_a_base(hierarchy))
      return "repeats a base, and the subject never checks that";
    if (!features.never_rejects && (features.forward || hierarchy.bases_come_first())) return "";
    oracle.judge(hierarchy);
    for (ClassId id = 0; id < hierarchy.size(); ++id) {
      if (!oracle.accepts(id) && features.never_rejects)
        return "has a class to reject, and the subject never rejects";
      if (oracle.status(id) == Status::cycle) return unless(&Features::forward);
    }
    return "";
  };
  const auto for_program = [&](Program program) -> std::string {
    if (!features.programs) return unless(&Features::programs);
    const std::string reason = drop_unfair_steps(program, features);
    return reason.empty() ? "" : "has a step that the subject cannot be judged on: " + reason;
  };
  return by_kind(
      wanted, for_hierarchy, [&](const Scenario&) { return unless(&Features::scenarios); },
      for_program);
}

}  // namespace c3::check
