#include "properties/runner/joint_shrinking.hpp"

#include <unordered_set>

#include "properties/shrink/shrinker.hpp"

namespace c3::check {

Precedence precedence_of(const Failure& failure, const Facts& facts) {
  return {std::ranges::count(facts.has, "with", &Fact::key), simplicity_of(*failure.failing)};
}

void JointShrinking::add(const Sighting& sighting) {
  const Failure& failure = sighting.failure;
  // A crash or a hang ends its request, so those gain nothing by sharing one.
  const bool was_answered =
      failure.answer->outcome == Outcome::answered || failure.answer->outcome == Outcome::error;
  if (sighting.needs_history) return;
  answers_[content_hash(*failure.failing)].push_back(sighting);
  if (!was_answered) return;
  Facts facts = describer_.describe(failure);
  if (std::optional<Facts> pattern = pattern_of_(facts))
    entries_.push_back(
        {failure.failing, precedence_of(failure, facts), std::move(facts), std::move(*pattern)});
}

std::vector<Case> JointShrinking::next_candidates(std::size_t most_leaders) {
  std::ranges::stable_sort(entries_, {}, &Entry::key);
  const std::size_t room = checker_.subject().cost().batch_size();
  std::vector<const Facts*> leaders;
  std::vector<Case> candidates;
  std::unordered_set<std::uint64_t> offered;
  for (Entry& entry : entries_) {
    if (candidates.size() >= room || leaders.size() == most_leaders) break;
    if (std::ranges::any_of(leaders,
                            [&](const Facts* pattern) { return covers(*pattern, entry.facts); }))
      continue;
    leaders.push_back(&entry.pattern);
    if (std::exchange(entry.is_done, true)) continue;
    Simplifications simpler(*entry.failing, checker_.features());
    while (std::optional<Case> candidate = simpler.next([&](std::uint64_t hash) {
      return !answers_.contains(hash) && offered.insert(hash).second;
    }))
      candidates.push_back(std::move(*candidate));
  }
  return candidates;
}

void JointShrinking::run(std::span<const Sighting> sightings, std::size_t most_leaders,
                         double seconds) {
  const Budget& budget = checker_.subject().budget();
  const double end = budget.elapsed() + seconds;
  for (const Sighting& sighting : sightings) add(sighting);
  while (budget.elapsed() < end) {
    std::vector<Case> candidates = next_candidates(most_leaders);
    if (candidates.empty()) return;
    for (std::span<Case> rest = candidates; !rest.empty() && budget.elapsed() < end;) {
      const std::size_t seen_before = checker_.sightings.size();
      const std::size_t checked = checker_.check_some(rest);
      for (const Case& asked : rest.first(checked)) answers_.try_emplace(content_hash(asked));
      for (const Sighting& sighting : std::span(checker_.sightings).subspan(seen_before))
        add(sighting);
      rest = rest.subspan(checked);
    }
  }
}

}  // namespace c3::check
