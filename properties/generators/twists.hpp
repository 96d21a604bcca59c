// Changes that take a well-formed hierarchy into the dimensions beyond shape. Each may leave the
// case in need of `conform`.
#pragma once

#include "properties/cases/features.hpp"
#include "properties/generators/random.hpp"
#include "properties/oracle/oracle.hpp"

namespace c3::check {

/// Names that programs confuse with each other, or with something of their own.
std::span<const std::string_view> awkward_names();

void twist_names(HierarchyCase& edited, const Features& features, Random& random);
/// Asks about subclasses before their bases, about some classes only, or about one twice.
void twist_questions(HierarchyCase& edited, Random& random);
void repeat_a_base(HierarchyCase& edited, Random& random);
/// Lists the root, or a base-less class, anywhere among some class's bases.
void list_the_root(HierarchyCase& edited, Random& random);
/// Adds a class that is rejected, subclasses of it, and a valid class after them.
void add_bad_bases(HierarchyCase& edited, Random& random);
void shuffle_declarations(HierarchyCase& edited, Random& random);
/// Makes a class inherit from itself or from a descendant. `oracle` is on `edited`.
void close_a_cycle(HierarchyCase& edited, const Oracle& oracle, Random& random);
/// Adds valid and invalid changes of bases to a hierarchy whose classes all have orders.
void add_rebases(HierarchyCase& edited, Random& random);

}  // namespace c3::check
