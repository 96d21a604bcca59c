#include "properties/runner/records.hpp"

#include "c3/linearize/mro_format.hpp"
#include "properties/cases/case_file.hpp"
#include "properties/oracle/execution.hpp"
#include "properties/oracle/oracle.hpp"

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
std::optional<Violation> compare_orders(const Document& document, const HierarchyCase& declared,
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

}  // namespace

RecordedCase read_with_record(const fs::path& file) {
  const bool is_scenario = extension_of_file(file) == "scenario";
  const fs::path record = fs::path(file).replace_extension(is_scenario ? ".trace" : ".mro");
  if (file == "-" || extension_of_file(file) == "program" || !fs::exists(record))
    return {read_case(file), std::nullopt};
  if (is_scenario) {
    const Case read = read_case(file);
    return {read, compare_trace(std::get<Scenario>(read), record)};
  }
  const Document document = read_document(file);
  const HierarchyCase read = to_case(document, file.string());
  return {read, compare_orders(document, read, record)};
}

}  // namespace c3::check
