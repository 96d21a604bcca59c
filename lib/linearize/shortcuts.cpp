// The shortcuts that real hierarchies nearly always allow. They read whole orders, whose total
// length they are given, and return false if they have stored nothing.
#include "c3/linearize/linearization.hpp"

namespace c3 {

using detail::Cell;
using detail::List;

namespace {

/// Merges the bases' orders into a result one at a time, from the right. Merging an order takes its
/// own classes as they come, and for a class that the result has too, takes the result through that
/// class. What is left of the result stays shared.
///
/// That is C3 as long as each common class really waits for its predecessor in the result. One that
/// follows its predecessor by a mere tie-break is "loose", and C3 would let it jump ahead. On such
/// a class, or on any disagreement, the fold gives up.
///
/// The mark of a class of the result is its place: an even number that falls towards the end.
struct Fold {
  static constexpr std::uint64_t kLoose = 1;
  static constexpr std::size_t kLongCopy = 128;

  Cell* cells;
  std::uint64_t* marks;
  /// The first free cell, and the one at which the room ends.
  std::size_t end;
  std::size_t room;
  /// Odd, and no lower than any mark of an earlier merge.
  std::uint64_t unmarked;
  List result;
  std::uint64_t highest = unmarked + 1 + (std::uint64_t{2} * result.length);

  void mark_result() const {
    for (std::uint64_t at = result.first, place = highest; place != unmarked + 1;
         at = cells[at].next, place -= 2) {
      marks[cells[at].id] = place;
    }
  }

  [[nodiscard]] bool is_common(std::size_t at) const { return marks[cells[at].id] > unmarked; }

  /// The class before `member` in the result, or kNoClass if it is the first.
  [[nodiscard]] ClassId predecessor(ClassId member) const {
    ClassId before = kNoClass;
    for (std::size_t at = result.first; cells[at].id != member; at = cells[at].next) {
      C3_ASSERT(cells[at].next != 0);
      before = cells[at].id;
    }
    return before;
  }

  /// Moves past a run of common classes and returns the last, or kNoClass to give up.
  ClassId skip_common(List& left, std::uint64_t& place_met) const {
    ClassId last = kNoClass;
    do {
      const Cell cell = cells[left.first];
      std::uint64_t& mark = marks[cell.id];
      if (mark >= place_met) return kNoClass;
      if ((mark & kLoose) != 0) {
        if (predecessor(cell.id) != last) return kNoClass;
        mark ^= kLoose;
      }
      last = cell.id;
      place_met = mark;
      left.first = cell.next;
    } while (--left.length != 0 && is_common(left.first));
    return last;
  }

  /// The first base is merged last, so nothing would read its marks.
  template <bool kFirstBase>
  bool merge(List left) {
    if (is_common(left.first) || end + left.length + result.length > room) return false;
    const std::size_t first = end;
    std::uint64_t place_met = highest + 2;
    std::uint64_t place = highest += std::uint64_t{2} * (left.length + result.length);
    const auto take = [&](List& from, std::uint64_t loose) {
      C3_ASSERT(from.length != 0);
      C3_ASSERT(end < room);
      C3_ASSERT(kFirstBase || place > (marks[cells[from.first].id] | kLoose));
      const Cell cell = cells[from.first];
      from = {cell.next, from.length - 1};
      if (!kFirstBase) marks[cell.id] = place | (marks[cell.id] & loose);
      place -= 2;
      cells[end] = {cell.id, static_cast<std::uint32_t>(end + 1)};
      ++end;
      return cell.id;
    };
    std::uint32_t common_at_end = 0;
    while (true) {
      do {
        take(left, 0);
      } while (left.length != 0 && !is_common(left.first));
      // Only the base list, or this order, can tie the result's next class to the one just taken.
      if (!kFirstBase && result.length != 0 && end != first + 1)
        marks[cells[result.first].id] |= kLoose;
      common_at_end = left.length;
      if (left.length == 0) break;
      const ClassId last_common = skip_common(left, place_met);
      if (last_common == kNoClass) return false;
      if (left.length == 0) break;
      while (take(result, kLoose) != last_common) {
      }
    }
    // The result then ends as this order does, and the general merge can share those cells.
    if (kFirstBase && end - first > kLongCopy && common_at_end == result.length) return false;
    cells[end - 1].next = result.first;
    result = {static_cast<std::uint32_t>(first),
              static_cast<std::uint32_t>(result.length + end - first)};
    return true;
  }
};

}  // namespace

/// False near the limit, which only the general ways can reach exactly.
inline bool Linearization::make_room_for_shortcut(std::size_t total_length) {
  if (used_ + (2 * total_length) >= limits_.stored_entries) return false;
  reserve_cells((2 * total_length) + 1);
  return true;
}

// The depth-first order of a classic class is those of its classic bases, without repeats.
bool Linearization::join_classic(ClassId id, ClassSpan bases, std::size_t total_length) {
  if (!make_room_for_shortcut(total_length)) return false;
  Cell* const cells = cells_.data();
  const std::uint64_t seen = ++last_mark_;
  const auto first = static_cast<std::uint32_t>(used_);
  std::uint32_t end = first + 1;
  cells[first] = {id, end};
  for (const ClassId base : bases) {
    for (const ClassId member : order(base)) {
      cells[end] = {member, end + 1};
      end += std::exchange(marks_[member], seen) != seen ? 1 : 0;
    }
  }
  C3_ASSERT(end < cells_.capacity());
  cells[end - 1].next = kEnd;
  used_ = end;
  lists_[id] = {first, end - first};
  return true;
}

// When the fold gives up, nothing is stored and the general merge decides. So rejections come from
// one place.
bool Linearization::fold(ClassId id, ClassSpan bases, std::size_t total_length) {
  C3_ASSERT(bases.size() >= 2);
  if (!make_room_for_shortcut(total_length)) return false;
  Fold state{.cells = cells_.data(),
             .marks = marks_.data(),
             .end = used_,
             .room = used_ + (2 * total_length),
             .unmarked = last_mark_ | 1U,
             .result = lists_[bases.back()]};
  last_mark_ = state.highest + (2 * total_length * bases.size()) + Fold::kLoose;
  C3_ASSERT(state.room < cells_.capacity());
  state.mark_result();
  for (std::size_t i = bases.size() - 2; i > 0; --i) {
    if (!state.merge<false>(lists_[bases[i]])) return false;
  }
  if (!state.merge<true>(lists_[bases.front()])) return false;
  C3_ASSERT(state.highest < last_mark_);
  cells_[state.end] = {id, state.result.first};
  lists_[id] = {static_cast<std::uint32_t>(state.end), state.result.length + 1};
  used_ = state.end + 1;
  return true;
}

}  // namespace c3
