#include <fmt/core.h>

#include "properties/findings/patterns.hpp"
#include "properties/report/report.hpp"

namespace c3::check {

std::vector<std::string> known_lines(const Finding& finding) {
  std::vector<std::string> lines;
  lines.reserve(finding.patterns.size());
  for (const Facts& pattern : finding.patterns) lines.push_back(known_line({pattern}));
  std::ranges::sort(lines);
  return lines;
}

std::string format_known_file(const Report& report, std::span<const KnownEntry> kept) {
  const auto comment = [](const std::string& text) {
    std::string line = printable(text.substr(0, 200));
    std::ranges::replace(line, '\n', ' ');
    return fmt::format("# {}\n", line);
  };
  std::string text = comment(fmt::format("Known findings of {}.", report.features.name)) +
                     comment("Pass this file with --known. A label may follow each colon.");
  for (const KnownEntry& entry : kept) {
    if (is_too_broad(entry.pattern)) continue;
    text += known_line(entry) + '\n';
    if (entry.older_reading)
      text += known_line({*entry.older_reading, entry.label, {}, entry.subject}) + '\n';
  }
  for (const Finding& finding : report.findings) {
    const Violation& violation = finding.failure.violation;
    text += '\n' +
            comment(fmt::format("Expected {}, but got {}", violation.expected, violation.actual));
    if (finding.flaky || finding.unconfirmed ||
        (!finding.minimal && !is_measured(violation.symptom)))
      text +=
          comment("Not fully shrunk, so other seeds may show this fault in ways not listed here.");
    for (const std::string& line : known_lines(finding)) text += line + '\n';
  }
  return text;
}

}  // namespace c3::check
