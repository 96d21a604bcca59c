// The ways to simplify a case, as named passes.
#pragma once

#include <functional>

#include "properties/cases/case.hpp"

namespace c3::check {

template <typename Kind>
using Edits = std::vector<std::function<void(Kind&)>>;

/// One kind of simplification. An edit only proposes: the shrinker drops a result that is not
/// simpler, so a pass need not check that itself.
template <typename Kind>
struct Pass {
  std::string_view name;
  /// Appends the edits that apply to `from`, boldest first.
  void (*propose)(const Kind& from, Edits<Kind>& edits);
};

/// In the order in which they are tried.
std::span<const Pass<HierarchyCase>> hierarchy_passes();
std::span<const Pass<Scenario>> scenario_passes();
std::span<const Pass<Program>> program_passes();

/// Replaces a plain hierarchy by each smaller shape, which gets it out of any local minimum. That
/// is over a thousand cases, so it is tried only when no other pass helps.
extern const Pass<HierarchyCase> kSmallerShapes;

/// Drops the classes from `first` up to `end`, and gives their bases to their subclasses in their
/// place.
void contract_run(HierarchyCase& edited, ClassId first, ClassId end);

}  // namespace c3::check
