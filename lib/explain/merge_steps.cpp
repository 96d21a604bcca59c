#include "c3/explain/merge_steps.hpp"

#include "c3/linearize/merger.hpp"

namespace c3 {
namespace {

constexpr std::size_t kMostPassedOver = 6;

void find_passed_over(MergeStep& step) {
  for (const ClassSpan chain : step.chains) {
    if (step.passed_over.size() == kMostPassedOver) return;
    if (std::ranges::count(step.passed_over, chain.front(), &MergeStep::Blocked::head) != 0)
      continue;
    const auto blocker = std::ranges::find_if(step.chains, [&](ClassSpan other) {
      return std::find(other.begin() + 1, other.end(), chain.front()) != other.end();
    });
    if (blocker == step.chains.end()) return;
    step.passed_over.push_back({chain.front(), *blocker});
  }
}

}  // namespace

MergeAccount retell_merge(std::span<const ClassList> chains, std::size_t class_count,
                          std::size_t most_steps) {
  Merger merger;
  MergeAccount account;
  account.stalled = !merger.merge(chains, class_count);
  account.merged.assign(merger.taken().begin(), merger.taken().end());
  std::vector<std::size_t> turn(class_count, account.merged.size());
  for (std::size_t i = 0; i < account.merged.size(); ++i) turn[account.merged[i]] = i;

  const std::size_t last_steps = most_steps / 4;
  for (std::size_t taken = 0; taken <= account.merged.size(); ++taken) {
    if (taken >= most_steps - last_steps && taken + last_steps <= account.merged.size()) continue;
    MergeStep& step = account.steps.emplace_back();
    step.taken = taken;
    for (const ClassList& chain : chains) {
      const auto head =
          std::ranges::find_if(chain, [&](ClassId member) { return turn[member] >= taken; });
      if (head != chain.end()) step.chains.emplace_back(head, chain.end());
    }
    find_passed_over(step);
  }
  return account;
}

}  // namespace c3
