// The engine's arena, and the choice of a way to compute each class.
#include "linearization.hpp"

namespace c3 {
namespace {

/// The short merges read whole orders. Above this many entries it pays to find what they share.
constexpr std::size_t kShortMerge = 192;

}  // namespace

inline void Linearization::resolve(const Hierarchy& hierarchy, ClassId id) {
  const ClassSpan bases = hierarchy.bases(id);
  if (bases.size() == 1 && (!hierarchy.is_classic(id) || hierarchy.is_classic(bases[0])))
      [[likely]] {
    const Entry& base = entries_[bases[0]];
    if (base.length != 0) [[likely]] {
      reserve_cells(1);
      const auto cell = static_cast<std::uint32_t>(used_++);
      cells_[cell] = {id, base.first};
      entries_[id] = {cell, base.length + 1, 0};
      return;
    }
  }
  resolve_without_shortcut(hierarchy, id);
}

void Linearization::resolve_without_shortcut(const Hierarchy& hierarchy, ClassId id) {
  const ClassSpan bases = hierarchy.bases(id);
  std::size_t total_length = 0;
  for (const ClassId& base : bases) {
    if (entries_[base].length == 0) return reject(id, Status::bad_base, {&base, 1});
    total_length += entries_[base].length;
  }
  if (bases.empty()) return store(id, id, {}, {});
  if (hierarchy.is_classic(id))
    return store(id, id, walk_.keep_first(hierarchy, id).subspan(1), {});
  if (total_length <= kShortMerge && used_ + total_length < limits_.stored_entries) {
    reserve_cells(total_length + 1);
    if (bases.size() == 2 ? merge_two(id, bases[0], bases[1])
                          : concatenate(id, bases, total_length))
      return;
  }
  merge_many(id, bases);
}

void Linearization::assign(const Hierarchy& hierarchy) {
  const std::size_t count = hierarchy.size();
  used_ = 1;
  merged_entries_ = 0;
  resize(count);
  reserve_cells(std::min((2 * count) + kShortMerge, limits_.stored_entries));
  if (hierarchy.bases_come_first()) {
    for (ClassId id = 0; id < count; ++id) resolve(hierarchy, id);
    return;
  }
  const DependencyOrder dependencies = dependency_order(hierarchy);
  for (const ClassId id : dependencies.classes) {
    if (dependencies.on_cycle[id]) {
      reject(id, Status::cycle, {});
    } else {
      resolve(hierarchy, id);
    }
  }
}

void Linearization::update(const Hierarchy& hierarchy, ClassId id) {
  merged_entries_ = 0;
  resolve(hierarchy, id);
}

std::optional<Rejection> Linearization::rejection(ClassId id) const {
  if (status(id) == Status::ok) return std::nullopt;
  Rejection result{status(id), {}};
  for (std::uint32_t at = cells_[entries_[id].first].next; at != kEnd; at = cells_[at].next) {
    result.classes.push_back(cells_[at].id);
  }
  return result;
}

Resolution Linearization::resolution(ClassId id) const {
  if (std::optional<Rejection> rejected = rejection(id))
    return {rejected->reason, std::move(rejected->classes)};
  return {Status::ok, order(id).to_vector()};
}

void Linearization::resize(std::size_t class_count) {
  entries_.reserve(class_count);
  size_ = class_count;
}

void Linearization::grow_cells(std::size_t more) {
  const std::size_t most = std::min<std::size_t>(limits_.stored_entries, ~std::uint32_t{0} - 1) + 1;
  if (used_ + more > most) {
    throw LimitError("the orders need more than the limit of " + std::to_string(most - 1) +
                     " stored entries");
  }
  cells_.reallocate(std::min(most, std::max(used_ + more, 2 * cells_.capacity())));
  cells_[kEnd] = {0, kEnd};
}

void Linearization::store(ClassId id, ClassId head, ClassSpan middle, List ending) {
  reserve_cells(middle.size() + 1);
  const auto first = static_cast<std::uint32_t>(used_);
  detail::Cell* const cells = cells_.data();
  std::uint32_t last = first;
  cells[last] = {head, last + 1};
  for (const ClassId member : middle) {
    ++last;
    cells[last] = {member, last + 1};
  }
  cells[last].next = ending.first;
  used_ = last + 1;
  entries_[id] = {first, last + 1 - first + ending.length, 0};
}

void Linearization::reject(ClassId id, Status reason, ClassSpan blamed) {
  store(id, static_cast<ClassId>(reason), blamed, {});
  entries_[id].length = 0;
}

}  // namespace c3
