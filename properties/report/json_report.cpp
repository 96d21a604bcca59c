#include <nlohmann/json.hpp>

#include "properties/cases/case_file.hpp"
#include "properties/report/report.hpp"
#include "properties/report/source_code.hpp"

namespace c3::check {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const Finding& finding, const Features& features, const Presentation& presentation) {
  const Case& failing = *finding.failure.failing;
  const Violation& violation = finding.failure.violation;
  Json files = Json::object();
  for (SourceFile& file : failure_files(finding.failure, features))
    files[file.name] = std::move(file.text);
  return {{"property", violation.law},
          {"symptom", to_string(violation.symptom)},
          {"classes", classes_shown(failing, features)},
          {"file", finding.file.string()},
          {"why", violation.detail},
          {"expected", violation.expected},
          {"actual", violation.actual},
          {"likely_mistake", finding.mistake == nullptr ? Json() : Json(finding.mistake->name)},
          {"flaky", finding.flaky},
          {"unconfirmed", finding.unconfirmed},
          {"minimal", finding.minimal},
          {"case", format_case(failing, features)},
          {"code", failure_code(finding.failure, features)},
          {"files", std::move(files)},
          {"stderr", finding.failure.answer->diagnostics},
          {"replay", replay_command(finding, presentation)},
          {"earlier_cases", finding.history ? finding.history->earlier_cases() : 0},
          {"known_lines", known_lines(finding)}};
}

Json to_json(const GrowthRow& row) {
  const auto size_or_null = [](std::size_t size) { return size == 0 ? Json() : Json(size); };
  return {{"family", row.family},
          {"size", row.size},
          {"seconds", row.seconds},
          {"exponent", row.exponent ? Json(*row.exponent) : Json()},
          {"exponential", row.exponential},
          {"fails_at", size_or_null(row.fails_at)},
          {"timed_out_at", size_or_null(row.timed_out_at)}};
}

}  // namespace

std::string format_json(const Report& report, const Presentation& presentation) {
  Json out{{"subject", report.features.name},
           {"status", to_string(report.status())},
           {"passed", report.status() == RunStatus::passed},
           {"missing", report.missing},
           {"error", report.error ? Json(report.error_text()) : Json()},
           {"cases", report.tally.cases},
           {"unsupported", report.tally.unsupported},
           {"too_large", report.tally.too_slow + report.too_large},
           {"left_out", report.left_out},
           {"undecided", report.tally.undecided},
           {"notes", report.features.support.notes},
           {"stopped_early", report.stopped_early},
           {"seconds", report.seconds},
           {"subject_seconds", report.subject_seconds},
           {"findings", Json::array()},
           {"known", Json::array()},
           {"laws", Json::object()}};
  for (const Finding& finding : report.findings)
    out["findings"].push_back(to_json(finding, report.features, presentation));
  for (const KnownResult& known : report.known) {
    const double share = static_cast<double>(known.cases) /
                         static_cast<double>(std::max<std::uint64_t>(report.tally.cases, 1));
    out["known"].push_back({{"line", known_line(known.entry)},
                            {"place", known.entry.place},
                            {"failures", known.failures},
                            {"share", std::min(share, 1.0)},
                            {"classes", known.smallest},
                            {"stale", known.is_stale()},
                            {"too_broad", is_too_broad(known.entry.pattern)}});
  }
  for (std::size_t law = 0; law < all_laws().size(); ++law) {
    if (report.laws[law])
      out["laws"][std::string(all_laws()[law].name)] = report.tally.exercised[law];
  }
  if (report.seed) {
    out["seed"] = *report.seed;
    out["scaling"] = Json::array();
    for (const GrowthRow& row : report.growth) out["scaling"].push_back(to_json(row));
    for (std::size_t size = 1; size < kShapeCounts.size(); ++size) {
      out["exhaustive"].push_back({{"classes", size},
                                   {"checked", report.shapes_covered[size]},
                                   {"of", kShapeCounts[size]}});
    }
  }
  if (const auto& shapes = report.enumeration) {
    out.update({{"classes", shapes->classes},
                {"shapes", shapes->shapes},
                {"consistent", shapes->consistent},
                {"all_laws", shapes->all_laws}});
  }
  for (const std::filesystem::path& file : report.failed_files)
    out["failed_files"].push_back(file.string());
  return out.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace c3::check
