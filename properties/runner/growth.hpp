// How a subject's time grows with the size of a hierarchy.
#pragma once

#include "properties/generators/families.hpp"
#include "properties/runner/run.hpp"

namespace c3::check {

/// Every name that `--only` can match: the laws, and "scaling/FAMILY" for each measured family.
std::vector<std::string> property_names();

/// The families that suit the subject and match `globs`. Those with many paths come first.
std::vector<const Family*> measured_families(const Features& features,
                                             std::span<const std::string> globs);

/// The measured family with many paths of which the case is a large member, or null.
const Family* many_paths_family_of(const Case& saved, const Features& features);

/// Grows a family step by step, asking about its last class, and adds a row to the report. It takes
/// about `seconds`, except that it always goes far enough to decide whether the growth is
/// exponential. That and wrong answers are failures, which go to the triage; slowness is only
/// measured. Returns whether any failure was not excused.
bool measure_growth(const Family& family, double seconds, Run& run,
                    const std::filesystem::path& origin = {});

}  // namespace c3::check
