#pragma once

#include <c3/verify.hpp>

// Stands for your implementation: the order of one class, or nothing to reject it.
inline std::optional<c3::ClassList> my_mro(const c3::Hierarchy& hierarchy, c3::ClassId id) {
  const c3::Linearization all = c3::linearize(hierarchy);
  if (all.order(id).empty()) return std::nullopt;
  return all.order(id).to_vector();
}
