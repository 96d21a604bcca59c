#pragma once

#include <functional>

#include "properties/cases/features.hpp"
#include "properties/oracle/oracle.hpp"

namespace c3::check {

using Edit = std::function<void(Case&)>;

/// The edits that may simplify a hierarchy or a scenario, boldest first.
std::vector<Edit> hierarchy_edits(const Case& from);
std::vector<Edit> scenario_edits(const Case& from);

/// Replacements by each smaller shape, which get a plain case out of any local minimum.
std::vector<Edit> smaller_shapes(const Case& from);

/// A total order with no infinite descent, so shrinking ends.
bool is_simpler(const Case& left, const Case& right);

/// The conforming cases that are one edit simpler than a given one, made as they are needed.
/// Smaller shapes come last.
class Simplifications {
 public:
  /// It begins with edit number `first_edit`, and goes round.
  Simplifications(Case from, Features features, std::size_t first_edit = 0);

  /// The number of the edit that made the last case given.
  [[nodiscard]] std::size_t last_edit() const {
    return (first_edit_ + edits_done_ - 1) % edits_.size();
  }

  /// `is_new` is asked about content hashes, and lets the caller skip cases that it has seen.
  std::optional<Case> next(const std::function<bool(std::uint64_t)>& is_new);

 private:
  Case from_;
  Features features_;
  std::vector<Edit> edits_;
  std::size_t first_edit_;
  std::size_t edits_done_ = 0;
  std::vector<Edit> last_resorts_;
  Oracle oracle_;
};

/// What shrinking needs to know about the failure that it preserves.
struct ShrinkTest {
  /// The index of the first candidate that still fails in the same way, if any.
  std::function<std::optional<std::size_t>(std::span<Case>)> first_failing;
  /// How many candidates to offer at a time.
  std::function<std::size_t()> batch_size = [] { return 1; };
  std::function<bool()> give_up = [] { return false; };
};

/// Simplifies `failing` until no edit keeps the failure. Returns false if it gave up before that.
bool shrink(Case& failing, const Features& features, const ShrinkTest& test);

}  // namespace c3::check
