// c3_fault_pairs [FIRST [SECOND]]: writes a known-findings file for each planted fault, and counts
// how often it excuses that fault on new seeds, and how often it hides a second. The arguments are
// shell patterns that choose the faults.
#include <fmt/core.h>

#include <future>
#include <thread>

#include "properties/laws/laws.hpp"
#include "tests/planted/pairs.hpp"

namespace c3::planted {
namespace {

constexpr std::uint64_t kNewSeeds = 3;

/// Each fault's failures without a root and with one, worked out when they are first wanted.
class FailureCache {
 public:
  const Failures& of(const Fault& fault, bool rooted) {
    Slot& slot = slots_[&fault - all_faults().data()][rooted ? 1 : 0];
    std::call_once(slot.filled, [&] { slot.failures = failures_of(fault, rooted, 2); });
    return slot.failures;
  }

 private:
  struct Slot {
    std::once_flag filled;
    Failures failures;
  };
  std::vector<std::array<Slot, 2>> slots_{all_faults().size()};
};

struct Counts {
  std::atomic<std::size_t> runs = 0;
  std::atomic<std::size_t> passed = 0;
  std::atomic<std::size_t> found = 0;
  std::atomic<std::size_t> hidden = 0;
  std::atomic<std::size_t> not_shown = 0;
};

/// Returns what went wrong, with the file; or "".
std::string try_fault(const Fault& first, const std::string& seconds, FailureCache& cache,
                      Counts& counts) {
  const std::string text = written_for(first, 1);
  const std::vector<check::KnownEntry> known = check::parse_known(text, first.name);
  std::string trouble;
  for (std::uint64_t seed = 2; seed < 2 + kNewSeeds; ++seed) {
    const std::string lines = unexcused(first, known, seed);
    ++counts.runs;
    counts.passed += lines.empty() ? 1 : 0;
    if (!lines.empty()) trouble += fmt::format("fails alone on seed {}:\n{}", seed, lines);
  }
  for (const Fault& second : all_faults()) {
    if (&second == &first || !check::matches({&seconds, 1}, second.name)) continue;
    const bool rooted = first.features.root || second.features.root;
    const PairResult result = judge_pair(cache.of(first, rooted), cache.of(second, rooted), known);
    ++(result == PairResult::found    ? counts.found
       : result == PairResult::hidden ? counts.hidden
                                      : counts.not_shown);
    if (result == PairResult::hidden) trouble += fmt::format("hides {}\n", second.name);
  }
  return trouble.empty() ? "" : fmt::format("== {}\n{}\n{}\n", first.name, text, trouble);
}

int run(const std::string& firsts, const std::string& seconds) {
  FailureCache cache;
  Counts counts;
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < all_faults().size(); index = next++) {
      if (!check::matches({&firsts, 1}, all_faults()[index].name)) continue;
      std::fputs(try_fault(all_faults()[index], seconds, cache, counts).c_str(), stdout);
      std::fflush(stdout);
    }
  };
  std::vector<std::future<void>> jobs(std::max(1U, std::thread::hardware_concurrency()));
  for (std::future<void>& job : jobs) job = std::async(std::launch::async, work);
  for (std::future<void>& job : jobs) job.get();
  fmt::print("Alone with its file, on new seeds: {} of {} runs pass.\n", counts.passed.load(),
             counts.runs.load());
  fmt::print("With a second fault that shows: {} of {} pairs fail. In {} more it does not show.\n",
             counts.found.load(), counts.found + counts.hidden, counts.not_shown.load());
  return counts.passed == counts.runs && counts.hidden == 0 ? 0 : 1;
}

}  // namespace
}  // namespace c3::planted

int main(int argc, char** argv) try {
  return c3::planted::run(argc > 1 ? argv[1] : "*", argc > 2 ? argv[2] : "*");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
