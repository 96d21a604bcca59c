#include "properties/runner/search.hpp"

#include <atomic>
#include <limits>

#include "properties/generators/families.hpp"
#include "properties/runner/probes.hpp"

namespace c3::check {
namespace {

/// Enough cases to meet every generator and every family once, before the probes take their time.
constexpr std::uint64_t kCasesBeforeProbes = 356;
constexpr std::uint64_t kFirstRound = 52;
constexpr std::uint64_t kLargestRound = std::uint64_t{1} << 15U;
/// A member of a family above this size is timed by itself.
constexpr std::size_t kTimedSize = 12;

using NumberedFailure = std::pair<std::uint64_t, Failure>;

struct Worker {
  Worker(std::unique_ptr<Subject> owned, LawSet laws, std::uint64_t seed, Sources sources)
      : subject(std::move(owned)),
        checker(*subject, laws),
        stream(subject->features(), seed, sources) {}

  std::unique_ptr<Subject> subject;
  Checker checker;
  CaseStream stream;
  std::vector<Case> cases;
  std::vector<std::pair<std::uint64_t, Origin>> origins;
  std::vector<NumberedFailure> failures;
  std::array<std::uint64_t, kShapeCounts.size()> shapes{};
  std::uint64_t declined = 0;
};

Sources needed_sources(Sources sources, LawSet laws) {
  LawSet about_scenarios;
  for (std::size_t law = 0; law < all_laws().size(); ++law)
    about_scenarios[law] = laws[law] && all_laws()[law].scope == Scope::scenario;
  if (laws.count() == 1) return sources;
  sources.scenarios = sources.scenarios && about_scenarios.any();
  sources.hierarchies = sources.hierarchies && (laws & ~about_scenarios).count() > 1;
  return sources;
}

class Search {
 public:
  Search(const SubjectFactory& make_subject, const SearchOptions& limits, const RunOptions& options,
         std::unique_ptr<Subject> first)
      : limits_(limits),
        options_(options),
        seconds_(limits.seconds.value_or(std::numeric_limits<double>::infinity())),
        probes_(select_probes(first->features(), options.only)),
        report_(open_report(first->features(), options, !probes_.empty())),
        triage_(report_, options),
        pacer_(0.3 * seconds_, first->can_time_out()),
        paced_(!first->features().own_engine) {
    report_.seed = limits.seed;
    const Sources sources = needed_sources(limits.sources, report_.laws);
    while (workers_.size() < options.jobs) {
      workers_.push_back(std::make_unique<Worker>(first ? std::move(first) : make_subject(),
                                                  report_.laws, limits.seed, sources));
      if (paced_)
        workers_.back()->stream.admit = [this](const Origin& origin) {
          return pacer_.admits(origin);
        };
    }
    stopwatch_ = {};
  }

  Report run() && {
    if (report_.laws.any()) run_rounds(kCasesBeforeProbes, seconds_ / 4);
    if (limits_.seconds || report_.laws.none()) run_probes();
    if (report_.laws.any()) run_rounds(std::numeric_limits<std::uint64_t>::max(), seconds_);
    for (const auto& worker : workers_) {
      report_.tally.add(worker->checker.tally);
      report_.declined += worker->declined;
      report_.subject_seconds +=
          worker->subject->busy_seconds() / static_cast<double>(workers_.size());
      for (std::size_t size = 0; size < kShapeCounts.size(); ++size)
        report_.shapes_covered[size] += worker->shapes[size];
    }
    report_.stopped_early = triage_.has_enough();
    report_.seconds = stopwatch_.seconds();
    return std::move(report_);
  }

 private:
  /// Shrinking has a bound of its own.
  [[nodiscard]] double elapsed() const {
    return stopwatch_.seconds() - triage_.seconds_outside_search();
  }

  [[nodiscard]] std::uint64_t cases_done() const {
    std::uint64_t done = 0;
    for (const auto& worker : workers_)
      done += worker->checker.tally.cases + worker->checker.tally.unsupported;
    return done;
  }

  void show_progress() const {
    if (!options_.on_progress) return;
    const double by_cases =
        limits_.cases ? static_cast<double>(cases_done()) / static_cast<double>(*limits_.cases) : 0;
    options_.on_progress(std::min(1.0, std::max(by_cases, elapsed() / seconds_)), cases_done());
  }

  void run_probes() {
    constexpr double kDefaultSeconds = 15;
    const double end =
        elapsed() + (limits_.seconds ? seconds_ * (paced_ ? 0.45 : 0.1) : kDefaultSeconds);
    for (std::size_t i = 0; i < probes_.size() && !triage_.has_enough() && elapsed() < end; ++i) {
      // A family that ends early leaves its time to the others.
      const double share =
          (end - elapsed()) / std::max(1.0, static_cast<double>(probes_.size() - i) / 2);
      report_.growth.push_back(
          probe_family(probes_[i], share, *workers_[0]->subject, triage_, pacer_));
      show_progress();
    }
  }

  void run_rounds(std::uint64_t until_index, double until_seconds) {
    while (next_index_ < until_index && !triage_.has_enough() &&
           (elapsed() < until_seconds || next_index_ == 0)) {
      std::uint64_t count =
          std::min(std::clamp(next_index_, kFirstRound, kLargestRound), until_index - next_index_);
      if (paced_)
        count = std::min<std::uint64_t>(
            count,
            std::max<std::size_t>(8, 4 * workers_[0]->subject->batch_size()) * workers_.size());
      if (limits_.cases) count = std::min(count, *limits_.cases - cases_done());
      if (count == 0) return;
      run_round(next_index_ + count, until_seconds);
      show_progress();
    }
  }

  void run_round(std::uint64_t end, double until_seconds) {
    const std::uint64_t start = next_index_;
    std::atomic<std::uint64_t> next = start;
    run_in_parallel(workers_.size(), [&](std::size_t job) {
      Worker& worker = *workers_[job];
      while (elapsed() < until_seconds || next == 0) {
        const std::uint64_t wanted = worker.subject->batch_size();
        const std::uint64_t first = next.fetch_add(wanted);
        if (first >= end) return;
        check_range(worker, first, std::min(first + wanted, end));
      }
    });
    next_index_ = std::min(next.load(), end);

    std::vector<NumberedFailure> failures;
    for (const auto& worker : workers_)
      std::ranges::move(std::exchange(worker->failures, {}), std::back_inserter(failures));
    std::ranges::stable_sort(failures, {}, &NumberedFailure::first);
    for (NumberedFailure& failure : failures) {
      if (!triage_.has_enough()) triage_.consider(failure.second, workers_[0]->checker);
    }
  }

  void check_range(Worker& worker, std::uint64_t first, std::uint64_t end) {
    if (worker.cases.size() < end - first) worker.cases.resize(end - first);
    worker.origins.clear();
    for (std::uint64_t index = first; index < end; ++index) {
      Case& made = worker.cases[worker.origins.size()];
      const Origin origin = worker.stream.make(index, made);
      if (origin.kind == Origin::Kind::declined) {
        ++worker.declined;
      } else if (paced_ && origin.kind == Origin::Kind::family && origin.size > kTimedSize) {
        if (elapsed() < seconds_) check_timed(worker, made, index, origin);
      } else {
        worker.origins.emplace_back(index, origin);
      }
    }
    std::vector<Failure> failures;
    // Crashes and hangs can make one batch last long.
    for (std::size_t done = 0;
         done < worker.origins.size() && (done == 0 || elapsed() < seconds_);) {
      const std::size_t checked = worker.checker.check_some(
          std::span(worker.cases).subspan(done, worker.origins.size() - done), failures,
          Depth::in_turn);
      for (std::size_t i = 0; i < checked; ++i) {
        const Origin& origin = worker.origins[done + i].second;
        if (origin.kind == Origin::Kind::shape &&
            worker.checker.answer(i).outcome != Outcome::unsupported)
          ++worker.shapes[origin.size];
      }
      for (Failure& failure : std::exchange(failures, {}))
        worker.failures.emplace_back(worker.origins[done + failure.source].first,
                                     std::move(failure));
      done += checked;
    }
  }

  void check_timed(Worker& worker, Case& made, std::uint64_t index, const Origin& origin) {
    const Stopwatch stopwatch;
    std::vector<Failure> failures;
    worker.checker.check_some({&made, 1}, failures, Depth::none);
    pacer_.record(origin, stopwatch.seconds());
    for (Failure& failure : failures) {
      // Whether time grows with the number of paths is for the probes to say.
      if (failure.violation.symptom != Symptom::hang || !families()[origin.family].many_paths)
        worker.failures.emplace_back(index, std::move(failure));
    }
  }

  const SearchOptions& limits_;
  const RunOptions& options_;
  double seconds_;
  std::vector<std::size_t> probes_;
  Report report_;
  Triage triage_;
  Pacer pacer_;
  bool paced_;
  std::vector<std::unique_ptr<Worker>> workers_;
  Stopwatch stopwatch_;
  std::uint64_t next_index_ = 0;
};

}  // namespace

Report search(const SubjectFactory& make_subject, const SearchOptions& limits,
              const RunOptions& options) {
  if (!limits.seconds && !limits.cases)
    throw std::invalid_argument("a search needs a limit on time or on cases");
  return Search(make_subject, limits, options, make_subject()).run();
}

}  // namespace c3::check
