// The facts that Describer puts together, by topic.
#pragma once

#include "properties/cases/answer.hpp"
#include "properties/cases/features.hpp"
#include "properties/findings/facts.hpp"
#include "properties/oracle/oracle.hpp"

namespace c3::check {

/// The classes that a failure is about: one with its ancestors, or all.
struct Ancestry {
  /// kNoClass for all.
  ClassId blamed = kNoClass;
  /// By class.
  std::vector<bool> contains;
};

/// Sizes, shapes and malformed declarations. `oracle` is on `state`.
void add_structure_facts(const HierarchyCase& state, const Oracle& oracle, const Ancestry& ancestry,
                         Facts& facts);

void add_name_facts(const HierarchyCase& asked, const Features& features, const Ancestry& ancestry,
                    Facts& facts);

/// `made` says which changes of bases the subject made, and is empty if it gave no answer.
void add_rebase_facts(const HierarchyCase& asked, const std::vector<bool>& made, Blame blame,
                      const Ancestry& ancestry, Facts& facts);

/// What the blamed statement and those that it depends on use, and how the trace went wrong.
void add_scenario_facts(const Scenario& scenario, const Features& features,
                        const Violation& violation, Facts& facts);

/// The traits and library classes of the blamed step and of those that it uses.
void add_program_facts(const Program& program, Blame blame, Facts& facts);

/// Which rule a checker's complaint is about.
void add_complaint_fact(std::string_view complaint, Facts& facts);

}  // namespace c3::check
