// Findings and reports, for people and for programs.
#pragma once

#include "properties/runner/run.hpp"

namespace c3::check {

struct Presentation {
  /// The words that run this program, and those that name the subject. Without the first, no
  /// replay command is given.
  std::vector<std::string> program;
  std::vector<std::string> subject;
  bool colour = false;
};

/// `text` as valid UTF-8 with no control characters but newlines and tabs.
std::string printable(std::string_view text);

/// A shell command that repeats the finding, or "".
std::string replay_command(const Finding& finding, const Presentation& presentation);

std::string format_finding(const Finding& finding, const Features& features,
                           const Presentation& presentation);
/// What was covered, and the verdict. It does not repeat the findings.
std::string format_summary(const Report& report, const Presentation& presentation);
std::string format_json(const Report& report, const Presentation& presentation);
std::string format_junit(const Report& report, const Presentation& presentation);

}  // namespace c3::check
