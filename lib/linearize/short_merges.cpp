// The shortcuts that real hierarchies nearly always allow. The two C3 merges mark the classes of
// the last base's order with their places, then read the other orders once. Either may give up,
// leaving nothing stored; the general merge then decides, so rejections come from one place.
#include "linearization.hpp"

namespace c3 {

using detail::Cell;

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

// If so, and `ancestor` is the base listed next and last, then listing it adds no constraint.
bool Linearization::ends_with_order_of(ClassId id, ClassId ancestor) const {
  std::uint32_t at = entries_[id].first;
  for (std::uint32_t length = entries_[id].length; length > entries_[ancestor].length; --length)
    at = cells_[at].next;
  return at == entries_[ancestor].first && id != ancestor;
}

// With two bases the merge takes from the left chain until it meets a class of the right chain,
// and then from the right chain through that class. What is left of the right chain is shared.
bool Linearization::merge_two(ClassId id, ClassId left, ClassId right) {
  Cell* const cells = cells_.data();
  Entry* const entries = entries_.data();
  const std::uint64_t unmarked = last_mark_;
  List rest{entries[right].first, entries[right].length};
  last_mark_ += rest.length;
  for (std::uint32_t at = rest.first, place = rest.length; place != 0;
       at = cells[at].next, --place) {
    entries[cells[at].id].mark = unmarked + place;
  }
  if (entries[left].mark > unmarked) return false;

  const auto first = static_cast<std::uint32_t>(used_);
  std::uint32_t end = first;
  const auto append = [&](ClassId member) {
    cells[end] = {member, end + 1};
    ++end;
  };
  append(id);
  append(left);
  std::uint64_t place_met = rest.length + 1;
  std::uint32_t at = entries[left].first;
  for (std::uint32_t unread = entries[left].length - 1; unread != 0; --unread) {
    at = cells[at].next;
    const std::uint64_t mark = entries[cells[at].id].mark;
    if (mark > unmarked) {
      if (mark - unmarked >= place_met) return false;
      place_met = mark - unmarked;
      continue;
    }
    for (; rest.length >= place_met; rest = {cells[rest.first].next, rest.length - 1})
      append(cells[rest.first].id);
    append(cells[at].id);
  }
  cells[end - 1].next = rest.first;
  used_ = end;
  entries[id] = {first, end - first + rest.length, 0};
  return true;
}

// Suppose each base's order is some classes that no later base has, and then classes that the
// later ones have in the same order, none of them a base. No later chain can start until the
// earlier ones have given up their own classes, so the merge is those own parts end to end.
bool Linearization::concatenate(ClassId id, ClassSpan bases, std::size_t total_length) {
  constexpr std::uint64_t kIsBase = 1;
  Cell* const cells = cells_.data();
  Entry* const entries = entries_.data();
  // Places are even and fall towards the end of the result.
  const std::uint64_t unmarked = last_mark_ + (last_mark_ & 1U);
  last_mark_ = unmarked + (2 * total_length) + kIsBase;

  List result{entries[bases.back()].first, entries[bases.back()].length};
  std::uint64_t highest = unmarked + (std::uint64_t{2} * result.length);
  for (std::uint64_t at = result.first, place = highest; place != unmarked;
       at = cells[at].next, place -= 2) {
    entries[cells[at].id].mark = place;
  }
  entries[bases.back()].mark |= kIsBase;

  auto end = static_cast<std::uint32_t>(used_);
  for (std::size_t i = bases.size() - 1; i-- > 0;) {
    Entry& base = entries[bases[i]];
    if (base.mark > unmarked) return false;
    const std::uint32_t own_first = end;
    std::uint32_t at = base.first;
    std::uint64_t unread = base.length;
    do {
      entries[cells[at].id].mark = highest + (2 * unread);
      cells[end] = {cells[at].id, end + 1};
      ++end;
      at = cells[at].next;
    } while (--unread != 0 && entries[cells[at].id].mark <= unmarked);
    for (std::uint64_t place_met = highest + 2; unread != 0; --unread, at = cells[at].next) {
      const std::uint64_t mark = entries[cells[at].id].mark;
      if (mark <= unmarked || mark >= place_met || (mark & kIsBase) != 0) return false;
      place_met = mark;
    }
    base.mark |= kIsBase;
    highest += std::uint64_t{2} * base.length;
    cells[end - 1].next = result.first;
    result = {own_first, result.length + end - own_first};
  }
  cells[end] = {id, result.first};
  used_ = end + 1;
  entries[id] = {end, result.length + 1, 0};
  return true;
}

}  // namespace c3
