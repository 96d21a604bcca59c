#pragma once

#include <functional>

#include "properties/cases/features.hpp"
#include "properties/oracle/oracle.hpp"
#include "properties/shrink/simplicity.hpp"

namespace c3::check {

/// The conforming cases that are one edit simpler than a given one, made as they are needed.
class Simplifications {
 public:
  /// The edits of all passes are numbered in one sequence. This begins with number `first_edit`
  /// and goes round. With `last_resort`, every smaller shape follows.
  Simplifications(Case from, Features features, std::size_t first_edit = 0,
                  bool last_resort = true);

  /// `is_new` is asked about content hashes, and lets the caller skip cases that it has seen.
  std::optional<Case> next(const std::function<bool(std::uint64_t)>& is_new);

  /// The number of the edit that made the last case given, and the name of its pass.
  [[nodiscard]] std::size_t last_edit() const { return last_edit_; }
  [[nodiscard]] std::string_view last_pass() const { return edits_[last_edit_].pass; }

 private:
  struct Edit {
    std::string_view pass;
    std::function<void(Case&)> apply;
  };

  void add_pass(const auto& pass, const auto& from);

  Case from_;
  SimplicityKey key_;
  Features features_;
  std::vector<Edit> edits_;
  /// How many of `edits_` come from the regular passes.
  std::size_t regular_ = 0;
  bool last_resort_;
  std::size_t first_edit_;
  std::size_t edits_done_ = 0;
  std::size_t last_edit_ = 0;
  Oracle oracle_;
};

/// What shrinking needs to know about the failure that it preserves.
struct ShrinkTest {
  /// The index of a candidate that still fails in the same way, if any does.
  std::function<std::optional<std::size_t>(std::span<Case>)> pick_failing;
  /// How many candidates are asked about for the price of a few, and the most to offer at a time.
  std::function<std::size_t()> cheap_batch = [] { return 1; };
  std::function<std::size_t()> largest_batch = [] { return 1; };
  std::function<bool()> give_up = [] { return false; };
  /// Whether it may jump to an unrelated smaller shape.
  bool last_resort = true;
};

/// Simplifies `failing` until no edit keeps the failure. Returns false if it gave up before that.
bool shrink(Case& failing, const Features& features, const ShrinkTest& test);

}  // namespace c3::check
