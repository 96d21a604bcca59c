#include "c3/verify.hpp"

#include "properties/cases/labels.hpp"
#include "properties/generators/codec.hpp"
#include "properties/generators/conform.hpp"
#include "properties/report/report.hpp"
#include "properties/runner/search.hpp"
#include "properties/runner/triage.hpp"

namespace c3 {
namespace {

using namespace check;

std::unique_ptr<Subject> make_subject(const OrderFunction& function, const VerifyOptions& options) {
  Features features;
  features.name = "the function";
  features.same_names = options.same_names;
  features.any_names = options.any_names;
  features.bad_bases = options.bad_bases;
  features.forward = options.forward;
  features.classic = options.classic;
  return make_function_subject(features, [&function, features](const Case& asked, Answer& answer) {
    Hierarchy hierarchy;
    to_hierarchy(asked, hierarchy, labels(asked, features));
    for (const ClassId id : asked.ask) {
      if (const std::optional<ClassList> order = function(hierarchy, id)) {
        answer.add(Status::ok, *order);
      } else {
        answer.verdicts.emplace_back();
      }
    }
  });
}

RunOptions run_options(const VerifyOptions& options) {
  RunOptions run;
  run.only = options.only;
  run.out = options.out;
  if (!options.known.empty()) run.known = read_known(options.known);
  return run;
}

}  // namespace

VerifyResult verify(const OrderFunction& function, const VerifyOptions& options) {
  const Report report =
      search([&] { return make_subject(function, options); },
             {.seed = options.seed, .seconds = options.seconds, .cases = options.cases},
             run_options(options));
  VerifyResult result{report.passed(), report.tally.cases, {}, {}};
  for (const Finding& finding : report.findings) {
    VerifyFinding& added = result.findings.emplace_back();
    added.property = finding.failure.violation.law;
    to_hierarchy(finding.failure.failing, added.hierarchy,
                 labels(finding.failure.failing, report.features));
    result.report += format_finding(finding, report.features, {});
  }
  result.report += format_summary(report, {});
  return result;
}

int fuzz(const OrderFunction& function, const std::uint8_t* data, std::size_t size,
         const VerifyOptions& options) {
  const std::unique_ptr<Subject> subject = make_subject(function, options);
  Case decoded;
  Oracle oracle;
  decode_hierarchy({data, size}, decoded);
  if (!conform(decoded, subject->features(), oracle)) return 0;
  Checker checker(*subject, select_laws(subject->features(), options.only));
  std::vector<Failure> failures;
  checker.check_some({&decoded, 1}, failures, Depth::in_turn);
  if (failures.empty()) return 0;

  const RunOptions run = run_options(options);
  Report report = open_report(subject->features(), run);
  Triage triage(report, run);
  for (Failure& failure : failures) triage.consider(failure, checker);
  for (const Finding& finding : report.findings)
    std::fputs(format_finding(finding, report.features, {}).c_str(), stderr);
  if (!report.findings.empty()) std::abort();
  return 0;
}

}  // namespace c3
