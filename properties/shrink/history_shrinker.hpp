#pragma once

#include <functional>

#include "properties/cases/case.hpp"
#include "properties/cases/features.hpp"

namespace c3::check {

/// Simplifies a history for as long as `fails` holds: first it drops the other cases, then it
/// shrinks those that are left. Returns false if it gave up before the end.
bool shrink_history(History& failing, const Features& features,
                    const std::function<bool(History&)>& fails,
                    const std::function<bool()>& give_up);

}  // namespace c3::check
