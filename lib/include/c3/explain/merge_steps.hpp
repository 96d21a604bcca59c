#pragma once

#include "c3/hierarchy/hierarchy.hpp"

namespace c3 {

/// The state of a merge before it takes one class, as the textbook describes it.
struct MergeStep {
  struct Blocked {
    ClassId head = 0;
    /// A remaining chain that has `head` in its tail.
    ClassSpan by;
  };
  /// How many classes are taken already.
  std::size_t taken = 0;
  /// What is left of the unfinished chains.
  std::vector<ClassSpan> chains;
  /// The first few heads that are passed over; on a stall, all heads are.
  std::vector<Blocked> passed_over;
};

struct MergeAccount {
  /// The classes taken, in order: all of them unless it stalls.
  ClassList merged;
  bool stalled = false;
  /// The first steps and the last. The very last has no chains left, or is the stall.
  std::vector<MergeStep> steps;
};

/// Retells the merge of `chains`, which the result points into, in at most `most_steps` steps.
MergeAccount retell_merge(std::span<const ClassList> chains, std::size_t class_count,
                          std::size_t most_steps);

}  // namespace c3
