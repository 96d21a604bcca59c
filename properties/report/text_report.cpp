#include <fmt/format.h>

#include <cctype>
#include <sstream>

#include "properties/cases/case_file.hpp"
#include "properties/findings/patterns.hpp"
#include "properties/report/report.hpp"
#include "properties/report/source_code.hpp"

namespace c3::check {
namespace {

constexpr int kRed = 31;
constexpr int kGreen = 32;
constexpr int kYellow = 33;

std::string coloured(std::string_view text, int colour, const Presentation& presentation) {
  return presentation.colour ? fmt::format("\x1b[1;{}m{}\x1b[0m", colour, text) : std::string(text);
}

std::string shell_word(const std::string& word) {
  const auto is_safe = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_-./:,+@").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_safe)) return word;
  std::string quoted = "'";
  for (const char letter : word)
    quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

/// Indents every line, and leaves out the middle of a long text.
std::string block(const std::string& text, std::size_t most_lines) {
  std::vector<std::string> lines;
  std::istringstream in(printable(text));
  for (std::string line; std::getline(in, line);) {
    constexpr std::size_t kLongest = 400;
    lines.push_back(line.size() > kLongest ? printable(line.substr(0, kLongest)) + " ..." : line);
  }
  if (lines.size() > most_lines) {
    const auto kept = static_cast<std::ptrdiff_t>(most_lines / 4);
    const std::size_t omitted = lines.size() - (2 * (most_lines / 4));
    lines.insert(lines.erase(lines.begin() + kept, lines.end() - kept),
                 fmt::format("... ({} more lines)", omitted));
  }
  return fmt::format("      {}\n", fmt::join(lines, "\n      "));
}

std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
  return digits;
}

std::string counted(std::uint64_t number, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", grouped(number), number == 1 ? one : many);
}

std::string law_table(const Report& report) {
  if (report.laws.none()) return "";
  std::string out = fmt::format("{:<34}{:>18}\n", "law", "cases exercising it");
  for (std::size_t law = 0; law < all_laws().size(); ++law) {
    if (!report.laws[law] || (report.tally.exercised[law] == 0 && !report.seed)) continue;
    const bool broken = std::ranges::any_of(report.findings, [&](const Finding& finding) {
      return finding.failure.violation.law == all_laws()[law].name;
    });
    out += fmt::format("{:<34}{:>19}{}\n", all_laws()[law].name,
                       grouped(report.tally.exercised[law]), broken ? "  broken" : "");
  }
  return out + '\n';
}

std::string growth_table(const Report& report) {
  if (report.growth.empty()) return "";
  std::string out = fmt::format("{:<27}{:>7}{:>12}  {}\n", "scaling", "size", "time", "growth");
  for (const GrowthRow& row : report.growth) {
    std::string growth =
        row.exponent ? fmt::format("size^{:.1f}", *row.exponent) : "no steady power";
    if (row.exponential) growth = "exponential";
    if (row.fails_at != 0) growth += fmt::format("; fails at size {}", row.fails_at);
    if (row.timed_out_at != 0)
      growth += fmt::format("; no answer in time at size {}", row.timed_out_at);
    out += fmt::format("scaling/{:<19}{:>7}{:>9.2f} ms  {}\n", row.family, grouped(row.size),
                       1000 * row.seconds, growth);
  }
  return out + '\n';
}

std::string coverage(const Report& report) {
  if (const auto& shapes = report.enumeration) {
    return fmt::format(
        "{} of {}, {} consistent; checked {}.\n", counted(shapes->shapes, "shape", "shapes"),
        counted(shapes->classes, "class", "classes"), grouped(shapes->consistent),
        shapes->all_laws ? "against every law"
                         : "against the merge-free oracle only (--all-laws runs every law)");
  }
  if (report.shapes_covered[1] == 0) return "";
  std::size_t complete = 0;
  while (complete + 1 < kShapeCounts.size() &&
         report.shapes_covered[complete + 1] == kShapeCounts[complete + 1])
    ++complete;
  if (complete == 0) return "";
  std::string out = fmt::format("Exhaustive: every {}shape of up to {}",
                                report.features.never_rejects ? "consistent " : "",
                                counted(complete, "class", "classes"));
  if (const std::size_t next = complete + 1;
      next < kShapeCounts.size() && report.shapes_covered[next] > 0) {
    out += fmt::format(", and {} of the {} with {}", grouped(report.shapes_covered[next]),
                       grouped(kShapeCounts[next]), next);
  }
  return out + ".\n";
}

std::string about_entry(const KnownResult& known, const Report& report) {
  const std::string line = printable(known_line(known.entry));
  const std::string place = printable(known.entry.place);
  if (is_too_broad(known.entry.pattern)) {
    return fmt::format(
        "Too broad, so it excuses nothing: {} ({})\n  Nearly any hierarchy meets it. To replace "
        "it, "
        "run again with --write-known FILE.\n",
        line, place);
  }
  if (known.is_stale())
    return fmt::format("Known, but no longer failing in this run: {} ({})\n", line, place);
  if (known.failures == 0) return "";
  if (known.cases == 0 || known.entry.pattern.symptom == Symptom::exponential ||
      report.tally.cases == 0)
    return fmt::format("Known: {} (excused {})\n", line,
                       counted(known.failures, "failure", "failures"));
  const double percent =
      100 * static_cast<double>(known.cases) / static_cast<double>(report.tally.cases);
  // Only all of the cases may be called 100%.
  return fmt::format("Known: {} (excused {}, {}% of all)\n", line,
                     counted(known.cases, "case", "cases"),
                     percent >= 100 ? "100" : fmt::format("{:.2g}", std::min(99.0, percent)));
}

std::string deviations(const Report& report) {
  std::string out;
  for (const KnownResult& known : report.known) out += about_entry(known, report);
  if (!report.findings.empty())
    out +=
        "To accept the findings, pass these lines in a file with --known; --write-known FILE "
        "writes it:\n";
  for (const Finding& finding : report.findings) {
    for (const Facts& pattern : finding.patterns) {
      out += fmt::format("  {}{}\n", printable(known_line({pattern})),
                         is_too_broad(pattern) ? "  # too broad to excuse anything" : "");
    }
  }
  for (const std::filesystem::path& file : report.failed_files)
    out += fmt::format("Failed: {}\n", printable(file.string()));
  return out;
}

std::string last_line(const Report& report, const Presentation& presentation) {
  std::string line = fmt::format("{}, {} in {:.1f} s{}", printable(report.features.name),
                                 counted(report.tally.cases, "case", "cases"), report.seconds,
                                 report.seed ? fmt::format(", seed {}", *report.seed) : "");
  if (report.status() == RunStatus::passed)
    return fmt::format(
        "{}: {}{}\n", coloured("PASSED", kGreen, presentation), line,
        report.features.support.notes.empty() ? "" : "; see above for what was not checked");
  if (report.status() == RunStatus::failed) {
    return fmt::format("{} with {}: {}\n", coloured("FAILED", kRed, presentation),
                       counted(report.findings.size(), "finding", "findings"), line);
  }
  std::string reasons = printable(why_inconclusive(report));
  std::ranges::replace(reasons, '\n', ' ');
  return fmt::format("{}: {}: {}\n", coloured("INCONCLUSIVE", kYellow, presentation), line,
                     reasons);
}

}  // namespace

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const std::size_t valid = valid_utf8_prefix(text);
    out.append(text.substr(0, valid)).append(valid < text.size() ? "?" : "");
    text.remove_prefix(std::min(valid + 1, text.size()));
  }
  // XML has no place for U+FFFE and U+FFFF.
  for (const std::string_view banned : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
    for (std::size_t at = out.find(banned); at != std::string::npos; at = out.find(banned, at))
      out.replace(at, banned.size(), "???");
  }
  std::ranges::replace_if(
      out,
      [](unsigned char letter) {
        return (letter < ' ' && letter != '\n' && letter != '\t') || letter == 0x7F;
      },
      '?');
  return out;
}

std::string_view to_string(RunStatus status) {
  if (status == RunStatus::passed) return "passed";
  return status == RunStatus::failed ? "failed" : "inconclusive";
}

std::string why_inconclusive(const Report& report) {
  const std::string error = report.error_text();
  return report.error ? error.substr(0, error.find('\n'))
                      : fmt::format("{}", fmt::join(report.missing, "; and "));
}

std::string replay_command(const Finding& finding, const Presentation& presentation) {
  if (presentation.program.empty() || finding.file.empty()) return "";
  std::vector<std::string> words = presentation.program;
  words.insert(words.end(), {"replay", (finding.file.string().starts_with('-') ? "./" : "") +
                                           finding.file.string()});
  words.insert(words.end(), presentation.subject.begin(), presentation.subject.end());
  std::ranges::transform(words, words.begin(), shell_word);
  return fmt::format("{}", fmt::join(words, " "));
}

std::string format_finding(const Finding& finding, const Features& features,
                           const Presentation& presentation) {
  const Case& failing = *finding.failure.failing;
  const Violation& violation = finding.failure.violation;
  const bool measured = is_measured(violation.symptom);
  const char* const state = finding.flaky                 ? ", flaky: it did not repeat"
                            : finding.minimal || measured ? ""
                                                          : ", not fully shrunk";
  std::string out =
      fmt::format("{} {} ({}, {}{})\n", coloured("FINDING", kRed, presentation), violation.law,
                  to_string(violation.symptom),
                  counted(classes_shown(failing, features), "class", "classes"), state);
  const auto field = [&](std::string_view label, const std::string& text) {
    if (!text.empty())
      out += fmt::format("  {:<10}{}\n", fmt::format("{}:", label), printable(text));
  };
  constexpr std::size_t kLongestField = 2000;
  if (features.support.has_hierarchies_as_programs || std::holds_alternative<Program>(failing))
    field("subject", features.name);
  field("why", violation.detail.substr(0, kLongestField));
  field("expected", violation.expected.substr(0, kLongestField));
  field("actual", violation.actual.substr(0, kLongestField));
  if (finding.unconfirmed) {
    field("caution",
          "the run ended before this case could be asked alone, so others may share the blame; all "
          "that the subject was asked is saved beside it");
  } else if (const std::optional<History>& history = finding.history) {
    field("needs", fmt::format("{} before it, in {}; they are saved beside it",
                               counted(history->earlier_cases(), "case", "cases"),
                               counted(history->requests.size(), "request", "requests")));
  }
  if (finding.mistake != nullptr)
    field("likely", fmt::format("the answers match {}", finding.mistake->description));
  if (violation.symptom != Symptom::recorded_answer) {
    if (!features.support.has_hierarchies_as_programs && !std::holds_alternative<Program>(failing))
      out += "  case:\n" + block(format_case(failing, features), 40);
    out += "  as code:\n" + block(failure_code(finding.failure, features), 80);
  }
  if (const std::string& errors = finding.failure.answer->diagnostics; !errors.empty())
    out += fmt::format("  its {} ends with:\n{}",
                       features.support.has_hierarchies_as_programs ? "output" : "stderr",
                       block(errors, 60));
  field("saved", finding.file.string());
  field("not saved", finding.save_error);
  field("replay", replay_command(finding, presentation));
  return out + '\n';
}

std::string format_summary(const Report& report, const Presentation& presentation) {
  std::string out =
      law_table(report) + growth_table(report) + coverage(report) + deviations(report);
  const Tally& tally = report.tally;
  for (const std::string& note : report.features.support.notes) out += printable(note) + '\n';
  const auto is_refusal = [](const Finding& finding) {
    return finding.failure.violation.symptom == Symptom::rejects_valid;
  };
  if (report.features.programs && !report.features.support.runs_code &&
      std::ranges::any_of(report.findings, is_refusal))
    out +=
        "Any complaint about a valid class is a finding. If one comes from a rule about style or "
        "strictness, turn that rule off in the tool.\n";
  if (tally.undecided > 0)
    out += fmt::format(
        "The subject gave no sign of which method it finds, so these were not checked: {}.\n",
        counted(tally.undecided, "call", "calls"));
  if (tally.unsupported > 0)
    out += fmt::format("Unsupported: {} (first: {})\n", counted(tally.unsupported, "case", "cases"),
                       printable(tally.first_unsupported.substr(0, 200)));
  if (const std::uint64_t skipped = tally.too_slow + report.too_large; skipped > 0)
    out += fmt::format("Too large for this subject's speed, and not checked: {}.\n",
                       counted(skipped, "case", "cases"));
  if (report.left_out > 0)
    out += fmt::format("Like a case that hangs or crashes it, and not checked: {}.\n",
                       counted(report.left_out, "case", "cases"));
  if (report.stopped_early)
    out += "The run stopped early because of its findings, so there may be more.\n";
  return out + last_line(report, presentation);
}

}  // namespace c3::check
