// The quick way through the shapes: our ClassTable beside the oracle, one class at a time.
#pragma once

#include <sys/mman.h>

#include "properties/runner/shard_walk.hpp"

namespace c3::check {

/// An object in memory that this process shares with the children that it forks afterwards.
template <typename Shared>
auto make_shared_with_children() {
  void* const memory =
      ::mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  const auto unmap = [](Shared* object) { ::munmap(object, sizeof(Shared)); };
  return std::unique_ptr<Shared, decltype(unmap)>(new (memory) Shared(), unmap);
}

/// Walks one job's share in a child process. `on_failure` gets each shape on which the table
/// differs from the oracle, crashes or hangs, with what it answered; the last two end the walk.
/// `on_wait` is called now and then. `state` must be shared with children.
void walk_with_table(const EnumerateOptions& scope, ShardState& state, const Budget& budget,
                     const std::function<void(Case&, const Answer&)>& on_failure,
                     const std::function<void()>& on_wait);

}  // namespace c3::check
