#pragma once

#include "c3/hierarchy/graph.hpp"
#include "c3/linearize/buffer.hpp"
#include "c3/linearize/merger.hpp"
#include "c3/linearize/order.hpp"
#include "c3/linearize/status.hpp"
#include "c3/text/errors.hpp"

namespace c3 {

/// The optimized engine: the order or rejection of each class of a hierarchy.
///
/// Orders are linked lists in one arena, so a class with one base costs one cell, and a merge
/// reads and writes only what its chains do not already share. It keeps no reference to the
/// hierarchy. Accessors require `id < size()`.
class Linearization {
 public:
  explicit Linearization(Limits limits = {}) : limits_(limits) {}

  /// Linearizes every class, replacing the contents and reusing their memory. Classic classes
  /// follow Python 2.7. Throws LimitError, or std::out_of_range for an undeclared base.
  void assign(const Hierarchy& hierarchy);

  [[nodiscard]] std::size_t size() const { return size_; }
  /// Empty for a rejected class.
  C3_CHECKED [[nodiscard]] Order order(ClassId id) const {
    C3_ASSERT(id < size());
    return {cells_.data(), lists_[id].first, lists_[id].length};
  }
  C3_CHECKED [[nodiscard]] Status status(ClassId id) const {
    C3_ASSERT(id < size());
    return lists_[id].length == 0 ? static_cast<Status>(cells_[lists_[id].first].id) : Status::ok;
  }
  [[nodiscard]] std::optional<Rejection> rejection(ClassId id) const;
  [[nodiscard]] Resolution resolution(ClassId id) const;
  /// The cells in use, which Limits::stored_entries bounds.
  [[nodiscard]] std::size_t stored_entries() const { return used_ - 1; }

 private:
  friend class ClassTable;

  /// Cell 0 ends every list.
  static constexpr std::uint32_t kEnd = 0;

  using List = detail::List;

  // In the functions below, `bases` are the bases of `id`, and `total_length` is the sum of the
  // lengths of their orders. A class is resolved once it has an order or a rejection.

  /// Computes one class from its bases, which must be resolved, with a fresh allowance of
  /// Limits::merged_entries.
  void update(const Hierarchy& hierarchy, ClassId id);
  /// Computes the classes in [first, end) in turn. Each base must be resolved before its subclass.
  void resolve(const Hierarchy& hierarchy, ClassId first, ClassId end);
  /// Computes a class whose order is not simply itself followed by the order of its only base. It
  /// chooses among a rejection, a depth-first order, the fold and the general merge.
  void resolve_from_bases(const Hierarchy& hierarchy, ClassId id);
  bool make_room_for_shortcut(std::size_t total_length);
  /// The two shortcuts. Each stores the order of `id`, or returns false and stores nothing.
  bool join_classic(ClassId id, ClassSpan bases, std::size_t total_length);
  bool fold(ClassId id, ClassSpan bases, std::size_t total_length);
  /// Chooses between the fold and the general merge for bases with long orders.
  void merge_long(ClassId id, ClassSpan bases, std::size_t total_length);
  /// The general merge, which always stores an order or a rejection. Every base must have an order.
  void merge_many(ClassId id, ClassSpan bases);
  bool reject_if_repeated(ClassId id, ClassSpan bases);
  List link_unshared(ClassSpan bases);
  [[nodiscard]] List shared_ending(ClassId base, ClassSpan front, List ending) const;

  /// Whether `id` has an order or a rejection yet. Only builds with assertions keep track of it.
  C3_CHECKED [[nodiscard]] bool is_resolved(ClassId id) const {
    return id < size_ && lists_[id].first != kEnd;
  }
  /// Whether `id` has a rejection, or else a list that starts with `id`, has the length that it
  /// claims, ends at kEnd, and holds no class with a mark above `last_mark_`.
  [[nodiscard]] bool is_well_formed(ClassId id) const;
  void mark_unresolved(std::size_t first, std::size_t end);

  /// Adds to the entries that merges have read. Throws LimitError past Limits::merged_entries.
  void count_merged(std::size_t entries);
  void resize(std::size_t class_count);
  /// Makes room for `more` cells, which may move the arena. Throws LimitError.
  void reserve_cells(std::size_t more) {
    if (used_ + more > cells_.capacity()) [[unlikely]]
      grow_cells(more);
  }
  void grow_cells(std::size_t more);
  /// Makes the list of `id` be `head`, then `middle`, then `ending`. The first two are written to
  /// new cells, and the cells of `ending` are shared.
  void store(ClassId id, ClassId head, ClassSpan middle, List ending);
  void reject(ClassId id, Status reason, ClassSpan blamed);

  Limits limits_;
  /// The arena. The cells below `used_` are in use.
  detail::Buffer<detail::Cell> cells_;
  /// The order of each class. A rejected class has length 0, and its cells hold its Status followed
  /// by the classes to blame.
  detail::Buffer<List> lists_;
  /// One number for each class, which the merge in progress uses as it likes. No mark is above
  /// `last_mark_`. Each merge raises `last_mark_` and writes its marks in the range that this
  /// opens, so it can tell them from the marks of earlier merges, and marks never need clearing.
  detail::Buffer<std::uint64_t> marks_;
  std::size_t used_ = 1;
  std::size_t size_ = 0;
  std::size_t merged_entries_ = 0;
  std::uint64_t last_mark_ = 0;
  Merger merger_;
  AncestorWalk walk_;
  ClassList heads_;
};

/// The orders of all classes, from the optimized engine.
inline Linearization linearize(const Hierarchy& hierarchy, Limits limits = {}) {
  Linearization all(limits);
  all.assign(hierarchy);
  return all;
}

}  // namespace c3
