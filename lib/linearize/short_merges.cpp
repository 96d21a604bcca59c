// The shortcuts that real hierarchies nearly always allow. They read whole orders, so they are for
// short ones, and need room for twice the total length of those.
#include "linearization.hpp"

namespace c3 {

using detail::Cell;

namespace {

/// The class before `member` in the list that starts at cell `at`, or `none` if it is the first.
ClassId predecessor(const Cell* cells, std::uint32_t at, ClassId member, ClassId none) {
  ClassId before = none;
  for (; cells[at].id != member; at = cells[at].next) before = cells[at].id;
  return before;
}

}  // namespace

// The depth-first order of a classic class is those of its classic bases, without repeats.
void Linearization::join_classic(ClassId id, ClassSpan bases) {
  Cell* const cells = cells_.data();
  const std::uint64_t seen = ++last_mark_;
  const auto first = static_cast<std::uint32_t>(used_);
  std::uint32_t end = first + 1;
  cells[first] = {id, end};
  for (const ClassId base : bases) {
    for (const ClassId member : order(base)) {
      cells[end] = {member, end + 1};
      end += std::exchange(entries_[member].mark, seen) != seen ? 1 : 0;
    }
  }
  cells[end - 1].next = kEnd;
  used_ = end;
  entries_[id] = {first, end - first, 0};
}

// Merges the bases' orders into the result one at a time, from the right. Merging a `left` order
// takes its own classes as they come, and for a class that the result has too, takes the result
// through that class. What is left of the result stays shared.
//
// That is C3 as long as each common class really waits for its predecessor in the result. One that
// follows its predecessor by a mere tie-break is "loose", and C3 would let it jump ahead. On such a
// class, or on any disagreement, this gives up and stores nothing. The general merge then decides,
// so rejections come from one place.
bool Linearization::fold(ClassId id, ClassSpan bases, std::size_t total_length) {
  constexpr std::uint64_t kLoose = 1;
  Cell* const cells = cells_.data();
  Entry* const entries = entries_.data();
  auto end = static_cast<std::uint32_t>(used_);
  const std::size_t room = end + (2 * total_length);

  // The mark of a class of the result is its place: an even number that falls towards the end.
  const std::uint64_t unmarked = last_mark_ | 1U;
  List result{entries[bases.back()].first, entries[bases.back()].length};
  std::uint64_t highest = unmarked + 1 + (std::uint64_t{2} * result.length);
  last_mark_ = highest + (2 * total_length * bases.size()) + kLoose;
  for (std::uint64_t at = result.first, place = highest; place != unmarked + 1;
       at = cells[at].next, place -= 2) {
    entries[cells[at].id].mark = place;
  }

  for (std::size_t i = bases.size() - 1; i-- > 0;) {
    std::uint32_t at = entries[bases[i]].first;
    std::uint32_t unread = entries[bases[i]].length;
    if (entries[bases[i]].mark > unmarked || end + unread + result.length > room) return false;
    const std::uint32_t first = end;
    std::uint64_t place_met = highest + 2;
    std::uint64_t place = highest += std::uint64_t{2} * (unread + result.length);
    const auto append = [&](ClassId member, std::uint64_t loose) {
      entries[member].mark = place | loose;
      place -= 2;
      cells[end] = {member, end + 1};
      ++end;
    };
    const auto is_common = [&] { return entries[cells[at].id].mark > unmarked; };
    while (true) {
      do {
        append(cells[at].id, 0);
        at = cells[at].next;
      } while (--unread != 0 && !is_common());
      // Only the base list, or this order, can tie the result's next class to the one just taken.
      if (i != 0 && result.length != 0 && end != first + 1)
        entries[cells[result.first].id].mark |= kLoose;
      if (unread == 0) break;
      ClassId last_common = id;
      do {
        std::uint64_t& mark = entries[cells[at].id].mark;
        if (mark >= place_met) return false;
        if ((mark & kLoose) != 0) {
          if (predecessor(cells, result.first, cells[at].id, id) != last_common) return false;
          mark ^= kLoose;
        }
        last_common = cells[at].id;
        place_met = mark;
        at = cells[at].next;
      } while (--unread != 0 && is_common());
      if (unread == 0) break;
      Cell taken{};
      do {
        taken = cells[result.first];
        append(taken.id, entries[taken.id].mark & kLoose);
        result = {taken.next, result.length - 1};
      } while (taken.id != last_common);
    }
    cells[end - 1].next = result.first;
    result = {first, result.length + end - first};
  }
  cells[end] = {id, result.first};
  used_ = end + 1;
  entries[id] = {end, result.length + 1, 0};
  return true;
}

}  // namespace c3
