#include "properties/runner/replay.hpp"

#include <fmt/format.h>

#include "c3/linearize/mro_format.hpp"
#include "properties/cases/case_file.hpp"
#include "properties/generators/conform.hpp"
#include "properties/oracle/execution.hpp"
#include "properties/runner/triage.hpp"

namespace c3::check {
namespace {

namespace fs = std::filesystem;

Violation differs_from_record(const fs::path& record, std::string expected, std::string actual) {
  return {.law = "replay/recorded-answer",
          .symptom = Symptom::recorded_answer,
          .detail = "the answer is not the one recorded in " + record.string(),
          .expected = std::move(expected),
          .actual = std::move(actual)};
}

// The laws tie the subject to the oracle, so comparing the oracle with the record closes the
// circle.
std::optional<Violation> compare_orders(const Document& document, const Case& declared,
                                        const fs::path& record) {
  const std::vector<Resolution> recorded = parse_mro(read_file(record), record.string(), document);
  Oracle oracle;
  oracle.judge(declared);
  for (ClassId id = 0; id < recorded.size(); ++id) {
    if (recorded[id].status == oracle.status(id) &&
        std::ranges::equal(recorded[id].classes, oracle.order(id)))
      continue;
    const auto line = [&](Status status, ClassSpan order) {
      std::string text;
      append_mro_line(text, document.hierarchy, id, status, order);
      text.pop_back();
      return text;
    };
    return differs_from_record(record, line(recorded[id].status, recorded[id].classes),
                               line(oracle.status(id), oracle.order(id)));
  }
  return std::nullopt;
}

/// A record opens with the line "python MAJOR.MINOR", and then holds the trace without its
/// statement marks.
std::optional<Violation> compare_trace(const Scenario& scenario, const fs::path& record) {
  const std::string text = read_file(record);
  const std::string source = record.string();
  TextLines lines(text, source);
  const auto next_line = [&] {
    while (lines.next()) {
      const std::string_view line =
          lines.line().substr(0, lines.line().find_last_not_of(" \t") + 1);
      if (!line.empty()) return std::string(line);
    }
    return std::string("(nothing more)");
  };
  types::Version version;
  const std::string header = next_line();
  char end = 0;
  // NOLINTNEXTLINE(cert-err34-c): the widths rule out overflow.
  if (std::sscanf(header.c_str(), "python %1d.%2d%c", &version.major, &version.minor, &end) != 2)
    lines.fail("expected a line such as 'python 3.13'");
  Trace trace = execute(scenario, version).trace;
  trace.emplace_back("(nothing more)");
  for (std::string& entry : trace) {
    if (entry.starts_with("# ")) continue;
    std::ranges::replace(entry, '\n', ' ');
    if (std::string expected = next_line(); expected != entry)
      return differs_from_record(record, std::move(expected), entry);
  }
  return std::nullopt;
}

std::pair<Case, std::optional<Violation>> read_with_record(const fs::path& file) {
  const bool is_scenario = file.extension() == ".scenario";
  const fs::path record = fs::path(file).replace_extension(is_scenario ? ".trace" : ".mro");
  if (file == "-" || !fs::exists(record)) return {read_case(file), std::nullopt};
  if (is_scenario) {
    const Case read = read_case(file);
    return {read, compare_trace(read.scenario, record)};
  }
  const Document document = read_document(file);
  const Case read = to_case(document, file.string());
  return {read, compare_orders(document, read, record)};
}

}  // namespace

std::vector<fs::path> find_case_files(std::span<const fs::path> paths) {
  std::vector<fs::path> files;
  for (const fs::path& path : paths) {
    if (!fs::is_directory(path)) {
      files.push_back(path.extension() == ".mro" ? fs::path(path).replace_extension(".hier")
                                                 : path);
      continue;
    }
    const auto first = static_cast<std::ptrdiff_t>(files.size());
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
      const fs::path extension = entry.path().extension();
      if (!entry.is_directory() && (extension == ".hier" || extension == ".scenario"))
        files.push_back(entry.path());
    }
    if (files.begin() + first == files.end())
      throw InputError(path.string(), 0, "holds no .hier or .scenario file");
    std::sort(files.begin() + first, files.end());
  }
  return files;
}

Report replay(Subject& subject, std::span<const fs::path> paths, const RunOptions& options) {
  const Stopwatch stopwatch;
  Report report = open_report(subject.features(), options);
  Triage triage(report, options);
  Checker checker(subject, report.laws);
  Oracle oracle;
  const std::vector<fs::path> files = find_case_files(paths);
  for (const fs::path& file : files) {
    try {
      auto [replayed, mismatch] = read_with_record(file);
      bool failed =
          mismatch && triage.consider({replayed, {}, std::move(*mismatch)}, checker, file);
      const std::string_view missing = missing_feature(replayed, subject.features(), oracle);
      if (missing.empty() && conform(replayed, subject.features(), oracle)) {
        for (Failure& failure : checker.check(replayed)) {
          const bool as_saved =
              content_hash(failure.failing) == content_hash(replayed) && file != "-";
          failed |= triage.consider(failure, checker, as_saved ? file : fs::path());
        }
      } else if (checker.tally.unsupported++ == 0) {
        checker.tally.first_unsupported =
            fmt::format("{} needs the feature '{}'", file.string(), missing);
      }
      if (failed) report.failed_files.push_back(file);
    } catch (const LimitError& error) {
      throw InputError(source_name(file), 0, error.what());
    }
    if (options.on_progress)
      options.on_progress(
          static_cast<double>(&file - files.data() + 1) / static_cast<double>(files.size()),
          checker.tally.cases);
  }
  report.tally = checker.tally;
  report.subject_seconds = subject.busy_seconds();
  report.seconds = stopwatch.seconds();
  return report;
}

}  // namespace c3::check
