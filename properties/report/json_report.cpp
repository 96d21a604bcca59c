#include <nlohmann/json.hpp>

#include "properties/cases/case_file.hpp"
#include "properties/report/report.hpp"
#include "properties/report/source_code.hpp"

namespace c3::check {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const Finding& finding, const Features& features, const Presentation& presentation) {
  const auto& [failing, answer, violation, source] = finding.failure;
  Json known_lines = Json::array();
  for (const Signature& pattern : finding.patterns) known_lines.push_back(known_line(pattern));
  return {{"property", violation.law},
          {"symptom", to_string(violation.symptom)},
          {"classes", class_count(failing)},
          {"file", finding.file.string()},
          {"why", violation.detail},
          {"expected", violation.expected},
          {"actual", violation.actual},
          {"likely_mistake", finding.mistake == nullptr ? Json() : Json(finding.mistake->name)},
          {"flaky", finding.flaky},
          {"minimal", finding.minimal},
          {"case", format_case(failing, features)},
          {"code", source_code(failing, features, violation)},
          {"stderr", answer.diagnostics},
          {"replay", replay_command(finding, presentation)},
          {"known_lines", known_lines}};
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
           {"passed", report.passed()},
           {"cases", report.tally.cases},
           {"unsupported", report.tally.unsupported},
           {"too_large", report.tally.too_slow + report.declined},
           {"stopped_early", report.stopped_early},
           {"seconds", report.seconds},
           {"subject_seconds", report.subject_seconds},
           {"findings", Json::array()},
           {"known", Json::array()},
           {"laws", Json::object()}};
  for (const Finding& finding : report.findings)
    out["findings"].push_back(to_json(finding, report.features, presentation));
  for (const auto& [entry, failures, smallest] : report.known) {
    out["known"].push_back({{"line", known_line(entry.pattern, entry.label)},
                            {"place", entry.place},
                            {"failures", failures},
                            {"classes", smallest}});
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
