#include "properties/shrink/history_shrinker.hpp"

#include <bit>

#include "properties/generators/conform.hpp"
#include "properties/shrink/shrinker.hpp"

namespace c3::check {
namespace {

/// Each try costs a restart, so a long history is not worked through case by case.
constexpr std::size_t kMostRunsTried = 16;
constexpr std::size_t kMostCasesShrunk = 4;

std::size_t count_others(const History& history) {
  return history.earlier_cases() + history.requests.back().size() - history.position - 1;
}

/// Drops the other cases from number `first` up to `end`, and the requests that this empties.
History without(const History& history, std::size_t first, std::size_t end) {
  History kept;
  std::size_t number = 0;
  for (const std::vector<Case>& request : history.requests) {
    if (kept.requests.empty() || !kept.requests.back().empty()) kept.requests.emplace_back();
    for (const Case& asked : request) {
      if (&asked == &history.failing()) {
        kept.position = kept.requests.back().size();
      } else if (const std::size_t own = number++; own >= first && own < end) {
        continue;
      }
      kept.requests.back().push_back(asked);
    }
  }
  return kept;
}

/// Where only the number of cases matters, the plainest case will do for each.
History with_plain_others(History history, const Features& features) {
  HierarchyCase plain;
  plain.add({});
  plain.ask_all();
  Oracle oracle;
  conform(plain, features, oracle);
  for (std::vector<Case>& request : history.requests) {
    for (Case& asked : request) {
      if (&asked != &history.failing()) asked = plain;
    }
  }
  return history;
}

}  // namespace

bool shrink_history(History& failing, const Features& features,
                    const std::function<bool(History&)>& fails,
                    const std::function<bool()>& give_up) {
  const auto adopt = [&](History candidate) {
    if (give_up() || !fails(candidate)) return false;
    failing = std::move(candidate);
    return true;
  };
  const bool is_plain = adopt(with_plain_others(failing, features));
  for (std::size_t run = std::bit_floor(count_others(failing)); run > 0; run /= 2) {
    // Equal cases need be tried at only two places: the start of the history and its end.
    for (std::size_t end = count_others(failing), tries = 0; end > 0 && tries < kMostRunsTried;
         ++tries) {
      const std::size_t first = end - std::min(end, run);
      const bool dropped = adopt(without(failing, first, end));
      end = is_plain && !dropped ? std::min(first, run) : first;
    }
  }

  const bool is_short = !is_plain && count_others(failing) <= kMostCasesShrunk;
  for (std::size_t request = failing.requests.size(); request-- > 0;) {
    for (std::size_t position = failing.requests[request].size(); position-- > 0;) {
      Case shrunk = failing.requests[request][position];
      if (!is_short && &failing.requests[request][position] != &failing.failing()) continue;
      const auto pick_failing = [&](std::span<Case> candidates) {
        History candidate = failing;
        candidate.requests[request][position] = candidates[0];
        return adopt(std::move(candidate)) ? std::optional<std::size_t>(0) : std::nullopt;
      };
      shrink(shrunk, features,
             {.pick_failing = pick_failing, .give_up = give_up, .last_resort = false});
    }
  }
  return !give_up();
}

}  // namespace c3::check
