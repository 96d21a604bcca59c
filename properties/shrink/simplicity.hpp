#pragma once

#include <compare>

#include "properties/cases/case.hpp"

namespace c3::check {

/// The one order on cases: that with the lesser key is simpler. The fields are compared from the
/// first, and are listed by how much they cost a person who reads a finding. There is no infinite
/// descent in this order, so shrinking ends.
struct SimplicityKey {
  /// Classes, or statements.
  std::size_t parts = 0;
  /// Changes of bases, or a program's aliases and questions.
  std::size_t steps = 0;
  /// Bases, operands and members: what ties the parts together.
  std::size_t links = 0;
  /// Whatever is not the plainest of its kind, such as an unusual name or a forward reference.
  std::size_t oddities = 0;
  std::size_t questions = 0;
  std::size_t name_bytes = 0;
  /// The ids in the case, in order. They only break ties, so that equal faults end in equal cases.
  std::vector<std::size_t> ids;

  auto operator<=>(const SimplicityKey&) const = default;
};

SimplicityKey simplicity_of(const Case& measured);

}  // namespace c3::check
