#include "properties/runner/run.hpp"

#include <fmt/format.h>

#include <future>

#include "c3/hierarchy/names.hpp"
#include "properties/budget/interruption.hpp"
#include "properties/runner/growth.hpp"

namespace c3::check {
namespace {

/// Throws std::invalid_argument for a pattern that matches no law of any subject.
void require_known_names(std::span<const std::string> globs) {
  const std::vector<std::string> names = property_names();
  for (const std::string& glob : globs) {
    if (std::ranges::any_of(names,
                            [&](const std::string& name) { return matches({&glob, 1}, name); }))
      continue;
    throw std::invalid_argument(
        fmt::format("no property matches {} ('c3check laws' lists them){}", mention(glob),
                    did_you_mean(glob, std::vector<std::string_view>(names.begin(), names.end()))));
  }
}

std::vector<std::string> warnings_about(const Features& features) {
  std::vector<std::string_view> names;
  for (const ProtocolFeature& feature : protocol_features()) names.push_back(feature.name);
  std::vector<std::string> warnings;
  warnings.reserve(features.unknown.size());
  for (const std::string& word : features.unknown) {
    warnings.push_back(
        fmt::format("the subject's greeting lists the unknown feature {}, which is ignored{}",
                    mention(word), did_you_mean(word, names)));
  }
  return warnings;
}

}  // namespace

std::string Report::error_text() const try {
  if (error) std::rethrow_exception(error);
  return "";
} catch (const std::bad_alloc&) {
  return "out of memory";
} catch (const std::exception& thrown) {
  return thrown.what();
}

Run::Run(const RunOptions& with, std::optional<double> search_seconds)
    : options(with),
      budget(*with.clock, {search_seconds, with.timeout}),
      triage(report, with, budget) {}

Report Run::conduct(const ConnectionFactory& connect, const RunOptions& options,
                    std::optional<double> search_seconds, bool measures_growth,
                    const std::function<void(Run&)>& work) {
  Run run(options, search_seconds);
  run.attempt([&] {
    run.open(connect, measures_growth);
    work(run);
  });
  run.attempt([&] { run.triage_sightings(); });
  run.attempt(throw_if_interrupted);
  run.close();
  return std::move(run.report);
}

void Run::attempt(const std::function<void()>& step) {
  try {
    step();
  } catch (const OutOfTime& late) {
    report.missing.push_back(fmt::format("{}; raise --time", late.what()));
  } catch (const std::exception&) {
    if (!report.error) report.error = std::current_exception();
    triage.stop_asking();
  }
}

void Run::open(const ConnectionFactory& connect, bool measures_growth) {
  require_known_names(options.only);
  report.features = subjects_.emplace_back(connect(), budget).features();
  if (report.features.support.has_hierarchies_as_programs)
    budget.suit_to_tool(report.features.support.control_seconds);
  choose_laws(measures_growth);
  for (const KnownEntry& entry : options.known) {
    if (report.features.name.starts_with(entry.subject)) report.known.push_back({entry});
  }
  while (subjects_.size() < options.jobs) subjects_.emplace_back(connect(), budget);
  for (Subject& subject : subjects_) checkers_.emplace_back(subject, report.laws);
  budget.start();
}

void Run::choose_laws(bool measures_growth) {
  const Features& features = report.features;
  std::vector<std::string> warnings = warnings_about(features);
  const auto is_idle = [&](std::span<const std::string> globs) {
    return select_laws(features, globs).none() &&
           (!measures_growth || measured_families(features, globs).empty());
  };
  const auto complaint = [&](std::span<const std::string> globs) {
    return fmt::format("no property that applies to {} matches '{}'", features.name,
                       fmt::join(globs, "' or '"));
  };
  if (is_idle(options.only)) throw std::invalid_argument(complaint(options.only));
  for (const std::string& glob : options.only) {
    if (is_idle({&glob, 1})) warnings.push_back(complaint({&glob, 1}));
  }
  if (options.on_warning) std::ranges::for_each(warnings, options.on_warning);
  report.laws = select_laws(features, options.only);
}

void Run::triage_sightings() {
  std::vector<Sighting> sightings;
  for (Checker& checker : checkers_)
    std::ranges::move(std::exchange(checker.sightings, {}), std::back_inserter(sightings));
  // In the order of their cases, so that the findings do not depend on which job saw what.
  std::ranges::stable_sort(sightings, {}, &Sighting::number);
  if (!sightings.empty()) triage.consider(std::move(sightings), subjects_.front());
}

void Run::in_parallel(const std::function<void(std::size_t job)>& work) {
  const auto guarded = [&](std::size_t job) {
    try {
      work(job);
    } catch (...) {
      aborted_ = true;
      throw;
    }
  };
  std::vector<std::future<void>> others;
  for (std::size_t job = 1; job < checkers_.size(); ++job)
    others.push_back(std::async(std::launch::async, guarded, job));
  guarded(0);
  for (std::future<void>& other : others) other.get();
}

void Run::close() {
  Tally& tally = report.tally;
  for (const Checker& checker : checkers_) tally.add(checker.tally);
  for (const Subject& subject : subjects_)
    report.subject_seconds += subject.busy_seconds() / static_cast<double>(subjects_.size());
  report.seconds = budget.elapsed();
  if (report.error) return;

  std::vector<std::string> missing;
  const std::string reason = mention(tally.first_unsupported);
  if (tally.ordinary_unsupported > 0) {
    missing.push_back(fmt::format(
        "the subject declined {} ordinary cases as unsupported ({}); it must answer every small "
        "hierarchy with plain names",
        tally.ordinary_unsupported, reason));
  } else if (needs_every_answer_ && tally.unsupported > 0) {
    missing.push_back(
        fmt::format("{} of the cases are unsupported; leave them out, or extend the subject",
                    tally.unsupported));
  }
  if (needs_every_answer_ && tally.too_slow > 0)
    missing.push_back(
        fmt::format("{} large cases were not answered in time; raise --timeout", tally.too_slow));
  if (tally.cases == 0 && !missing.empty()) missing[0].insert(0, "nothing was checked: ");
  report.missing.insert(report.missing.begin(), missing.begin(), missing.end());

  const LawSet deciding = report.laws & ~laws_of(Scope::reply);
  bool has_decided = deciding.none() ? tally.cases > 0 : false;
  for (std::size_t law = 0; law < all_laws().size(); ++law)
    has_decided = has_decided || (deciding[law] && tally.exercised[law] > 0);
  const bool has_excused = std::ranges::any_of(report.known, &KnownResult::failures);
  const bool has_measured = std::ranges::any_of(report.growth, &GrowthRow::size);
  if (!has_decided && !has_excused && !has_measured && report.missing.empty())
    report.missing.emplace_back(
        "nothing was checked: no case exercised a chosen law; give more cases, or widen --only");
}

}  // namespace c3::check
