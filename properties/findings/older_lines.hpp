#pragma once

#include <optional>

#include "c3/text/syntax.hpp"
#include "properties/findings/facts.hpp"

namespace c3::check {

/// Release 0.1.0 printed the facts of a shrunk case, and matched a failure by shrinking it too. So
/// its lines hold what shrinking put in place of something larger: a repeated base for several
/// bases or for any rejection, and a plain class for a metaclass. If `written` is such a line, this
/// gives the pattern with those put back, so that it still excuses the fault it was written for.
std::optional<Facts> older_reading_of(const Facts& pattern, std::span<const Attribute> written);

}  // namespace c3::check
