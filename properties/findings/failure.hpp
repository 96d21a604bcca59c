#pragma once

#include <memory>

#include "properties/cases/answer.hpp"
#include "properties/laws/violation.hpp"

namespace c3::check {

/// One wrongly answered part of one case. The failures of a case share it and its answer.
struct Failure {
  std::shared_ptr<const Case> failing;
  std::shared_ptr<const Answer> answer;
  Violation violation;
  /// How many cases that copy of the subject had been asked before.
  std::size_t earlier_cases = 0;
};

}  // namespace c3::check
