// Which steps of a program a subject can fairly be judged on.
#pragma once

#include "properties/cases/features.hpp"
#include "properties/cases/program.hpp"

namespace c3::check {

/// Drops the steps that cannot fairly be put to the subject, with those that use them. A class that
/// is refused in an imported module is moved to the entry file. Returns why the first step was
/// dropped, or "" if none was.
///
/// A step is unfair if the model cannot predict it; if it needs what the subject's controls left
/// out; if the versions of Python in question differ on it; and for a checker, if it breaks a rule
/// of the typing specification that CPython does not enforce.
std::string drop_unfair_steps(Program& edited, const Features& features);

}  // namespace c3::check
