#pragma once

#include <c3/c3.hpp>

namespace c3::bench {

/// The baseline: C3 as a good C++ programmer would first write it. Orders lie end to end in one
/// arena, single inheritance is a copy, and a count of tail occurrences replaces tail scans.
/// Bases must come first. A rejected class has an empty order.
class TailCounting {
 public:
  explicit TailCounting(const Hierarchy& hierarchy);

  [[nodiscard]] ClassSpan order(ClassId id) const {
    return {arena_.data() + starts_[id], starts_[id + 1] - starts_[id]};
  }

 private:
  struct Chain {
    const ClassId* head;
    const ClassId* end;
  };

  ClassId* merge(ClassSpan bases, ClassId* out);
  ClassId* keep_first(ClassSpan bases, ClassId* out);

  detail::Buffer<ClassId> arena_;
  detail::Buffer<std::uint32_t> starts_;
  std::vector<std::uint32_t> in_tails_;
  std::vector<Chain> chains_;
};

}  // namespace c3::bench
