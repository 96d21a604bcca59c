#pragma once

#include "c3/linearize/status.hpp"
#include "properties/cases/hierarchy_case.hpp"

namespace c3::check {

/// C3 without a merge, sharing no code with either engine.
///
/// An ordering of a class and its ancestors is admissible if the class is first and every chain
/// (each base's order, and the base list) is a subsequence of it. Rank classes by the keep-first
/// walk. The order is the least admissible ordering by that rank, and there is none exactly when
/// C3 fails. A classic class's order is the keep-first walk itself, as in Python 2.7.
///
/// It stores orders in full, and throws LimitError past 2^27 entries.
class Oracle {
 public:
  /// Decides every class as declared, ignoring the case's rebases.
  ///
  /// In a case of more than kLargestGenerated classes, a long order that only extends a single
  /// base's is not stored, unless the class or a direct subclass is asked about or is a merge.
  /// `order` and `keep_first` must not be called for such a class.
  void judge(const HierarchyCase& judged);

  // One class at a time.
  void clear();
  Status declare(ClassSpan bases, bool classic = false);
  void retract();

  [[nodiscard]] ClassId size() const { return static_cast<ClassId>(records_.size()); }
  [[nodiscard]] Status status(ClassId id) const { return records_[id].status; }
  [[nodiscard]] bool accepts(ClassId id) const { return status(id) == Status::ok; }
  [[nodiscard]] bool accepts_all() const;
  /// Whether all bases have orders, so that the chains exist.
  [[nodiscard]] bool has_chains(ClassId id) const { return status(id) <= Status::duplicate_base; }
  /// Empty for a rejected class.
  [[nodiscard]] ClassSpan order(ClassId id) const {
    return {entries_.data() + records_[id].first + records_[id].count,
            accepts(id) ? records_[id].count : 0};
  }
  /// The class and its ancestors. Empty unless `has_chains`.
  [[nodiscard]] ClassSpan keep_first(ClassId id) const {
    return {entries_.data() + records_[id].first, records_[id].count};
  }
  /// The length of `keep_first`.
  [[nodiscard]] std::size_t ancestry_size(ClassId id) const { return records_[id].count; }
  /// The class is classic or has a classic ancestor, so the theorems about C3 need not hold.
  [[nodiscard]] bool mixed(ClassId id) const { return records_[id].mixed; }

 private:
  /// The keep-first walk is at `first`, and the order right after it.
  struct Record {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    Status status = Status::ok;
    bool mixed = false;
    /// If its order is not stored: its only base.
    ClassId extends = kNoClass;
  };
  struct Arc {
    std::uint32_t to;
    std::uint32_t next;
  };

  void decide(ClassId id, ClassSpan bases, bool classic);
  void decide_in(const HierarchyCase& judged, ClassId id);
  bool find_least_admissible(ClassSpan bases, std::uint32_t count, ClassId* ranked);
  void judge_in_dependency_order(const HierarchyCase& judged);

  std::vector<Record> records_;
  ClassList entries_;
  std::size_t used_ = 0;
  /// By class, for a very large case: whether its order must be stored. Otherwise empty.
  std::vector<bool> is_wanted_;
  std::vector<std::uint32_t> rank_;
  std::vector<std::uint32_t> blockers_;
  std::vector<std::uint32_t> first_arc_;
  std::vector<Arc> arcs_;
  std::vector<std::uint64_t> unblocked_;
};

/// Whether none of `bases` is an ancestor of another.
bool has_no_redundant_base(ClassSpan bases, const Oracle& oracle);

/// Applies the case's rebases to a copy of it and leaves `oracle` on the result. A step is made if
/// it is valid and, where `taken` is given, the subject took it. Returns which steps were valid.
std::vector<bool> apply_rebases(const HierarchyCase& declared, const std::vector<bool>* taken,
                                HierarchyCase& state, Oracle& oracle);

}  // namespace c3::check
