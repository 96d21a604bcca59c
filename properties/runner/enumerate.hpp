#pragma once

#include "properties/runner/report.hpp"

namespace c3::check {

struct EnumerateOptions {
  std::size_t classes = 1;
  /// Which of `shards` nearly equal parts to check, from 0.
  std::size_t shard = 0;
  std::size_t shards = 1;
  /// Otherwise only the optimized engine is compared with the oracle, which is far quicker. The
  /// subject must then be our engines.
  bool all_laws = true;
};

/// Checks every shape of one size, in every root mix and in constant memory.
Report enumerate(const ConnectionFactory& connect, const EnumerateOptions& scope,
                 const RunOptions& options);

}  // namespace c3::check
