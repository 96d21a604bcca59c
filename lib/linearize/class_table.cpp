#include "c3/linearize/class_table.hpp"

namespace c3 {

ClassId ClassTable::add(std::string_view name, ClassSpan bases, Style style) {
  require_declared(bases);
  const auto cells_before = static_cast<std::uint32_t>(orders_.used_);
  const ClassId id = hierarchy_.add(name, bases, style);
  try {
    orders_.resize(size());
    orders_.update(hierarchy_, id);
  } catch (...) {
    hierarchy_.pop_back();
    orders_.resize(size());
    throw;
  }
  links_.push_back({.cells_before = cells_before});
  attach(id);
  return id;
}

void ClassTable::pop_back() {
  if (links_.empty() || links_.back().first_subclass_edge != kNone) {
    throw std::logic_error("pop_back needs a last class without subclasses");
  }
  const auto id = static_cast<ClassId>(size() - 1);
  detach(id);
  if (id >= first_reclaimable_) {
    C3_ASSERT(links_.back().cells_before <= orders_.used_);
    C3_ASSERT(links_.back().first_own_edge + hierarchy_.bases(id).size() == edges_.size());
    orders_.used_ = links_.back().cells_before;
    edges_.resize(links_.back().first_own_edge);
  } else {
    first_reclaimable_ = id;
  }
  links_.pop_back();
  hierarchy_.pop_back();
  orders_.resize(size());
}

std::optional<Refusal> ClassTable::set_bases(ClassId id, ClassSpan bases) {
  require_declared({&id, 1});
  require_declared(bases);
  const ClassList new_bases(bases.begin(), bases.end());
  const ClassList old_bases(hierarchy_.bases(id).begin(), hierarchy_.bases(id).end());
  // A change of bases leaves the old cells and edges behind, unused. Compacting only once changes
  // have added half of all that is stored spreads its cost over those changes.
  if (2 * churn_ > orders_.used_ + edges_.size()) compact();

  const ClassList affected = with_descendants(id);
  const bool makes_cycle =
      std::ranges::any_of(new_bases, [&](ClassId base) { return links_[base].visited; });
  for (const ClassId member : affected) links_[member].visited = false;
  if (makes_cycle) return Refusal{id, {Status::cycle, {}}};

  std::vector<detail::List> before;
  before.reserve(affected.size());
  for (const ClassId member : affected) before.push_back(orders_.lists_[member]);
  const std::size_t cells_before = orders_.used_;
  const auto declare = [&](const ClassList& list) {
    first_reclaimable_ = static_cast<ClassId>(size());
    churn_ += list.size();
    detach(id);
    hierarchy_.set_bases(id, list);
    attach(id);
  };
  const auto roll_back = [&] {
    declare(old_bases);
    for (std::size_t i = 0; i < affected.size(); ++i) orders_.lists_[affected[i]] = before[i];
    orders_.used_ = cells_before;
  };

  declare(new_bases);
  std::optional<Refusal> refusal;
  try {
    refusal = recompute(affected);
  } catch (...) {
    roll_back();
    throw;
  }
  if (refusal) roll_back();
  churn_ += orders_.used_ - cells_before;
  return refusal;
}

void ClassTable::require_declared(ClassSpan ids) const {
  for (const ClassId id : ids) {
    if (id >= size()) throw std::out_of_range("class " + std::to_string(id) + " is not declared");
  }
}

void ClassTable::attach(ClassId id) {
  links_[id].first_own_edge = static_cast<std::uint32_t>(edges_.size());
  for (const ClassId base : hierarchy_.bases(id)) {
    const auto edge = static_cast<std::uint32_t>(edges_.size());
    const std::uint32_t next = std::exchange(links_[base].first_subclass_edge, edge);
    if (next != kNone) edges_[next].previous = edge;
    edges_.push_back({id, kNone, next});
  }
  C3_ASSERT(is_attached(id));
}

void ClassTable::detach(ClassId id) {
  C3_ASSERT(is_attached(id));
  std::uint32_t index = links_[id].first_own_edge;
  for (const ClassId base : hierarchy_.bases(id)) {
    const Edge edge = edges_[index++];
    (edge.previous == kNone ? links_[base].first_subclass_edge : edges_[edge.previous].next) =
        edge.next;
    if (edge.next != kNone) edges_[edge.next].previous = edge.previous;
  }
}

/// Returns `id` and its descendants, each after those of its bases that are among them. They are
/// left marked as visited, and the caller must clear that. Linear in those classes and their edges.
ClassList ClassTable::with_descendants(ClassId id) {
  ClassList finished;
  std::vector<std::pair<ClassId, std::uint32_t>> path;
  const auto enter = [&](ClassId member) {
    if (!std::exchange(links_[member].visited, true))
      path.emplace_back(member, links_[member].first_subclass_edge);
  };
  C3_ASSERT(!links_[id].visited);
  enter(id);
  while (!path.empty()) {
    auto& [member, edge] = path.back();
    if (edge == kNone) {
      finished.push_back(member);
      path.pop_back();
    } else {
      enter(edges_[std::exchange(edge, edges_[edge].next)].subclass);
    }
  }
  std::ranges::reverse(finished);
  return finished;
}

/// Recomputes the classes in turn. Stops with a refusal if the first is rejected, or if another
/// loses the order that it had. The caller must then restore the old lists.
std::optional<Refusal> ClassTable::recompute(ClassSpan affected) {
  for (const ClassId member : affected) {
    C3_ASSERT(is_attached(member));
    const bool needs_order = member == affected.front() || status(member) == Status::ok;
    orders_.update(hierarchy_, member);
    if (!needs_order) continue;
    if (std::optional<Rejection> rejected = rejection(member))
      return Refusal{member, std::move(*rejected)};
  }
  return std::nullopt;
}

/// Rebuilds the table without its unused cells and edges, at the cost of linearizing every class.
void ClassTable::compact() {
  Hierarchy packed;
  for (ClassId id = 0; id < size(); ++id)
    packed.add(hierarchy_.name(id), hierarchy_.bases(id), hierarchy_.style(id));
  Linearization rebuilt(
      {.stored_entries = orders_.limits_.stored_entries, .merged_entries = ~std::size_t{0}});
  rebuilt.assign(packed);
  rebuilt.limits_ = orders_.limits_;
  orders_ = std::move(rebuilt);
  hierarchy_ = std::move(packed);
  edges_.clear();
  links_.assign(size(), {});
  for (ClassId id = 0; id < size(); ++id) attach(id);
  first_reclaimable_ = static_cast<ClassId>(size());
  churn_ = 0;
}

}  // namespace c3
