#pragma once

#include <map>

#include "properties/runner/pacer.hpp"
#include "properties/runner/triggers.hpp"

namespace c3::check {

/// What a search has had answers to.
struct Coverage {
  std::map<const Generator*, std::uint64_t> answers;
  /// By size: the cases made of shapes that were dealt with, and the shapes that were answered.
  std::array<std::uint64_t, kShapeCounts.size()> shape_cases{};
  std::array<std::uint64_t, kShapeCounts.size()> shapes{};
  /// Whether a case of that size went unanswered.
  std::array<bool, kShapeCounts.size()> has_gap{};
  /// Cases that were not asked because they would hang.
  std::uint64_t left_out = 0;
  /// Members of families with many paths that were not asked because the subject follows each path.
  std::uint64_t too_many_paths = 0;
  /// The families with many paths on which the subject has timed out without hanging.
  std::set<std::size_t> slow_families;

  void add(const Coverage& other);
};

/// One job of a search. It turns numbers of the stream into requests.
class SearchJob {
 public:
  SearchJob(Checker& checker, CaseStream stream, Pacer& pacer, const Report& report)
      : triggers(report), checker_(checker), stream_(std::move(stream)), pacer_(pacer) {}

  /// Makes the cases from number `first` up to `end`. The large ones go to the pacer.
  void take(std::uint64_t first, std::uint64_t end);
  /// How many cases it has taken and not yet checked.
  [[nodiscard]] std::size_t unchecked() const { return numbers_.size() - done_; }
  /// Sends one request of those.
  void check_taken();
  /// Sends one request of the pacer's members. False if none was waiting.
  bool check_paced();

  Coverage coverage;
  Triggers triggers;
  /// It is not known yet whether the subject follows each path, so it is not given many.
  bool avoids_many_paths = false;

 private:
  void count(const Origin& origin, bool was_judged);

  Checker& checker_;
  CaseStream stream_;
  Pacer& pacer_;
  /// The first entries of `cases_` are in use; the rest are kept for their memory.
  std::vector<Case> cases_;
  std::vector<std::uint64_t> numbers_;
  std::vector<Origin> origins_;
  std::size_t done_ = 0;
};

}  // namespace c3::check
