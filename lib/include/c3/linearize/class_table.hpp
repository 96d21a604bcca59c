#pragma once

#include "c3/linearize/linearization.hpp"

namespace c3 {

/// A change of bases that was not made, and a class that it would have left without an order.
struct Refusal {
  ClassId id = 0;
  Rejection rejection;
};

/// The optimized engine one class at a time, as a runtime needs it. A call that throws
/// (LimitError, or std::out_of_range for an undeclared id) changes nothing.
class ClassTable {
 public:
  explicit ClassTable(Limits limits = {}) : orders_(limits) {}

  /// Declares a class at the cost of its own merge. A rejected class gets an id too.
  ClassId add(std::string_view name, ClassSpan bases = {}, Style style = Style::modern);
  ClassId add(std::string_view name, std::initializer_list<ClassId> bases,
              Style style = Style::modern) {
    return add(name, ClassSpan(bases.begin(), bases.size()), style);
  }
  /// Removes the last class. Throws std::logic_error if there is none or it has a subclass.
  void pop_back();
  /// Changes the bases of `id` and recomputes each descendant once. If that would reject `id`, or a
  /// descendant that has an order now, nothing changes and the refusal is returned.
  [[nodiscard]] std::optional<Refusal> set_bases(ClassId id, ClassSpan bases);

  [[nodiscard]] std::size_t size() const { return hierarchy_.size(); }
  C3_CHECKED [[nodiscard]] Order order(ClassId id) const { return orders_.order(id); }
  C3_CHECKED [[nodiscard]] Status status(ClassId id) const { return orders_.status(id); }
  [[nodiscard]] std::optional<Rejection> rejection(ClassId id) const {
    return orders_.rejection(id);
  }
  [[nodiscard]] const Hierarchy& hierarchy() const { return hierarchy_; }
  [[nodiscard]] const Linearization& orders() const { return orders_; }

 private:
  static constexpr std::uint32_t kNone = ~std::uint32_t{0};

  /// One entry of the base list of `subclass`. The edges that name the same base form a doubly
  /// linked list, which gives the direct subclasses of that base.
  struct Edge {
    ClassId subclass;
    std::uint32_t previous;
    std::uint32_t next;
  };
  struct Links {
    /// The edges for the bases of this class lie side by side, starting here.
    std::uint32_t first_own_edge = 0;
    /// The head of the list of edges that name this class as a base.
    std::uint32_t first_subclass_edge = kNone;
    /// Where the arena ended before the class was added.
    std::uint32_t cells_before = 0;
    bool visited = false;
  };

  void require_declared(ClassSpan ids) const;
  /// Adds an edge for each base of `id` to the list of that base. `detach` unlinks them again.
  void attach(ClassId id);
  void detach(ClassId id);
  /// Whether each edge of `id` is on the list of its base, and its neighbours point back at it.
  [[nodiscard]] bool is_attached(ClassId id) const;
  ClassList with_descendants(ClassId id);
  std::optional<Refusal> recompute(ClassSpan affected);
  void compact();

  Hierarchy hierarchy_;
  Linearization orders_;
  std::vector<Links> links_;
  std::vector<Edge> edges_;
  /// Classes from this id on were added after the last change of bases, so their cells and edges
  /// are the last ones, and `pop_back` can free them. Those of earlier classes wait for `compact`.
  ClassId first_reclaimable_ = 0;
  /// Cells and edges that changes of bases have added since the last compaction.
  std::size_t churn_ = 0;
};

}  // namespace c3
