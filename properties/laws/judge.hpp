#pragma once

#include "properties/laws/laws.hpp"

namespace c3::check {

/// The laws to apply to one case.
class LawPlan {
 public:
  explicit LawPlan(LawSet laws);

  /// Indices into `all_laws()`, in its order.
  [[nodiscard]] std::span<const std::uint8_t> of(Scope scope) const;
  /// What those laws need the subject to be asked for.
  [[nodiscard]] Inspections inspections() const { return inspections_; }

 private:
  /// By the value of a Scope.
  std::vector<std::vector<std::uint8_t>> by_scope_;
  Inspections inspections_;
};

/// Applies laws to answers. It is reused so that its memory is.
class Judge {
 public:
  explicit Judge(const Features& features) : trial_(features) {}

  /// Appends a violation for each part of the case that was answered wrongly, under the first law
  /// that the part breaks. A class is passed over if one of its ancestors is wrong already, since
  /// that accounts for whatever it gets. Returns the laws that had something to decide.
  LawSet judge(const Case& asked, const Answer& answer, const LawPlan& plan,
               std::vector<Violation>& violations);

  /// Applies a relation to the hierarchy last judged. False if it does not apply.
  bool derive(const Law& relation, Variant& variant);
  /// Compares the answer last judged, which is to `variant`, with what `relation` predicted.
  std::optional<Violation> compare(const Law& relation, const Variant& variant);

 private:
  bool holds(Scope scope);
  void judge_hierarchy();
  void judge_program();

  Trial trial_;
  Oracle scratch_;
  std::vector<bool> is_wrong_;
  // The state of the call in progress.
  const LawPlan* plan_ = nullptr;
  std::vector<Violation>* violations_ = nullptr;
  LawSet exercised_;
};

}  // namespace c3::check
