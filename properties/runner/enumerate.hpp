#pragma once

#include "properties/runner/run.hpp"

namespace c3::check {

struct EnumerateOptions {
  std::size_t classes = 1;
  /// Which of `shards` nearly equal parts to check, from 0.
  std::size_t shard = 0;
  std::size_t shards = 1;
  /// Otherwise the optimized engine is only compared with the oracle, which is far quicker.
  bool all_laws = true;
};

/// Checks every shape of one size, in constant memory.
Report enumerate(const SubjectFactory& make_subject, const EnumerateOptions& scope,
                 const RunOptions& options);

}  // namespace c3::check
