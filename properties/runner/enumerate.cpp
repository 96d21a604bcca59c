#include "properties/runner/enumerate.hpp"

#include <mutex>

#include "properties/runner/run.hpp"
#include "properties/runner/table_walk.hpp"
#include "properties/runner/triggers.hpp"

namespace c3::check {
namespace {

class Enumeration {
 public:
  Enumeration(Run& run, const EnumerateOptions& scope)
      : run_(run),
        scope_(scope),
        units_(run.options.on_progress ? count_units(scope.classes) : 0) {}

  void run() {
    run_.require_every_answer();
    run_.report.enumeration = {.classes = scope_.classes, .all_laws = scope_.all_laws};
    std::exception_ptr error;
    try {
      run_.in_parallel([&](std::size_t job) {
        try {
          scope_.all_laws ? SubjectWalk(*this, job).work() : walk_quickly(job);
        } catch (...) {
          state_->stop = true;
          throw;
        }
      });
    } catch (...) {
      error = std::current_exception();
    }
    write_counts();
    if (error) std::rethrow_exception(error);
  }

 private:
  /// Puts each shape to the subject, under every law.
  class SubjectWalk final : public ShardWalk {
   public:
    SubjectWalk(Enumeration& whole, std::size_t job)
        : ShardWalk(whole.scope_, *whole.state_),
          whole_(whole),
          job_(job),
          checker_(whole.run_.checker(job)),
          triggers_(whole.run_.report) {}

    void work() {
      walk();
      flush();
    }

   private:
    void on_shape() override {
      const Features& features = checker_.features();
      if ((!count_shape() && features.never_rejects) || whole_.state_->stop) return;
      for (std::size_t mix = 0, mixes = 1; mix < mixes; ++mix) {
        if (filled_ == batch_.size()) batch_.emplace_back();
        HierarchyCase& shape = make_hierarchy(batch_[filled_]);
        copy_shape(shape);
        if (features.root) mixes = count_root_mixes(shape);
        if (features.root) add_root(shape, mix);
        if (++filled_ >= checker_.subject().cost().batch_size()) flush();
      }
    }

    void flush() {
      for (std::span<Case> rest = std::span(batch_).first(std::exchange(filled_, 0));
           !rest.empty() && !whole_.state_->stop;) {
        {
          const std::scoped_lock lock(whole_.mutex_);
          const auto hanging = std::ranges::partition(
              rest, [&](const Case& shape) { return !triggers_.would_hang(shape); });
          whole_.run_.report.left_out += hanging.size();
          rest = rest.first(rest.size() - hanging.size());
        }
        if (rest.empty()) break;
        rest = rest.subspan(checker_.check_some(rest, {.depth = Depth::all}));
        whole_.triage(checker_);
        checker_.check_variants();
        whole_.triage(checker_);
      }
      if (job_ == 0) whole_.show_progress();
    }

    Enumeration& whole_;
    std::size_t job_;
    Checker& checker_;
    Triggers triggers_;
    std::vector<Case> batch_;
    std::size_t filled_ = 0;
  };

  void walk_quickly(std::size_t job) {
    Checker& checker = run_.checker(job);
    const auto on_failure = [&](Case& shape, const Answer& answer) {
      // The subject has the table too, and its failure can be shrunk. But the table of the walk has
      // a past, so the subject may be right where it was wrong, and that is no less a failure.
      checker.check_all({&shape, 1}, {.depth = Depth::all});
      if (checker.sightings.empty()) checker.check_answer(shape, answer);
      triage(checker);
    };
    walk_with_table(scope_, *state_, run_.budget, on_failure, [&] {
      if (job == 0) show_progress();
    });
  }

  void triage(Checker& checker) {
    if (checker.sightings.empty()) return;
    const std::scoped_lock lock(mutex_);
    run_.triage.consider(std::exchange(checker.sightings, {}), checker.subject());
    if (run_.triage.has_enough()) state_->stop = true;
  }

  void show_progress() const {
    if (run_.options.on_progress)
      run_.options.on_progress(static_cast<double>(state_->reached) /
                                   static_cast<double>(std::max<std::uint64_t>(units_, 1)),
                               state_->shapes);
  }

  void write_counts() {
    Report& report = run_.report;
    report.enumeration->shapes = state_->shapes;
    report.enumeration->consistent = state_->consistent;
    report.stopped_early = state_->stop && !report.findings.empty();
    if (state_->stop) report.missing.emplace_back("the walk ended before its last shape");
    if (scope_.all_laws) return;
    report.tally.cases = state_->shapes;
    report.tally.exercised[find_law("order/least-admissible").value()] = state_->shapes;
  }

  Run& run_;
  const EnumerateOptions& scope_;
  std::uint64_t units_;
  decltype(make_shared_with_children<ShardState>()) state_ =
      make_shared_with_children<ShardState>();
  /// Guards the report and the triage.
  std::mutex mutex_;
};

}  // namespace

Report enumerate(const ConnectionFactory& connect, const EnumerateOptions& scope,
                 const RunOptions& options) {
  return Run::conduct(connect, options, std::nullopt, false,
                      [&](Run& run) { Enumeration(run, scope).run(); });
}

}  // namespace c3::check
