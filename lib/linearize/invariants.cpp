// The invariants of the optimized engine that take more than a line to state. Only assertions call
// these functions. Each adds a bounded cost to the step that it checks, so the engine's time grows
// in the same way with assertions as without.
#include "c3/linearize/class_table.hpp"

namespace c3 {

bool Linearization::is_well_formed(ClassId id) const {
  // Orders share their endings, so reading each one to its end would take quadratic time.
  constexpr std::uint32_t kMostCellsRead = 256;
  if (!is_resolved(id) || lists_[id].first >= used_) return false;
  if (lists_[id].length == 0) return status(id) != Status::ok;
  std::uint32_t at = lists_[id].first;
  if (cells_[at].id != id) return false;
  for (std::uint32_t read = 0; read < lists_[id].length; ++read) {
    if (at == kEnd || at >= used_ || cells_[at].id >= size_) return false;
    if (marks_[cells_[at].id] > last_mark_) return false;
    if (read == kMostCellsRead) return true;
    at = cells_[at].next;
  }
  return at == kEnd;
}

bool ClassTable::is_attached(ClassId id) const {
  std::uint32_t index = links_[id].first_own_edge;
  if (index + hierarchy_.bases(id).size() > edges_.size()) return false;
  for (const ClassId base : hierarchy_.bases(id)) {
    const Edge& edge = edges_[index];
    const std::uint32_t from_before =
        edge.previous == kNone ? links_[base].first_subclass_edge : edges_[edge.previous].next;
    if (edge.subclass != id || from_before != index) return false;
    if (edge.next != kNone && edges_[edge.next].previous != index) return false;
    ++index;
  }
  return true;
}

}  // namespace c3
