#include <fmt/core.h>

#include <boost/property_tree/ptree.hpp>
#include <boost/property_tree/xml_parser.hpp>
#include <map>
#include <sstream>

#include "properties/report/report.hpp"

namespace c3::check {

std::string format_junit(const Report& report, const Presentation& presentation) {
  using boost::property_tree::ptree;
  ptree document;
  ptree& suite = document.add("testsuites.testsuite", "");
  std::map<std::string, std::size_t> totals{
      {"tests", 0}, {"failures", 0}, {"errors", 0}, {"skipped", 0}};
  // `outcome` is the element that says why the test did not pass, and `total` the count it adds to.
  const auto add_test = [&](std::string_view name, const std::string& outcome = "",
                            const std::string& total = "", std::string_view message = "",
                            std::string_view text = "") {
    ptree& test = suite.add("testcase", "");
    test.put("<xmlattr>.classname", "c3check");
    test.put("<xmlattr>.name", printable(name));
    ++totals["tests"];
    if (outcome.empty()) return;
    test.put(outcome, printable(text)).put("<xmlattr>.message", printable(message));
    ++totals[total];
  };

  Presentation plain = presentation;
  plain.colour = false;
  // Some viewers keep only one test of each name, so a law's further findings are numbered.
  std::map<std::string, std::size_t, std::less<>> broken;
  for (const Finding& finding : report.findings) {
    const Violation& violation = finding.failure.violation;
    const std::size_t number = ++broken[violation.law];
    add_test(number == 1 ? violation.law : fmt::format("{} ({})", violation.law, number), "failure",
             "failures", violation.detail, format_finding(finding, report.features, plain));
  }
  for (std::size_t law = 0; law < all_laws().size(); ++law) {
    if (!report.laws[law] || broken.contains(all_laws()[law].name)) continue;
    add_test(all_laws()[law].name, report.tally.exercised[law] == 0 ? "skipped" : "", "skipped",
             "no case exercised it");
  }
  for (const GrowthRow& row : report.growth) {
    if (const std::string name = fmt::format("scaling/{}", row.family); !broken.contains(name))
      add_test(name);
  }
  if (report.error || report.status() == RunStatus::inconclusive)
    add_test("run", "error", "errors", why_inconclusive(report), report.error_text());

  suite.put("<xmlattr>.name", printable(report.features.name));
  suite.put("<xmlattr>.time", fmt::format("{:.3f}", report.seconds));
  for (const auto& [name, total] : totals) suite.put("<xmlattr>." + name, total);
  std::ostringstream out;
  boost::property_tree::write_xml(
      out, document, boost::property_tree::xml_writer_make_settings<std::string>(' ', 2));
  return out.str();
}

}  // namespace c3::check
