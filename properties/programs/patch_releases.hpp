#pragma once

#include "properties/cases/program.hpp"

namespace c3::check {

/// Whether the class statement meets a rule of `enum` that changed between the patch releases of
/// one version of CPython. The model follows the latest, and a subject may rightly follow another.
bool differs_between_patch_releases(const Program& program, std::size_t step);

}  // namespace c3::check
