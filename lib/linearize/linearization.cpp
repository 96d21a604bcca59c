// The engine's arena, and the choice of a way to compute each class.
#include "c3/linearize/linearization.hpp"

namespace c3 {
namespace {

/// A shortcut reads the whole order of every base, while the general merge skips the cells that the
/// orders share but spends more on each one that it reads. So a shortcut is tried first when the
/// orders have at most this many entries in all.
constexpr std::size_t kShortMerge = 192;
/// The fold is also tried on one long order if the others have at most this many entries in all,
/// because the general merge would then find little to skip.
constexpr std::size_t kShortMixins = 64;

}  // namespace

inline void Linearization::resolve_from_bases(const Hierarchy& hierarchy, ClassId id) {
  const ClassSpan bases = hierarchy.bases(id);
  std::size_t total_length = 0;
  for (const ClassId& base : bases) {
    C3_ASSERT(is_resolved(base));
    if (lists_[base].length == 0) return reject(id, Status::bad_base, {&base, 1});
    total_length += lists_[base].length;
  }

  if (hierarchy.is_classic(id)) {
    if (total_length <= kShortMerge &&
        std::ranges::all_of(bases, [&](ClassId base) { return hierarchy.is_classic(base); }) &&
        join_classic(id, bases, total_length))
      return;
    return store(id, id, walk_.keep_first(hierarchy, id).subspan(1), {});
  }
  if (total_length > kShortMerge) return merge_long(id, bases, total_length);
  if (!fold(id, bases, total_length)) merge_many(id, bases);
}

void Linearization::merge_long(ClassId id, ClassSpan bases, std::size_t total_length) {
  const bool is_lopsided = std::ranges::any_of(
      bases, [&](ClassId base) { return total_length - lists_[base].length <= kShortMixins; });
  if (!is_lopsided || !fold(id, bases, total_length)) return merge_many(id, bases);
  count_merged(total_length);
}

void Linearization::count_merged(std::size_t entries) {
  merged_entries_ += entries;
  if (merged_entries_ > limits_.merged_entries) {
    throw LimitError("the merges read more than the limit of " +
                     std::to_string(limits_.merged_entries) + " order entries");
  }
}

// Nearly all classes have one base or none. The order of such a class is one new cell in front of
// its base's list, and the inner loop makes those with its state in local variables. It stops when
// the arena is full or a class needs more work, and only then writes `used_` back.
void Linearization::resolve(const Hierarchy& hierarchy, ClassId first, ClassId end) {
  C3_ASSERT(end <= size_ && size_ == hierarchy.size());
  List* const lists = lists_.data();
  for (ClassId id = first; id < end;) {
    reserve_cells(1);
    detail::Cell* const cells = cells_.data();
    std::size_t cell = used_;
    const auto stop =
        static_cast<ClassId>(std::min<std::size_t>(end, id + cells_.capacity() - used_));
    for (; id < stop; ++id) {
      List inherited;
      if (const ClassId base = hierarchy.only_base(id); base != kNoClass) [[likely]] {
        C3_ASSERT(is_resolved(base));
        inherited = lists[base];
        if (inherited.length == 0 || (hierarchy.is_classic(id) && !hierarchy.is_classic(base)))
          break;
      } else if (!hierarchy.bases(id).empty()) {
        break;
      }
      cells[cell] = {id, inherited.first};
      lists[id] = {static_cast<std::uint32_t>(cell++), inherited.length + 1};
    }
    used_ = cell;
    if (id < stop) {
      const std::uint64_t mark_before = last_mark_;
      resolve_from_bases(hierarchy, id++);
      C3_ASSERT(last_mark_ >= mark_before);
      C3_ASSERT(is_well_formed(id - 1));
    }
  }
}

/// Lets `is_resolved` tell that the classes in [first, end) have not been computed.
inline void Linearization::mark_unresolved([[maybe_unused]] std::size_t first,
                                           [[maybe_unused]] std::size_t end) {
#ifdef C3_ASSERTIONS
  for (std::size_t id = first; id < end; ++id) lists_[id] = {kEnd, 0};
#endif
}

void Linearization::assign(const Hierarchy& hierarchy) {
  const std::size_t count = hierarchy.size();
  used_ = 1;
  merged_entries_ = 0;
  resize(count);
  mark_unresolved(0, count);
  reserve_cells(std::min((2 * count) + kShortMerge, limits_.stored_entries));
  if (hierarchy.bases_come_first()) return resolve(hierarchy, 0, static_cast<ClassId>(count));
  const DependencyOrder dependencies = dependency_order(hierarchy);
  for (const ClassId id : dependencies.classes) {
    if (dependencies.on_cycle[id]) {
      reject(id, Status::cycle, {});
    } else {
      resolve(hierarchy, id, id + 1);
    }
  }
}

void Linearization::update(const Hierarchy& hierarchy, ClassId id) {
  merged_entries_ = 0;
  resolve(hierarchy, id, id + 1);
}

std::optional<Rejection> Linearization::rejection(ClassId id) const {
  if (status(id) == Status::ok) return std::nullopt;
  Rejection result{status(id), {}};
  for (std::uint32_t at = cells_[lists_[id].first].next; at != kEnd; at = cells_[at].next) {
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
  lists_.reserve(class_count);
  marks_.reserve(class_count);
  if (class_count > size_) std::fill(marks_.data() + size_, marks_.data() + class_count, 0);
  mark_unresolved(size_, class_count);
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
  C3_ASSERT((ending.first == kEnd) == (ending.length == 0));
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
  lists_[id] = {first, last + 1 - first + ending.length};
}

void Linearization::reject(ClassId id, Status reason, ClassSpan blamed) {
  C3_ASSERT(reason != Status::ok);
  store(id, static_cast<ClassId>(reason), blamed, {});
  lists_[id].length = 0;
}

}  // namespace c3
