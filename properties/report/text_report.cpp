#include <fmt/format.h>

#include <cctype>
#include <sstream>

#include "properties/cases/case_file.hpp"
#include "properties/report/report.hpp"
#include "properties/report/source_code.hpp"

namespace c3::check {
namespace {

constexpr int kRed = 31;
constexpr int kGreen = 32;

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
        row.exponent ? fmt::format("size^{:.1f}", *row.exponent) : "too quick to tell";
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
  std::string out =
      fmt::format("Exhaustive: every shape of up to {}", counted(complete, "class", "classes"));
  if (const std::size_t next = complete + 1;
      next < kShapeCounts.size() && report.shapes_covered[next] > 0) {
    out += fmt::format(", and {} of the {} with {}", grouped(report.shapes_covered[next]),
                       grouped(kShapeCounts[next]), next);
  }
  return out + ".\n";
}

std::string deviations(const Report& report) {
  std::string out;
  for (const auto& [entry, failures, smallest] : report.known) {
    const std::string line = printable(known_line(entry.pattern, entry.label));
    if (failures > 0)
      out += fmt::format("Known: {} ({}, shrunk to {})\n", line,
                         counted(failures, "failure", "failures"),
                         counted(smallest, "class", "classes"));
    if (failures == 0 && report.seed)
      out += fmt::format("Known, but no longer failing in this run: {} ({})\n", line, entry.place);
  }
  if (!report.findings.empty())
    out += "To accept the findings, put these lines in a file and pass it with --known:\n";
  for (const Finding& finding : report.findings) {
    for (const Signature& pattern : finding.patterns)
      out += fmt::format("  {}\n", printable(known_line(pattern)));
  }
  for (const std::filesystem::path& file : report.failed_files)
    out += fmt::format("Failed: {}\n", printable(file.string()));
  return out;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const std::size_t valid = valid_utf8_prefix(text);
    out.append(text.substr(0, valid)).append(valid < text.size() ? "?" : "");
    text.remove_prefix(std::min(valid + 1, text.size()));
  }
  std::ranges::replace_if(
      out,
      [](unsigned char letter) {
        return (letter < ' ' && letter != '\n' && letter != '\t') || letter == 0x7F;
      },
      '?');
  return out;
}

std::string replay_command(const Finding& finding, const Presentation& presentation) {
  const Violation& violation = finding.failure.violation;
  const bool measured = violation.symptom == Symptom::exponential;
  if (presentation.program.empty() || (finding.file.empty() && !measured)) return "";
  std::vector<std::string> words = presentation.program;
  if (measured) {
    words.insert(words.end(), {"verify", "--only", violation.law});
  } else {
    words.insert(words.end(), {"replay", (finding.file.string().starts_with('-') ? "./" : "") +
                                             finding.file.string()});
  }
  words.insert(words.end(), presentation.subject.begin(), presentation.subject.end());
  std::ranges::transform(words, words.begin(), shell_word);
  return fmt::format("{}", fmt::join(words, " "));
}

std::string format_finding(const Finding& finding, const Features& features,
                           const Presentation& presentation) {
  const auto& [failing, answer, violation, source] = finding.failure;
  const bool measured =
      violation.symptom == Symptom::exponential || violation.symptom == Symptom::recorded_answer;
  const char* const state = finding.flaky                 ? ", flaky: it did not repeat"
                            : finding.minimal || measured ? ""
                                                          : ", not fully shrunk";
  std::string out = fmt::format("{} {} ({}, {}{})\n", coloured("FINDING", kRed, presentation),
                                violation.law, to_string(violation.symptom),
                                counted(class_count(failing), "class", "classes"), state);
  const auto field = [&](std::string_view label, const std::string& text) {
    if (!text.empty())
      out +=
          fmt::format("  {:<10}{}\n", fmt::format("{}:", label), printable(text.substr(0, 2000)));
  };
  field("why", violation.detail);
  field("expected", violation.expected);
  field("actual", violation.actual);
  if (finding.mistake != nullptr)
    field("likely", fmt::format("the answers match {}", finding.mistake->description));
  if (violation.symptom != Symptom::recorded_answer) {
    out += "  case:\n" + block(format_case(failing, features), 40);
    if (!failing.is_scenario())
      out += "  as code:\n" + block(source_code(failing, features, violation), 40);
    if (failing.is_scenario() && !finding.file.empty())
      field("as code", "c3check trace --python " + shell_word(finding.file.string()));
  }
  if (!answer.diagnostics.empty())
    out += "  its stderr ends with:\n" + block(answer.diagnostics, 60);
  field("saved", finding.file.string());
  field("not saved", finding.save_error);
  field("replay", replay_command(finding, presentation));
  return out + '\n';
}

std::string format_summary(const Report& report, const Presentation& presentation) {
  std::string out =
      law_table(report) + growth_table(report) + coverage(report) + deviations(report);
  const Tally& tally = report.tally;
  if (tally.unsupported > 0)
    out += fmt::format("Unsupported: {} (first: {})\n", counted(tally.unsupported, "case", "cases"),
                       printable(tally.first_unsupported.substr(0, 200)));
  if (const std::uint64_t skipped = tally.too_slow + report.declined; skipped > 0)
    out += fmt::format("Too large for this subject's speed, and not checked: {}.\n",
                       counted(skipped, "case", "cases"));
  if (report.stopped_early) out += "The search stopped early because of its findings.\n";

  std::string verdict = report.passed() ? coloured("PASSED", kGreen, presentation)
                                        : coloured("NOTHING CHECKED", kRed, presentation);
  if (!report.findings.empty())
    verdict = fmt::format("{} with {}", coloured("FAILED", kRed, presentation),
                          counted(report.findings.size(), "finding", "findings"));
  return fmt::format("{}{}: {}, {} in {:.1f} s{}\n", out, verdict, printable(report.features.name),
                     counted(tally.cases, "case", "cases"), report.seconds,
                     report.seed ? fmt::format(", seed {}", *report.seed) : "");
}

}  // namespace c3::check
