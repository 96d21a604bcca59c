// Two quick ways to compute a class with several bases, which real hierarchies nearly always allow.
// Both may give up. They then return false, having stored nothing, and a general method takes over.
#include "c3/linearize/linearization.hpp"

namespace c3 {

using detail::Cell;
using detail::List;

namespace {

/// The fold computes a C3 order by merging two lists at a time, with no heap and no counts.
///
/// The result starts as the order of the last base. The order of each other base is then merged
/// into it, from right to left. A class of that order is *common* if the result has it too, and
/// otherwise it is the order's *own*. One merge repeats three steps until the order runs out:
///
///  1. Copy the order's own classes, up to its next common class.
///  2. Skip the run of common classes there, checking that the result has them in the same order.
///  3. If the order goes on, copy the result up to and including the last class of that run.
///
/// What is left of the old result is not copied: the new cells link to it.
///
/// This never reorders the result, but C3 sometimes would. C3 prefers the leftmost base, so it
/// takes a class that this base has as soon as nothing forces the class to wait. Usually some
/// order, or the base list, forces a class of the result to follow the one before it. Where only
/// the preference for the left put it there, the class is *loose*. If a later merge finds a loose
/// class to be common, C3 might move it forward, and so the fold gives up. The exception is when
/// that order itself puts the class directly after the same predecessor; it is then no longer
/// loose.
///
/// A class's mark answers three questions in constant time:
///
///  - Is it in the result? It is if its mark is above `unmarked`.
///  - Which of two classes comes first? The one with the higher mark. Places are even numbers, and
///    copied classes get places above all earlier ones, so the shared rest keeps its marks.
///  - Is it loose? It is if its mark is odd.
///
/// For example, take these classes, and let `unmarked` be 1:
///
///     O    A(O)    B(O)    M(O)    Q(A, M)    R(A, B)    K(P, Q, R)
///
///     Step                                  New cells          Rest of the old result
///     Start with the order of R                                R:10 A:8 B:6 O:4
///     Merge the order of Q, Q A M O:
///       1. Copy Q                           Q:26               R:10 A:8 B:6 O:4
///       2. Skip A
///       3. Copy the result through A        Q:26 R:24 A:22              B:6 O:4
///       1. Copy M, which makes B loose      Q:26 R:24 A:22 M:20         B:7 O:4
///       2. Skip O, which ends the order
///
/// The result is now Q R A M B O. R is not loose, because the base list puts it after Q. B is
/// loose, because no order has both M and B. The last merge depends on the bases of P:
///
///  - P(M) has the order P M O. P is copied. M:20 and O:4 are common, in falling order and not
///    loose. The order of K is K P Q R A M B O.
///  - P(M, B) has the order P M B O. B:7 is loose, but this order also has it directly after M. The
///    order of K is the same.
///  - P(B) has the order P B O. B:7 is loose, and nothing holds it behind M, so the fold gives up.
///    It is right to: the general merge finds K P Q R A B M O, in which B has overtaken M.
///
/// One merge takes time linear in the two lists, plus a walk along the result for each loose class
/// that it meets. The fold also gives up if the copies would not fit in its room, which is twice
/// the total length of the orders.
struct Fold {
  /// The bit of a mark that is set for a loose class.
  static constexpr std::uint64_t kLoose = 1;
  /// A copy of more cells than this is worth avoiding, even at the price of a general merge.
  static constexpr std::size_t kLongCopy = 128;

  Cell* cells;
  std::uint64_t* marks;
  /// The first free cell.
  std::size_t end;
  /// The first cell that a merge may not write.
  std::size_t room;
  /// An odd number that is no lower than any mark left by the computation of an earlier class.
  std::uint64_t unmarked;
  List result;
  /// The place of the first class of the result.
  std::uint64_t highest = unmarked + 1 + (std::uint64_t{2} * result.length);

  /// Gives the classes of the first result their places, from `highest` down. None is loose.
  void mark_result() const {
    for (std::uint64_t at = result.first, place = highest; place != unmarked + 1;
         at = cells[at].next, place -= 2) {
      marks[cells[at].id] = place;
    }
  }

  [[nodiscard]] bool is_common(std::size_t at) const { return marks[cells[at].id] > unmarked; }

  /// The class before `member` in the part of the result that has not been copied, or kNoClass if
  /// `member` is first there. That part must hold `member`.
  [[nodiscard]] ClassId predecessor(ClassId member) const {
    ClassId before = kNoClass;
    for (std::size_t at = result.first; cells[at].id != member; at = cells[at].next) {
      C3_ASSERT(cells[at].next != 0);
      before = cells[at].id;
    }
    return before;
  }

  /// Step 2: moves `left` past a run of common classes, and returns the last of them. `place_met`
  /// is the place of the latest common class in this merge. Returns kNoClass, to give up, if the
  /// result has these classes in another order or one of them stays loose.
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

  /// Merges the order `left` into the result, or returns false to give up. The first base is merged
  /// last, so with `kFirstBase` no places are written: nothing would read them.
  template <bool kFirstBase>
  bool merge(List left) {
    // A base that is already in the result is repeated, or is an ancestor of a later base.
    if (is_common(left.first) || end + left.length + result.length > room) return false;
    const std::size_t first = end;
    std::uint64_t place_met = highest + 2;
    std::uint64_t place = highest += std::uint64_t{2} * (left.length + result.length);
    // Copies the first class of `from` to a new cell and gives it the next place. It keeps its
    // loose bit only if `loose` has that bit.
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
      // The next class of the result now follows one of this order's own. If only the base itself
      // has been copied, the base list forces that. Otherwise the class is loose, unless step 2
      // finds that it comes next in this order too.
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
    // If all that is left of the result is also the ending of the first base's order, the general
    // merge may be able to share that order's cells, where the fold has made a long copy of them.
    if (kFirstBase && end - first > kLongCopy && common_at_end == result.length) return false;
    cells[end - 1].next = result.first;
    result = {static_cast<std::uint32_t>(first),
              static_cast<std::uint32_t>(result.length + end - first)};
    return true;
  }
};

}  // namespace

/// Reserves the most cells that a shortcut may write. That is more than the order needs, so this
/// returns false near Limits::stored_entries, and leaves the class to a method that reserves
/// exactly.
inline bool Linearization::make_room_for_shortcut(std::size_t total_length) {
  if (used_ + (2 * total_length) >= limits_.stored_entries) return false;
  reserve_cells((2 * total_length) + 1);
  return true;
}

// When all its bases are classic, the depth-first order of a classic class is the class followed by
// their orders, with repeats left out. Linear in `total_length`.
bool Linearization::join_classic(ClassId id, ClassSpan bases, std::size_t total_length) {
  if (!make_room_for_shortcut(total_length)) return false;
  Cell* const cells = cells_.data();
  const std::uint64_t seen = ++last_mark_;
  const auto first = static_cast<std::uint32_t>(used_);
  std::uint32_t end = first + 1;
  cells[first] = {id, end};
  for (const ClassId base : bases) {
    for (const ClassId member : order(base)) {
      // Every class is written, which avoids a branch. A repeat is overwritten by the next class.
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

// The fold never rejects a class. When the orders conflict it gives up, and the general merge finds
// the reason and the classes to blame.
bool Linearization::fold(ClassId id, ClassSpan bases, std::size_t total_length) {
  C3_ASSERT(bases.size() >= 2);
  if (!make_room_for_shortcut(total_length)) return false;
  Fold state{.cells = cells_.data(),
             .marks = marks_.data(),
             .end = used_,
             .room = used_ + (2 * total_length),
             .unmarked = last_mark_ | 1U,
             .result = lists_[bases.back()]};
  // Claim every mark that the merges could write, since any of them may give up halfway.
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
