#include "properties/runner/enumerate.hpp"

#include <atomic>
#include <mutex>

#include "c3/linearize/class_table.hpp"
#include "properties/generators/conform.hpp"
#include "properties/generators/random.hpp"
#include "properties/runner/triage.hpp"

namespace c3::check {
namespace {

class UnitCounter final : ShapeWalk {
 public:
  explicit UnitCounter(std::size_t classes) : ShapeWalk(classes) { run(); }
  std::uint64_t units = 0;

 private:
  bool claim(std::uint64_t /*unit*/) override {
    ++units;
    return false;
  }
  void on_shape() override {}
};

struct Shared {
  Shared(const EnumerateOptions& of, const RunOptions& with, const Features& features)
      : scope(of), options(with), report(open_report(features, with)), triage(report, with) {}

  const EnumerateOptions& scope;
  const RunOptions& options;
  Report report;
  Triage triage;
  Report::Enumeration counts;
  std::mutex mutex;
  std::uint64_t total_units = 0;
  /// Counts only the units of this shard.
  std::atomic<std::uint64_t> next_unit = 0;
  std::atomic<std::uint64_t> shapes_so_far = 0;
  std::atomic<bool> stop = false;
};

/// Every job makes the whole walk, and enters the units that it is first to take.
class Job final : ShapeWalk {
 public:
  Job(Shared& shared, Subject& subject, bool shows_progress)
      : ShapeWalk(shared.scope.classes),
        shared_(shared),
        checker_(subject, shared.report.laws),
        shows_progress_(shows_progress) {}

  void work() {
    wanted_unit_ = shared_.next_unit++;
    run();
    flush();
    const std::scoped_lock lock(shared_.mutex);
    shared_.report.tally.add(checker_.tally);
    shared_.counts.shapes += shapes_;
    shared_.counts.consistent += consistent_;
  }

 private:
  bool claim(std::uint64_t unit) override {
    // Each run of `shards` units is dealt out from a random start, so no period of the walk favours
    // one.
    const std::size_t shards = shared_.scope.shards;
    if (shared_.stop || (unit + Random::mix(unit / shards)) % shards != shared_.scope.shard)
      return false;
    if (own_units_ > wanted_unit_) wanted_unit_ = shared_.next_unit++;
    if (own_units_++ != wanted_unit_) return false;
    shared_.shapes_so_far += shapes_ - std::exchange(shapes_shown_, shapes_);
    if (shows_progress_)
      shared_.options.on_progress(
          static_cast<double>(unit) / static_cast<double>(shared_.total_units),
          shared_.shapes_so_far);
    return true;
  }

  void on_declare(ClassSpan bases) override {
    if (!shared_.scope.all_laws) engine_.add("", bases);
  }
  void on_retract() override {
    if (!shared_.scope.all_laws) engine_.pop_back();
  }

  void on_shape() override {
    const ClassId last = oracle().size() - 1;
    ++shapes_;
    consistent_ += oracle().accepts(last) ? 1 : 0;
    if (!shared_.scope.all_laws && engine_.status(last) == oracle().status(last) &&
        std::ranges::equal(engine_.order(last), oracle().order(last))) {
      ++checker_.tally.cases;
      ++checker_.tally.exercised[oracle_law_];
      return;
    }
    if (shared_.stop) return;
    if (filled_ == batch_.size()) batch_.emplace_back();
    copy_shape(batch_[filled_]);
    if (checker_.features().root) conform(batch_[filled_], checker_.features(), scratch_);
    if (++filled_ >= checker_.subject().batch_size()) flush();
  }

  void flush() {
    std::vector<Failure> failures;
    for (std::size_t done = 0; done < filled_ && !shared_.stop;) {
      done += checker_.check_some(std::span(batch_).subspan(done, filled_ - done), failures,
                                  Depth::all);
      for (Failure& failure : std::exchange(failures, {})) {
        const std::scoped_lock lock(shared_.mutex);
        shared_.triage.consider(failure, checker_);
        if (shared_.triage.has_enough()) shared_.stop = true;
      }
    }
    filled_ = 0;
  }

  Shared& shared_;
  Checker checker_;
  bool shows_progress_;
  std::size_t oracle_law_ = static_cast<std::size_t>(
      std::ranges::find(all_laws(), "order/least-admissible", &Law::name) - all_laws().begin());
  ClassTable engine_;
  Oracle scratch_;
  std::vector<Case> batch_;
  std::size_t filled_ = 0;
  std::uint64_t own_units_ = 0;
  std::uint64_t wanted_unit_ = 0;
  std::uint64_t shapes_ = 0;
  std::uint64_t shapes_shown_ = 0;
  std::uint64_t consistent_ = 0;
};

}  // namespace

Report enumerate(const SubjectFactory& make_subject, const EnumerateOptions& scope,
                 const RunOptions& options) {
  std::vector<std::unique_ptr<Subject>> subjects(options.jobs);
  std::ranges::generate(subjects, make_subject);
  const Stopwatch stopwatch;
  Shared shared(scope, options, subjects[0]->features());
  shared.counts = {.classes = scope.classes, .all_laws = scope.all_laws};
  if (options.on_progress) shared.total_units = UnitCounter(scope.classes).units;
  run_in_parallel(options.jobs, [&](std::size_t job) {
    try {
      Job(shared, *subjects[job], job == 0 && options.on_progress).work();
    } catch (...) {
      shared.stop = true;
      throw;
    }
  });
  for (const auto& subject : subjects)
    shared.report.subject_seconds += subject->busy_seconds() / static_cast<double>(subjects.size());
  shared.report.enumeration = shared.counts;
  shared.report.stopped_early = shared.stop;
  shared.report.seconds = stopwatch.seconds();
  return std::move(shared.report);
}

}  // namespace c3::check
