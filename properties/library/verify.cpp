#include "c3/verify.hpp"

#include "properties/cases/labels.hpp"
#include "properties/generators/codec.hpp"
#include "properties/generators/conform.hpp"
#include "properties/report/report.hpp"
#include "properties/runner/run.hpp"
#include "properties/runner/search.hpp"
#include "properties/subjects/function.hpp"

namespace c3 {
namespace {

using namespace check;

Features features_of(const VerifyOptions& options) {
  Features features;
  features.name = "the function";
  features.same_names = options.same_names;
  features.any_names = options.any_names;
  features.bad_bases = options.bad_bases;
  features.forward = options.forward;
  features.classic = options.classic;
  features.never_rejects = options.never_rejects;
  return features;
}

AnswerFunction answering_with(const OrderFunction& function, const Features& features) {
  return [&function, features](const Case& question, Answer& answer) {
    const auto& asked = std::get<HierarchyCase>(question);
    Hierarchy hierarchy;
    to_hierarchy(asked, hierarchy, labels(asked, features));
    for (const ClassId id : asked.ask) {
      if (const std::optional<ClassList> order = function(hierarchy, id)) {
        answer.add(Status::ok, *order);
      } else {
        answer.verdicts.emplace_back();
      }
    }
  };
}

RunOptions run_options(const VerifyOptions& options) {
  RunOptions run;
  run.only = options.only;
  run.out = options.out;
  if (!options.known.empty())
    run.known = parse_known(read_file(options.known), source_name(options.known));
  run.timeout = options.timeout;
  return run;
}

}  // namespace

VerifyResult verify(const OrderFunction& function, const VerifyOptions& options) {
  const Features features = features_of(options);
  const auto connect = [&] {
    return (options.in_process ? connect_directly : connect_in_child)(
        features, answering_with(function, features));
  };
  const Report report =
      search(connect, {.seed = options.seed, .seconds = options.seconds, .cases = options.cases},
             run_options(options));
  if (report.error && report.findings.empty()) std::rethrow_exception(report.error);
  VerifyResult result{report.status() == RunStatus::passed, report.tally.cases, {}, {}};
  for (const Finding& finding : report.findings) {
    VerifyFinding& added = result.findings.emplace_back();
    added.property = finding.failure.violation.law;
    const auto& failing = std::get<HierarchyCase>(*finding.failure.failing);
    to_hierarchy(failing, added.hierarchy, labels(failing, report.features));
    result.report += format_finding(finding, report.features, {});
  }
  result.report += format_summary(report, {});
  return result;
}

int fuzz(const OrderFunction& function, const std::uint8_t* data, std::size_t size,
         const VerifyOptions& options) {
  const Features features = features_of(options);
  Case decoded;
  Oracle oracle;
  decode_hierarchy({data, size}, make_hierarchy(decoded));
  if (!conform(decoded, features, oracle)) return 0;
  // The fuzzer has to see the function's coverage, and deals with its crashes itself.
  const auto connect = [&] {
    return connect_directly(features, answering_with(function, features));
  };
  const Budget budget(real_clock(), {});
  Subject subject(connect(), budget);
  Checker checker(subject, select_laws(features, options.only));
  if (!options.only.empty() && select_laws(features, options.only).none())
    throw std::invalid_argument("no property matches the patterns in VerifyOptions::only");
  checker.check_all({&decoded, 1}, {.depth = Depth::in_turn});
  if (checker.sightings.empty()) return 0;

  RunOptions run = run_options(options);
  run.max_findings = 1;
  const Report report = Run::conduct(connect, run, std::nullopt, false, [&](Run& started) {
    started.checker().sightings = std::move(checker.sightings);
  });
  for (const Finding& finding : report.findings)
    std::fputs(format_finding(finding, report.features, {}).c_str(), stderr);
  if (!report.findings.empty()) std::abort();
  return 0;
}

}  // namespace c3
