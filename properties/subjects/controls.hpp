// Before a subject is judged on programs, a few plain ones show what it can be asked at all.
#pragma once

#include "properties/subjects/connection.hpp"

namespace c3::check {

/// Puts programs to the subject in one request. False if it died, or did not get through them.
using AskControls = std::function<bool(std::span<const Case>, std::span<Answer>)>;

/// Sets the version whose rules apply. For one that the model does not know it takes the nearest,
/// and notes that for the report. 0.0 stands for a subject that does not say.
void follow_version(Features& features, types::Version version);

/// Sets `features` up for a type checker. Without a version it is judged only on what all agree on.
void prepare_for_checker(Features& features, std::optional<types::Version> version);
void prepare_for_runtime(Features& features, types::Version version);

/// Leaves out of `features.support` what the subject cannot parse or never checks, and notes that
/// there for the report. Returns some programs that it is known to complain about, if it is a
/// checker. Throws ProtocolError if it is silent on everything, or complains about everything.
///
/// Each control is the plainest use of one thing. A fault in any less plain use is a finding.
std::vector<Case> run_controls(Features& features, const AskControls& ask);

}  // namespace c3::check
