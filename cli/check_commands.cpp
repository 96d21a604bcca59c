// verify, replay and enumerate: the commands that put cases to a subject.
#include <fmt/core.h>

#include <charconv>
#include <iostream>
#include <random>

#include "cli/check_session.hpp"
#include "properties/runner/enumerate.hpp"
#include "properties/runner/replay.hpp"
#include "properties/runner/search.hpp"
#include "properties/subjects/commands/adapter.hpp"
#include "properties/subjects/engines.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace c3::cli {

using namespace check;

namespace {

/// A search makes and frees a large case many times a second. By default glibc gives that memory
/// back to the system each time, and the page faults then cost a twentieth of the run.
void keep_freed_memory() {
#ifdef __GLIBC__
  constexpr int kMebibyte = 1 << 20;
  ::mallopt(M_MMAP_THRESHOLD, 32 * kMebibyte);
  ::mallopt(M_TRIM_THRESHOLD, 256 * kMebibyte);
#endif
}

}  // namespace

int run_verify(const CheckArguments& common, const VerifyArguments& arguments) {
  keep_freed_memory();
  SearchOptions limits{.seed = arguments.seed ? *arguments.seed : std::random_device()(),
                       .seconds = arguments.seconds,
                       .cases = arguments.cases};
  if (!limits.seconds && !limits.cases)
    limits.seconds = is_built_in(common) ? Budget::kSearchOfEngines : Budget::kSearchOfOthers;
  return run_session(common, [&](const ConnectionFactory& connect, const RunOptions& options) {
    return search(connect, limits, options);
  });
}

int run_replay(const CheckArguments& common, const std::vector<std::filesystem::path>& paths) {
  return run_session(common, [&](const ConnectionFactory& connect, const RunOptions& options) {
    return replay(connect, paths, options);
  });
}

int run_enumerate(const CheckArguments& common, const EnumerateArguments& arguments) {
  constexpr std::size_t kMostClassesForAllLaws = 6;
  EnumerateOptions scope{.classes = arguments.classes};
  const char* const end = arguments.shard.data() + arguments.shard.size();
  const char* const slash = std::from_chars(arguments.shard.data(), end, scope.shard).ptr;
  if (*slash != '/' || std::from_chars(slash + 1, end, scope.shards).ptr != end ||
      slash + 1 == end || scope.shard == 0 || scope.shard > scope.shards) {
    throw std::invalid_argument(fmt::format(
        "--shard takes I/K with I from 1 to K, such as 3/16, not {}", mention(arguments.shard)));
  }
  --scope.shard;
  scope.all_laws = arguments.all_laws || !is_built_in(common) || !common.only.empty() ||
                   arguments.classes <= kMostClassesForAllLaws;
  return run_session(common, [&](const ConnectionFactory& connect, const RunOptions& options) {
    return enumerate(connect, scope, options);
  });
}

int run_serve() {
  serve(*connect_directly(engine_features(), engine_function(true)), std::cin, std::cout);
  return 0;
}

}  // namespace c3::cli
