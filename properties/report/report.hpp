// Findings and reports, for people and for programs.
#pragma once

#include "properties/runner/report.hpp"

namespace c3::check {

struct Presentation {
  /// The words that run this program, and those that name the subject and set its options. Without
  /// the first, no replay command is given.
  std::vector<std::string> program;
  std::vector<std::string> subject;
  bool colour = false;
};

/// `text` as valid UTF-8 that XML can hold, with no control characters but newlines and tabs.
std::string printable(std::string_view text);

/// A shell command that repeats the finding, or "".
std::string replay_command(const Finding& finding, const Presentation& presentation);

std::string format_finding(const Finding& finding, const Features& features,
                           const Presentation& presentation);
/// What was covered, and the verdict. It does not repeat the findings.
std::string format_summary(const Report& report, const Presentation& presentation);
/// The lines that excuse a finding's failures. Each ends in a colon, after which a label may
/// follow.
std::vector<std::string> known_lines(const Finding& finding);
/// A known-findings file: the entries in `kept` that excuse anything, then each finding's lines.
std::string format_known_file(const Report& report, std::span<const KnownEntry> kept);
std::string_view to_string(RunStatus status);
/// What an inconclusive run lacks and what to change, as one sentence.
std::string why_inconclusive(const Report& report);
std::string format_json(const Report& report, const Presentation& presentation);
std::string format_junit(const Report& report, const Presentation& presentation);

}  // namespace c3::check
