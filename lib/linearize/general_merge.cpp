// The general merge, which handles any list of bases and finds every inconsistency.
//
// The orders of the bases often share cells. Each shared cell is given to the Merger once, the
// ending that all orders share is not read at all, and the new order shares its own ending with a
// base. With n cells read, the cost is O(n log bases).
#include "c3/linearize/linearization.hpp"

namespace c3 {

void Linearization::merge_many(ClassId id, ClassSpan bases) {
  merger_.start(size_);
  if (reject_if_repeated(id, bases)) return;
  for (std::uint32_t node = 1; node < bases.size(); ++node) merger_.link(node - 1, node);
  const List common = link_unshared(bases);
  count_merged(merger_.link_count());

  if (!merger_.finish()) {
    heads_.clear();
    for (const ClassId base : bases) merger_.append_stalled_head(order(base), heads_);
    merger_.append_stalled_head(bases, heads_);
    return reject(id, Status::inconsistent, heads_);
  }
  // The first class of the common ending took part in the merge and came last, so `front` leaves it
  // out. The new order may share a longer ending with a base, and the first and last are tried.
  C3_ASSERT(common.length == 0 || merger_.taken().back() == cells_[common.first].id);
  const ClassSpan front =
      merger_.taken().first(merger_.taken().size() - (common.length == 0 ? 0 : 1));
  const List from_first = shared_ending(bases.front(), front, common);
  const List from_last = shared_ending(bases.back(), front, common);
  const List ending = from_first.length >= from_last.length ? from_first : from_last;
  store(id, id, front.first(front.size() - (ending.length - common.length)), ending);
}

/// Gives the bases to the merger, so that base i is node i. If a base is repeated, rejects `id`,
/// blames the leftmost such base and returns true. Here a mark records where a base first occurs.
bool Linearization::reject_if_repeated(ClassId id, ClassSpan bases) {
  std::uint32_t distinct = 0;
  std::size_t leftmost = bases.size();
  for (std::uint32_t chain = 0; chain < bases.size(); ++chain) {
    const std::uint32_t node = merger_.node(bases[chain], chain);
    if (node == distinct) {
      ++distinct;
      marks_[bases[chain]] = last_mark_ + chain;
    } else {
      leftmost = std::min<std::size_t>(leftmost, marks_[bases[chain]] - last_mark_);
    }
  }
  last_mark_ += bases.size();
  if (distinct == bases.size()) return false;
  reject(id, Status::duplicate_base, bases.subspan(leftmost, 1));
  return true;
}

/// Links each class to the next in the order of each base, and returns the ending that all the
/// orders share, of which only the first class is given to the merger.
///
/// Two lists can only share cells at the same distance from their ends. So `common` walks the first
/// order and `own` walks another, the one with more cells left moves, and they stop where they
/// meet. `own` also stops at a cell that was read before, since the links from there on are already
/// made. Here a mark records the cell in which a class was last read.
detail::List Linearization::link_unshared(ClassSpan bases) {
  struct Cursor {
    List rest;
    std::uint32_t node;
  };
  const std::uint64_t unmarked = last_mark_;
  last_mark_ += used_;
  const auto advance = [&](Cursor& cursor, std::uint32_t chain) {
    C3_ASSERT(cursor.rest.length != 0);
    const detail::Cell cell = cells_[cursor.rest.first];
    marks_[cell.id] = unmarked + cursor.rest.first;
    C3_ASSERT(marks_[cell.id] <= last_mark_);
    cursor.rest = {cell.next, cursor.rest.length - 1};
    if (cell.next == kEnd) return;
    const std::uint32_t next = merger_.node(cells_[cell.next].id, chain);
    merger_.link(cursor.node, next);
    cursor.node = next;
  };
  const auto cursor_at = [&](std::uint32_t chain) { return Cursor{lists_[bases[chain]], chain}; };

  Cursor common = cursor_at(0);
  for (std::uint32_t chain = 1; chain < bases.size(); ++chain) {
    Cursor own = cursor_at(chain);
    while (own.rest.first != common.rest.first) {
      if (own.rest.length < common.rest.length) {
        advance(common, 0);
      } else if (marks_[cells_[own.rest.first].id] == unmarked + own.rest.first) {
        break;
      } else {
        advance(own, chain);
      }
    }
  }
  return common.rest;
}

/// The new order is `front` followed by `ending`, and the order of `base` ends in `ending` too.
/// Returns the longest ending of the order of `base` that the new order also has. Linear in
/// `front`.
detail::List Linearization::shared_ending(ClassId base, ClassSpan front, List ending) const {
  List rest = lists_[base];
  C3_ASSERT(ending.length <= rest.length && rest.length - ending.length <= front.size());
  List shared = rest;
  for (const ClassId member : front.last(rest.length - ending.length)) {
    const detail::Cell cell = cells_[rest.first];
    rest = {cell.next, rest.length - 1};
    if (cell.id != member) shared = rest;
  }
  return shared;
}

}  // namespace c3
