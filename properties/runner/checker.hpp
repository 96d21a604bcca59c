#pragma once

#include "properties/laws/laws.hpp"
#include "properties/subjects/subject.hpp"

namespace c3::check {

struct Failure {
  Case failing;
  Answer answer;
  Violation violation;
  /// The index, within its batch, of the case that led to it.
  std::size_t source = 0;
};

struct Tally {
  /// Cases that the subject answered, or failed on.
  std::uint64_t cases = 0;
  std::uint64_t unsupported = 0;
  std::string first_unsupported;
  /// Large cases that it did not answer in time.
  std::uint64_t too_slow = 0;
  /// For each law, the cases on which it had something to decide.
  std::array<std::uint64_t, kMostLaws> exercised{};

  void add(const Tally& other);
};

/// Which of the occasional laws to run.
enum class Depth : std::uint8_t { none, in_turn, all };

/// Puts cases to a subject and judges the answers. Every driver goes through here.
class Checker {
 public:
  Checker(Subject& subject, LawSet laws);

  /// Checks a prefix of `cases`, at least one, and returns its length. Appends at most one failure
  /// for each case and symptom. The cases must conform to the subject's features.
  std::size_t check_some(std::span<Case> cases, std::vector<Failure>& failures, Depth depth,
                         Patience patience = Patience::brief);
  /// Checks one case against every selected law.
  std::vector<Failure> check(Case one, Patience patience = Patience::full);

  [[nodiscard]] Subject& subject() const { return subject_; }
  [[nodiscard]] const Features& features() const { return subject_.features(); }
  /// The answer to case `index` of the last `check_some`.
  [[nodiscard]] const Answer& answer(std::size_t index) const { return answers_[index]; }

  Tally tally;

 private:
  /// Indices into `all_laws()`, by Scope.
  using Plan = std::array<std::vector<std::size_t>, static_cast<std::size_t>(Scope::relation) + 1>;
  struct Pending {
    std::size_t law;
    std::size_t source;
    Variant variant;
  };

  [[nodiscard]] const Plan& plan_for(const Case& asked, Depth depth) const;
  LawSet judge(const Case& asked, const Answer& answer, const Plan& plan, std::size_t source,
               std::vector<Failure>& failures);
  void check_variants(std::span<const Case> originals, std::vector<Failure>& failures,
                      Patience patience);

  Subject& subject_;
  Plan regular_;
  Plan everything_;
  /// The regular laws and one occasional law each.
  std::vector<Plan> turns_;
  Trial trial_;
  Oracle oracle_;
  std::vector<Answer> answers_;
  std::vector<Pending> pending_;
};

}  // namespace c3::check
