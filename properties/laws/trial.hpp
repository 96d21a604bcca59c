// What a law looks at, and what it says.
#pragma once

#include "c3/hierarchy/graph.hpp"
#include "c3/linearize/older_orders.hpp"
#include "properties/cases/answer.hpp"
#include "properties/cases/features.hpp"
#include "properties/laws/violation.hpp"
#include "properties/oracle/cycles.hpp"
#include "properties/oracle/oracle.hpp"
#include "properties/programs/prediction.hpp"

namespace c3::check {

enum class Ruling : std::uint8_t { not_applicable, holds, broken };

/// One case, one answer to it, and the truth. A Trial is reused so that its memory is.
class Trial {
 public:
  explicit Trial(const Features& of_subject) : features(of_subject) {}

  /// Both must outlive the trial's use. The answer must have the shape that the case asks for.
  void open(const Case& opened, const Answer& given);
  /// Each of these requires a case of its kind.
  [[nodiscard]] const Scenario& scenario() const { return std::get<Scenario>(*case_); }
  [[nodiscard]] const Program& program() const { return std::get<Program>(*case_); }
  const Prediction& prediction();
  [[nodiscard]] const HierarchyCase& asked() const { return *asked_; }
  [[nodiscard]] const Answer& answer() const { return *answer_; }
  /// The hierarchy after the rebases that were valid and that the subject made.
  [[nodiscard]] const HierarchyCase& state() const {
    return asked_->rebases.empty() ? *asked_ : rebased_;
  }
  [[nodiscard]] const std::vector<bool>& valid_rebases() const { return valid_rebases_; }
  /// `state()` for the library's functions.
  const Hierarchy& hierarchy();
  /// The orders that Python 2.2 gave `state()`.
  OlderOrders& python22();
  /// The subject's verdict on a class, or null if it was not asked.
  [[nodiscard]] const Verdict* verdict_on(ClassId id) const { return verdicts_[id]; }

  /// For the laws that judge one lookup, change of bases or step: which one.
  std::size_t item = 0;

  /// Turns to entry `position` of `ask`, for the laws that judge one class.
  void focus(std::size_t position);
  [[nodiscard]] ClassId id() const { return asked_->ask[position_]; }
  [[nodiscard]] const ClassList& bases() const { return state().bases(id()); }
  [[nodiscard]] const Verdict& verdict() const { return answer_->verdicts[position_]; }
  /// The subject's order for the class.
  [[nodiscard]] ClassSpan order() const { return order_; }
  /// Where that order first has `member`, counting from 1; 0 if it does not.
  [[nodiscard]] std::uint32_t place(ClassId member) const { return places_[member]; }
  /// The subject gave an order for a class to which the theorems about C3 apply.
  [[nodiscard]] bool has_c3_order() const { return has_c3_order_; }

  /// Records a violation about the class in focus, with the oracle's verdict as the expected one.
  Ruling class_broken(std::string detail);
  Ruling broken(Violation found) {
    violation = std::move(found);
    return Ruling::broken;
  }

  const std::string& name(ClassId id);
  /// Names, abridged to those around index `centre` if there are many.
  std::string show(ClassSpan ids, std::size_t centre = 0);

  const Features& features;
  Oracle oracle;
  Violation violation;

  /// Working memory for the laws. Nothing in it lasts from one law to the next.
  struct {
    ConstraintGraph graph;
    AncestorWalk walk;
    std::vector<std::uint32_t> place;
    std::vector<std::uint32_t> rank;
    std::vector<std::uint32_t> latest;
  } scratch;

 private:
  const Case* case_ = nullptr;
  const HierarchyCase* asked_ = nullptr;
  const Answer* answer_ = nullptr;
  HierarchyCase rebased_;
  std::vector<bool> valid_rebases_;
  Hierarchy hierarchy_;
  bool has_hierarchy_ = false;
  std::optional<OlderOrders> python22_;
  std::optional<Prediction> prediction_;
  std::vector<const Verdict*> verdicts_;
  std::vector<std::string> names_;
  std::size_t position_ = 0;
  ClassSpan order_;
  std::vector<std::uint32_t> places_;
  bool has_c3_order_ = false;
};

/// Whether the classes of `chain` all have a place, in rising order.
template <typename Place>
bool is_subsequence(ClassSpan chain, const Place& place) {
  std::uint32_t last = 0;
  for (const ClassId member : chain) {
    if (place(member) <= last) return false;
    last = place(member);
  }
  return true;
}

}  // namespace c3::check
