#pragma once

#include "properties/cases/features.hpp"
#include "properties/oracle/oracle.hpp"

namespace c3::check {

/// Fills `asked.lookups` for the asked classes with the longest orders. They depend on the case
/// alone, so a saved case is asked the same ones again.
void plan_lookups(HierarchyCase& asked, const Features& features, Oracle& oracle);

/// The part of `order` that `lookup` searches.
ClassSpan searched_by(const Lookup& lookup, ClassSpan order);

/// The definition that `lookup` finds along `order`, or kNoClass.
ClassId first_definition(const Lookup& lookup, ClassSpan order);

/// For a subject to which each lookup is several lines of code: keeps the lookups that pin down the
/// order of the first class probed, and a few of the others. A small shape keeps them all.
void thin_lookups(HierarchyCase& asked);

}  // namespace c3::check
