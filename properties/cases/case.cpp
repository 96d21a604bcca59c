#include "properties/cases/case.hpp"

#include <algorithm>
#include <numeric>

namespace c3::check {

void Case::reset(std::size_t count) {
  classes.resize(count);
  for (ClassDecl& declared : classes) {
    declared.bases.clear();
    declared.name.clear();
    declared.classic = declared.implied_root = false;
  }
  rooted = false;
  rebases.clear();
  ask.clear();
  lookups.clear();
  scenario.clear();
}

void Case::ask_all() {
  ask.resize(classes.size());
  std::iota(ask.begin(), ask.end(), 0);
}

bool Case::bases_come_first() const {
  for (ClassId id = 0; id < size(); ++id) {
    for (const ClassId base : bases(id)) {
      if (base >= id) return false;
    }
  }
  return true;
}

bool Case::has_classic() const { return std::ranges::any_of(classes, &ClassDecl::classic); }

std::size_t class_count(const Case& subject) {
  const auto makes_class = [](const Statement& statement) {
    return statement.action <= Action::make;
  };
  return subject.size() +
         static_cast<std::size_t>(std::ranges::count_if(subject.scenario, makes_class));
}

ClassList keep_classes(Case& edited, ClassSpan kept) {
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

void insert_class(Case& edited, ClassId at, ClassDecl added) {
  ClassList order(edited.size());
  std::iota(order.begin(), order.end(), 0);
  order.insert(order.begin() + at, edited.size());
  edited.classes.push_back(std::move(added));
  keep_classes(edited, order);
}

void to_hierarchy(const Case& from, Hierarchy& out, std::span<const std::string> names) {
  out.clear();
  for (ClassId id = 0; id < from.size(); ++id) {
    out.add(names.empty() ? std::string_view() : names[id], from.bases(id),
            from.classes[id].classic ? Style::classic : Style::modern);
  }
}

// FNV-1a over words. Saved files are named by it, so it is the same on every platform.
std::uint64_t content_hash(const Case& hashed) {
  std::uint64_t hash = 0xCBF29CE484222325;
  const auto mix = [&](std::uint64_t word) {
    hash = ((hash ^ word) * 0x100000001B3) ^ (hash >> 29U);
  };
  const auto mix_all = [&](const auto& items) {
    mix(items.size());
    for (const auto item : items) mix(static_cast<std::make_unsigned_t<decltype(item)>>(item));
  };
  for (const ClassDecl& declared : hashed.classes) {
    mix_all(declared.bases);
    mix_all(declared.name);
    mix((declared.classic ? 2U : 0U) + (declared.implied_root ? 1U : 0U));
  }
  for (const BasesChange& change : hashed.rebases) {
    mix(change.id);
    mix_all(change.bases);
  }
  mix_all(hashed.ask);
  mix(hashed.rooted ? 1 : 0);
  if (hashed.is_scenario()) mix_all(format_scenario(hashed.scenario));
  return hash;
}

}  // namespace c3::check
