#include "c3/hierarchy/hierarchy.hpp"

#include <algorithm>
#include <functional>
#include <limits>

#include "c3/text/errors.hpp"

namespace c3 {
namespace {

ClassId only_member(ClassSpan classes) { return classes.size() == 1 ? classes[0] : kNoClass; }

}  // namespace

ClassId Hierarchy::add(std::string_view name, ClassSpan bases, Style style) {
  const auto id = static_cast<ClassId>(classes_.size());
  const ClassId only = only_member(bases);
  classes_.push_back({store(bases), static_cast<std::uint32_t>(bases.size()), only, style});
  if (!name.empty()) names_.append(name);
  name_starts_.push_back(names_.size());
  forward_references_ += count_forward(id);
  return id;
}

void Hierarchy::set_bases(ClassId id, ClassSpan bases) {
  Class& changed = classes_.at(id);
  const std::size_t forward_before = count_forward(id);
  const ClassId only = only_member(bases);
  if (bases.size() <= changed.base_count) {
    for (std::size_t i = 0; i < bases.size(); ++i) bases_[changed.first_base + i] = bases[i];
  } else {
    changed.first_base = store(bases);
  }
  changed.base_count = static_cast<std::uint32_t>(bases.size());
  changed.only_base = only;
  forward_references_ += count_forward(id) - forward_before;
}

void Hierarchy::pop_back() {
  C3_ASSERT(size() != 0);
  const Class last = classes_.back();
  forward_references_ -= count_forward(static_cast<ClassId>(size() - 1));
  if (last.first_base + last.base_count == bases_.size()) bases_.resize(last.first_base);
  classes_.pop_back();
  name_starts_.pop_back();
  names_.resize(name_starts_.back());
}

void Hierarchy::clear() {
  classes_.clear();
  bases_.clear();
  names_.clear();
  name_starts_.assign(1, 0);
  forward_references_ = 0;
}

std::optional<ClassId> Hierarchy::find(std::string_view wanted) const {
  for (ClassId id = 0; id < size(); ++id) {
    if (name(id) == wanted) return id;
  }
  return std::nullopt;
}

std::uint32_t Hierarchy::store(ClassSpan bases) {
  const std::size_t first = bases_.size();
  if (first + bases.size() + size() >= std::numeric_limits<std::uint32_t>::max()) {
    throw LimitError("a hierarchy holds fewer than 2^32 classes and bases");
  }
  // `bases` may point into the old storage, so that has to outlive the copy.
  ClassList outgrown;
  if (first + bases.size() > bases_.capacity()) {
    outgrown.swap(bases_);
    bases_.reserve(2 * (first + bases.size()));
    bases_.assign(outgrown.begin(), outgrown.end());
  }
  for (const ClassId base : bases) bases_.push_back(base);
  return static_cast<std::uint32_t>(first);
}

std::size_t Hierarchy::count_forward(ClassId id) const {
  return static_cast<std::size_t>(
      std::ranges::count_if(bases(id), [id](ClassId base) { return base >= id; }));
}

}  // namespace c3
