#pragma once

#include "properties/cases/features.hpp"
#include "properties/oracle/oracle.hpp"

namespace c3::check {

/// Fills `asked.lookups` for the asked classes with the longest orders. An attribute defined in
/// just two neighbours of an order shows which comes first, so these questions pin the order down.
void plan_lookups(Case& asked, const Features& features, Oracle& oracle);

/// The definition that `lookup` finds along `order`, or kNoClass.
ClassId first_definition(const Lookup& lookup, ClassSpan order);

}  // namespace c3::check
