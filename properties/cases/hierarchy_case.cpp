#include "properties/cases/hierarchy_case.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "properties/cases/content_hash.hpp"

namespace c3::check {

void resize_reusing(std::vector<ClassDecl>& classes, std::size_t count) {
  constexpr std::size_t kMostSpares = 4096;
  thread_local std::vector<ClassList> spares;
  for (; classes.size() > count; classes.pop_back()) {
    if (spares.size() < kMostSpares) spares.push_back(std::move(classes.back().bases));
  }
  for (; classes.size() < count && !spares.empty(); spares.pop_back())
    classes.push_back({std::move(spares.back())});
  classes.resize(count);
}

void HierarchyCase::reset(std::size_t count) {
  resize_reusing(classes, count);
  for (ClassDecl& declared : classes) {
    declared.bases.clear();
    declared.name.clear();
    declared.classic = declared.implied_root = false;
  }
  rooted = false;
  rebases.clear();
  ask.clear();
  lookups.clear();
  inspections = {};
}

void HierarchyCase::ask_all() {
  ask.resize(classes.size());
  std::iota(ask.begin(), ask.end(), 0);
}

bool HierarchyCase::bases_come_first() const {
  for (ClassId id = 0; id < size(); ++id) {
    for (const ClassId base : bases(id)) {
      if (base >= id) return false;
    }
  }
  return true;
}

bool HierarchyCase::has_classic() const {
  return std::ranges::any_of(classes, &ClassDecl::classic);
}

ClassList keep_classes(HierarchyCase& edited, ClassSpan kept) {
  ClassList new_ids(edited.size(), kNoClass);
  std::vector<ClassDecl> classes;
  classes.reserve(kept.size());
  for (const ClassId id : kept) {
    new_ids[id] = static_cast<ClassId>(classes.size());
    classes.push_back(std::move(edited.classes[id]));
  }
  const auto renumber = [&](ClassList& ids) {
    for (ClassId& id : ids) id = new_ids[id];
    std::erase(ids, kNoClass);
  };
  edited.classes = std::move(classes);
  for (ClassDecl& declared : edited.classes) renumber(declared.bases);
  for (BasesChange& change : edited.rebases) {
    change.id = new_ids[change.id];
    renumber(change.bases);
  }
  std::erase_if(edited.rebases, [](const BasesChange& change) { return change.id == kNoClass; });
  renumber(edited.ask);
  edited.rooted = edited.rooted && new_ids[0] == 0;
  edited.lookups.clear();
  return new_ids;
}

void insert_class(HierarchyCase& edited, ClassId at, ClassDecl added) {
  ClassList order(edited.size());
  std::iota(order.begin(), order.end(), 0);
  order.insert(order.begin() + at, edited.size());
  edited.classes.push_back(std::move(added));
  keep_classes(edited, order);
}

void to_hierarchy(const HierarchyCase& from, Hierarchy& out, std::span<const std::string> names) {
  out.clear();
  for (ClassId id = 0; id < from.size(); ++id) {
    out.add(names.empty() ? std::string_view() : names[id], from.bases(id),
            from.classes[id].classic ? Style::classic : Style::modern);
  }
}

std::vector<bool> ancestry_of(const HierarchyCase& whole, ClassSpan from) {
  std::multimap<ClassId, const ClassList*> changes;
  for (const BasesChange& change : whole.rebases) changes.emplace(change.id, &change.bases);
  std::vector<bool> reached(whole.size());
  for (ClassList pending(from.begin(), from.end()); !pending.empty();) {
    const ClassId id = pending.back();
    pending.pop_back();
    if (reached[id]) continue;
    reached[id] = true;
    pending.insert(pending.end(), whole.bases(id).begin(), whole.bases(id).end());
    for (auto [change, end] = changes.equal_range(id); change != end; ++change)
      pending.insert(pending.end(), change->second->begin(), change->second->end());
  }
  return reached;
}

std::uint64_t content_hash(const HierarchyCase& hashed) {
  ContentHash hash;
  for (const ClassDecl& declared : hashed.classes) {
    hash.add_all(declared.bases);
    hash.add_all(declared.name);
    hash.add((declared.classic ? 2U : 0U) + (declared.implied_root ? 1U : 0U));
  }
  for (const BasesChange& change : hashed.rebases) {
    hash.add(change.id);
    hash.add_all(change.bases);
  }
  hash.add_all(hashed.ask);
  hash.add(hashed.rooted ? 1 : 0);
  return hash.value;
}

}  // namespace c3::check
