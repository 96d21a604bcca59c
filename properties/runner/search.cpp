// A search goes in rounds. In each, the jobs take ranges of the case stream until a bound, and then
// the failures are triaged in the order of their cases.
#include "properties/runner/search.hpp"

#include <fmt/format.h>

#include <thread>

#include "properties/runner/growth.hpp"
#include "properties/runner/search_job.hpp"

namespace c3::check {
namespace {

/// A round has at least this many requests for each job, and grows with the run up to this size.
constexpr std::uint64_t kLeastRequests = 2;
constexpr std::uint64_t kLargestRound = std::uint64_t{1} << 15U;
constexpr std::uint64_t kQuietRounds = 16;
/// Every generator has had several turns after so many cases. A subject that has answered none of
/// one by then is not going to.
constexpr std::uint64_t kLongestOpening = 2000;
/// A search for N answers gives up after this many times N cases, and the opening.
constexpr std::uint64_t kMostTriesPerAnswer = 10;

Sources needed_sources(Sources sources, LawSet laws) {
  const LawSet deciding = laws & ~laws_of(Scope::reply);
  if (deciding.none()) return sources;
  sources.scenarios = sources.scenarios && (deciding & laws_of(Scope::scenario)).any();
  const LawSet of_programs = laws_of(Scope::each_step) | laws_of(Scope::whole_program);
  sources.programs = sources.programs && (deciding & of_programs).any();
  sources.hierarchies =
      sources.hierarchies && (deciding & ~laws_of(Scope::scenario) & ~of_programs).any();
  return sources;
}

class Search {
 public:
  Search(Run& run, const SearchOptions& limits)
      : run_(run),
        report_(run.report),
        budget_(run.budget),
        limits_(limits),
        stream_(report_.features, limits.seed, needed_sources(limits.sources, report_.laws)),
        pacer_(budget_, limits.cases.has_value()),
        unmeasured_(measured_families(report_.features, run.options.only)) {
    report_.seed = limits.seed;
    for (std::size_t job = 0; job < run.options.jobs; ++job)
      jobs_.emplace_back(run.checker(job), stream_, pacer_, report_);
  }

  void run() {
    const bool has_laws = report_.laws.any();
    const bool measures = budget_.is_timed() || !has_laws;
    // Growth is measured early, so that an exponential subject is not handed many paths.
    holds_large_cases_ = measures;
    if (has_laws) run_rounds([&] { return !lacks_opening() || budget_.opening_is_overdue(); });
    // For a tool, showing again what a known entry says would take much of the run.
    if (has_laws && report_.features.support.has_hierarchies_as_programs)
      std::erase_if(unmeasured_, [&](const Family* family) {
        return family->many_paths && is_known_to_explode(*family);
      });
    const bool measures_last =
        measures && has_laws && budget_.growth_must_wait(run_.checker().subject().cost().fixed());
    if (measures && !measures_last) measure_families();
    for (SearchJob& job : jobs_) job.avoids_many_paths = measures_last;
    holds_large_cases_ = false;
    if (has_laws) {
      run_rounds([&] { return budget_.search_is_over(); });
      run_rounds([&] { return !lacks_opening(); });
      run_.in_parallel([&](std::size_t job) { run_.checker(job).check_variants(); });
      run_.triage_sightings();
    }
    if (measures_last) measure_families();
    report_.stopped_early |= run_.triage.has_enough() && !has_all_answers();
    note_what_is_missing(measures);
  }

  void write_coverage() {
    const Coverage all = coverage();
    report_.left_out = all.left_out;
    report_.too_large = pacer_.left_out() + all.too_many_paths;
    for (std::size_t size = 1; size < kShapeCounts.size() && all.shape_cases[size] > 0; ++size) {
      const bool is_whole =
          !all.has_gap[size] && all.shape_cases[size] == stream_.shapes_of(size).size();
      report_.shapes_covered[size] =
          std::min<std::uint64_t>(all.shapes[size], kShapeCounts[size] - (is_whole ? 0 : 1));
    }
    for (const SearchJob& job : jobs_) job.triggers.write_to(report_.known);
  }

 private:
  [[nodiscard]] Coverage coverage() const {
    Coverage all;
    for (const SearchJob& job : jobs_) all.add(job.coverage);
    return all;
  }

  [[nodiscard]] std::uint64_t answers() const {
    std::uint64_t count = 0;
    for (std::size_t job = 0; job < jobs_.size(); ++job) count += run_.checker(job).tally.cases;
    return count;
  }

  /// The cases that have been taken from the stream and not yet asked.
  [[nodiscard]] std::uint64_t in_hand() const {
    std::uint64_t count = pacer_.waiting();
    for (const SearchJob& job : jobs_) count += job.unchecked();
    return count;
  }

  [[nodiscard]] bool has_all_answers() const {
    return limits_.cases && answers() >= *limits_.cases;
  }

  /// What a timed run must have answers to, and this one has not.
  [[nodiscard]] std::vector<std::string> unanswered() const {
    Coverage all = coverage();
    std::vector<std::string> names;
    for (const Generator* const generator : stream_.generators()) {
      bool is_lacking = all.answers[generator] == 0;
      for (std::size_t size = 1; size <= kOpeningClasses && generator == &kShapes; ++size)
        is_lacking = is_lacking || all.shape_cases[size] < stream_.shapes_of(size).size();
      if (is_lacking)
        names.push_back(fmt::format("{}{}", generator == &kShapes ? "all " : "", generator->name));
    }
    return names;
  }

  [[nodiscard]] bool lacks_opening() const {
    return (next_index_ < kLongestOpening || in_hand() > pacer_.waiting()) && !unanswered().empty();
  }

  /// How far the stream may be taken before there could be more answers than were asked for.
  [[nodiscard]] std::uint64_t end_of_stream() const {
    if (!limits_.cases) return ~std::uint64_t{0};
    const std::uint64_t wanted = *limits_.cases - std::min(*limits_.cases, answers() + in_hand());
    const bool gives_up = next_index_ / kMostTriesPerAnswer > answers() + kLongestOpening;
    return next_index_ + (gives_up ? 0 : std::min(wanted, kQuietRounds * kLargestRound));
  }

  void run_rounds(const std::function<bool()>& is_done) {
    while (!run_.triage.has_enough() && !budget_.overtime_is_over() && !is_done()) {
      const std::uint64_t end = end_of_stream();
      if (end == next_index_ && in_hand() == (holds_large_cases_ ? pacer_.waiting() : 0)) return;
      run_round(end);
      // A timeout among many paths calls for the measurement, even in a run that counts cases.
      for (const std::size_t slow : coverage().slow_families) {
        const auto found = std::ranges::find_if(unmeasured_, [&](const Family* family) {
          return family->many_paths && family->needs == families()[slow].needs;
        });
        if (found != unmeasured_.end()) measure(**found, 0);
      }
    }
  }

  void run_round(std::uint64_t end) {
    const std::uint64_t batch = run_.checker().subject().cost().batch_size();
    const bool is_opening = lacks_opening();
    const std::uint64_t length = is_opening ? batch * jobs_.size()
                                            : std::max(kLeastRequests * batch * jobs_.size(),
                                                       std::min(next_index_ / 2, kLargestRound));
    // At the end of a round some jobs wait for others, so one without failures goes on for longer.
    const std::uint64_t bound = std::min(next_index_ + length, end);
    const std::uint64_t quiet_bound =
        is_opening ? bound : std::min(next_index_ + (kQuietRounds * length), end);
    std::atomic<bool> has_failures = false;
    std::atomic<std::uint64_t> next = next_index_;
    std::atomic<bool> needs_attention = false;
    run_.in_parallel([&](std::size_t number) {
      SearchJob& job = jobs_[number];
      Checker& checker = run_.checker(number);
      // More jobs than cores would slow the large cases down, and so decide which are in time.
      const bool takes_large =
          !holds_large_cases_ && number < std::max(1U, std::thread::hardware_concurrency());
      const auto is_over = [&] {
        return is_opening ? budget_.overtime_is_over() : budget_.search_is_over();
      };
      while (!needs_attention && !run_.is_aborted() && !is_over()) {
        const std::size_t batch_size = checker.subject().cost().batch_size();
        const std::size_t seen_before = checker.sightings.size();
        if (job.unchecked() > 0) {
          job.check_taken();
        } else if (checker.variants_waiting() >= std::max<std::size_t>(batch_size, 2)) {
          checker.check_variants();
        } else if (const std::size_t slow = job.coverage.slow_families.size();
                   takes_large && job.check_paced()) {
          if (job.coverage.slow_families.size() != slow) needs_attention = true;
        } else if (std::uint64_t first = next; first >= (has_failures ? bound : quiet_bound)) {
          break;
        } else if (const std::uint64_t last = std::min(first + batch_size, end);
                   next.compare_exchange_strong(first, last)) {
          job.take(first, last);
        }
        // After a hang, or a tool's crash, the triage must say which cases to steer around.
        for (const Sighting& seen : std::span(checker.sightings).subspan(seen_before)) {
          const Symptom symptom = seen.failure.violation.symptom;
          if (symptom == Symptom::hang ||
              (symptom == Symptom::crash && report_.features.support.has_hierarchies_as_programs))
            needs_attention = true;
          has_failures = true;
        }
        if (number == 0) show_progress(next);
      }
    });
    next_index_ = next;
    // The variants of earlier cases come first, whichever job holds them.
    if (has_failures && !needs_attention && !run_.checker().subject().cost().has_costly_requests())
      run_.in_parallel([&](std::size_t job) { run_.checker(job).check_variants(); });
    if (needs_attention || !is_triage_postponed()) {
      run_.triage_sightings();
      last_triage_ = budget_.elapsed();
    }
  }

  [[nodiscard]] bool is_triage_postponed() const {
    return report_.features.support.has_hierarchies_as_programs &&
           budget_.elapsed() <
               last_triage_ + Budget::wait_for_triage(run_.checker().subject().cost().fixed());
  }

  void measure(const Family& family, double seconds) {
    std::erase(unmeasured_, &family);
    measure_growth(family, seconds, run_);
    show_progress(next_index_);
  }

  [[nodiscard]] bool is_known_to_explode(const Family& family) {
    constexpr std::size_t kAnySize = 30;
    Random random(0);
    Oracle oracle;
    Case member;
    build_family(family, kAnySize, report_.features, random, make_hierarchy(member), oracle);
    return jobs_.front().triggers.would_explode(member);
  }

  void measure_families() {
    const double end = budget_.elapsed() + budget_.growth_share();
    while (!unmeasured_.empty() && !run_.triage.has_enough() && !budget_.overtime_is_over()) {
      const double left = end - budget_.elapsed();
      // Only the families with many paths decide anything; the others give figures.
      if (left <= 0 && !unmeasured_.front()->many_paths) return;
      // A family that ends early leaves its time to the others.
      measure(*unmeasured_.front(),
              left / std::max(1.0, static_cast<double>(unmeasured_.size()) / 2));
    }
  }

  void note_what_is_missing(bool measures) {
    if (has_all_answers()) return;
    if (!budget_.is_timed() && report_.laws.any()) {
      report_.missing.push_back(
          fmt::format("the subject answered only {} of the {} cases wanted, and declined the rest",
                      answers(), *limits_.cases));
      return;
    }
    std::vector<std::string> names = report_.laws.any() ? unanswered() : std::vector<std::string>();
    const bool were_declined = !names.empty() && !lacks_opening();
    for (const Family* const family : unmeasured_) {
      if (measures && family->many_paths && !were_declined)
        names.push_back(fmt::format("growing {}", family->name));
    }
    if (names.empty()) return;
    report_.missing.push_back(
        fmt::format("there were no answers to {}; {}", fmt::join(names, ", nor to "),
                    were_declined ? "the subject declined them as unsupported, so extend it or "
                                    "drop the feature from its greeting"
                                  : "raise --time"));
  }

  void show_progress(std::uint64_t taken) const {
    if (!run_.options.on_progress) return;
    const double by_cases =
        limits_.cases ? static_cast<double>(taken) / static_cast<double>(*limits_.cases) : 0;
    run_.options.on_progress(std::min(1.0, std::max(by_cases, budget_.progress())), taken);
  }

  Run& run_;
  Report& report_;
  const Budget& budget_;
  const SearchOptions& limits_;
  CaseStream stream_;
  Pacer pacer_;
  std::vector<const Family*> unmeasured_;
  std::deque<SearchJob> jobs_;
  std::uint64_t next_index_ = 0;
  double last_triage_ = 0;
  bool holds_large_cases_ = false;
};

}  // namespace

Report search(const ConnectionFactory& connect, const SearchOptions& limits,
              const RunOptions& options) {
  if (!limits.seconds && !limits.cases)
    throw std::invalid_argument("a search needs a limit on time or on cases");
  if (limits.cases == 0U || limits.seconds == 0.0)
    throw std::invalid_argument("a search of no cases, or for no time, would check nothing");
  return Run::conduct(connect, options, limits.seconds, true, [&](Run& run) {
    Search search(run, limits);
    try {
      search.run();
    } catch (...) {
      search.write_coverage();
      throw;
    }
    search.write_coverage();
  });
}

}  // namespace c3::check
