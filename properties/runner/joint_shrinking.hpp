// Shrinking many failing programs at once, for a subject whose every request is costly.
#pragma once

#include <unordered_map>

#include "properties/findings/describer.hpp"
#include "properties/runner/checker.hpp"
#include "properties/shrink/simplicity.hpp"

namespace c3::check {

/// What the subject has answered already: by the hash of a case, its failures. A case that passed
/// has none.
using KnownAnswers = std::unordered_map<std::uint64_t, std::vector<Sighting>>;

/// The order in which failing programs are taken up: those with the fewest traits first, since
/// their patterns cover the most, and of those the simplest.
using Precedence = std::pair<std::size_t, SimplicityKey>;
Precedence precedence_of(const Failure& failure, const Facts& facts);

/// A real checker has dozens of faults, and takes a second to start. Shrinking each failure with
/// requests of its own would leave time for only a few. So this asks ahead, in shared requests,
/// what their investigations will ask, and those then find the answers waiting.
///
/// In each round the failures are taken in that order. One *leads* if the pattern of no earlier
/// leader covers it. The subject is asked about the simplifications of the leaders, and the
/// failures among those join the rest, where they may take the lead. It ends when no leader has a
/// simplification left to ask about.
class JointShrinking {
 public:
  /// The pattern that a failure would get, or nothing if it needs no investigation.
  using PatternOf = std::function<std::optional<Facts>(const Facts&)>;

  JointShrinking(Subject& subject, LawSet laws, Describer& describer, PatternOf pattern_of,
                 KnownAnswers& answers)
      : checker_(subject, laws),
        describer_(describer),
        pattern_of_(std::move(pattern_of)),
        answers_(answers) {}

  /// Works on at most `most_leaders` at a time, for about `seconds`. Throws what Subject throws.
  void run(std::span<const Sighting> sightings, std::size_t most_leaders, double seconds);
  /// The failures that it has seen.
  std::vector<Sighting> take_sightings() { return std::move(checker_.sightings); }

 private:
  struct Entry {
    std::shared_ptr<const Case> failing;
    Precedence key;
    Facts facts;
    Facts pattern;
    bool is_done = false;
  };

  void add(const Sighting& sighting);
  std::vector<Case> next_candidates(std::size_t most_leaders);

  Checker checker_;
  Describer& describer_;
  PatternOf pattern_of_;
  KnownAnswers& answers_;
  std::vector<Entry> entries_;
};

}  // namespace c3::check
