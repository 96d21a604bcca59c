#pragma once

#include "properties/cases/features.hpp"
#include "properties/findings/facts.hpp"
#include "properties/findings/failure.hpp"
#include "properties/oracle/mistakes.hpp"
#include "properties/oracle/oracle.hpp"

namespace c3::check {

/// Reads the facts off a failure. The result depends on nothing but the failure, the features and
/// `mistakes`; the object only keeps work that the failures of one case have in common.
class Describer {
 public:
  explicit Describer(const Features& features) : features_(features) {}

  Facts describe(const Failure& failure);
  /// The facts of a whole case, as if it had hung.
  Facts describe(const Case& asked);

  /// Has failures compared with this wrong algorithm from now on. Each costs a run of it.
  void watch_for(const Mistake& mistake);

 private:
  void open(const HierarchyCase& asked, const Answer& answer);
  void add_hierarchy(const HierarchyCase& asked, const Answer& answer, Blame blame, Facts& facts);
  void add_program(const Program& program, const Failure& failure, Facts& facts);
  void add_likenesses(const HierarchyCase& asked, const Answer& answer, Blame blame, Facts& facts);

  const Features& features_;
  std::vector<const Mistake*> mistakes_;

  /// The answer to the case that the rest is about.
  std::shared_ptr<const Answer> opened_;
  /// The hierarchy after the changes of bases that were made.
  HierarchyCase state_;
  Oracle oracle_;
  std::map<const Mistake*, std::vector<ClassList>> mistaken_orders_;
};

/// Whether the subject answered that class or lookup as the algorithm with these orders would.
bool answered_like(std::span<const ClassList> orders, const HierarchyCase& asked,
                   const Answer& answer, Blame part);

}  // namespace c3::check
