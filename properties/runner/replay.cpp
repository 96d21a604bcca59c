#include "properties/runner/replay.hpp"

#include <fmt/core.h>

#include "c3/text/errors.hpp"
#include "c3/text/text.hpp"
#include "properties/cases/case_file.hpp"
#include "properties/cases/history_file.hpp"
#include "properties/generators/conform.hpp"
#include "properties/runner/growth.hpp"
#include "properties/runner/investigation.hpp"
#include "properties/runner/records.hpp"

namespace c3::check {
namespace {

namespace fs = std::filesystem;

/// The orders of a long chain are quadratic in its size, and our engines have a cheaper way to
/// check those of classes with one base.
void leave_single_bases_to_the_engines(HierarchyCase& saved) {
  if (saved.size() <= kLargestGenerated || saved.ask.empty()) return;
  const ClassId last = saved.ask.back();
  std::erase_if(saved.ask, [&](ClassId id) {
    return id != last && saved.bases(id).size() == 1 && !saved.classes[id].classic;
  });
}

class Replay {
 public:
  Replay(Run& run, std::vector<fs::path> files)
      : run_(run), checker_(run.checker()), files_(std::move(files)) {}

  void run() {
    run_.require_every_answer();
    for (std::size_t number = 0; number < files_.size(); ++number) {
      try {
        take(number);
      } catch (const LimitError& error) {
        throw InputError(source_name(files_[number]), 0, error.what());
      }
      if (run_.options.on_progress)
        run_.options.on_progress(
            static_cast<double>(number + 1) / static_cast<double>(files_.size()),
            checker_.tally.cases);
    }
    check_batch();
  }

 private:
  void take(std::size_t number) {
    const fs::path& file = files_[number];
    const Features& features = checker_.features();
    auto [saved, mismatch] = read_with_record(file);
    if (mismatch) {
      checker_.sightings.push_back(
          {{std::make_shared<Case>(saved), std::make_shared<Answer>(), std::move(*mismatch)},
           number});
      triage();
    }
    if (auto* const hierarchy = std::get_if<HierarchyCase>(&saved);
        hierarchy != nullptr && features.inspections)
      leave_single_bases_to_the_engines(*hierarchy);
    const std::string obstacle = obstacle_to(saved, features, oracle_);
    if (!obstacle.empty() || !conform(saved, features, oracle_)) {
      checker_.tally.add_unsupported(
          fmt::format("{} {}", file.string(),
                      obstacle.empty() ? "has no class to ask about" : obstacle),
          false);
      return;
    }
    if (file != "-" && fs::exists(history_beside(file))) return check_with_history(saved, number);
    // Such a member is saved when time is exponential, and only a measurement can show that again.
    const Family* const family = many_paths_family_of(saved, features);
    if (family != nullptr &&
        std::ranges::count(measured_families(features, run_.options.only), family) != 0) {
      if (measure_growth(*family, 0, run_, file)) note_failure(file);
      if (run_.report.growth.back().exponential) return;
    }
    hashes_[number] = content_hash(saved);
    if (is_large(saved)) check_batch();
    batch_.push_back(std::move(saved));
    numbers_.push_back(number);
    if (is_large(batch_.back()) || batch_.size() >= checker_.subject().cost().batch_size())
      check_batch();
  }

  void check_batch() {
    checker_.check_all(batch_, {.depth = Depth::all, .numbers = numbers_});
    batch_.clear();
    numbers_.clear();
    triage();
  }

  void check_with_history(const Case& saved, std::size_t number) {
    const fs::path file = history_beside(files_[number]);
    History history = parse_history(read_file(file), file.string(), saved);
    for (std::vector<Case>& request : history.requests) {
      for (Case& asked : request) {
        if (obstacle_to(asked, checker_.features(), oracle_).empty() &&
            conform(asked, checker_.features(), oracle_) &&
            request.size() <= checker_.features().max_batch)
          continue;
        return checker_.tally.add_unsupported(
            file.string() + " has a request that the subject cannot take", false);
      }
    }
    replay_history(history, checker_, Depth::all, number, std::nullopt);
    for (Sighting& seen : checker_.sightings) {
      seen.needs_history = seen.number == number;
      seen.number = number;
    }
    triage();
  }

  /// Takes each sighting to the triage with the file that it came from.
  void triage() {
    while (!checker_.sightings.empty()) {
      const std::uint64_t number = checker_.sightings.front().number;
      const auto of_file = std::ranges::stable_partition(
          checker_.sightings, [&](const Sighting& seen) { return seen.number != number; });
      std::vector<Sighting> sightings(of_file.begin(), of_file.end());
      checker_.sightings.erase(of_file.begin(), of_file.end());
      // A variant of the case, or a smaller version, is not what the file holds.
      const bool as_saved =
          files_[number] != "-" && std::ranges::all_of(sightings, [&](const Sighting& seen) {
            return !hashes_.contains(number) ||
                   content_hash(*seen.failure.failing) == hashes_[number];
          });
      if (run_.triage.consider(std::move(sightings), checker_.subject(),
                               as_saved ? files_[number] : fs::path()))
        note_failure(files_[number]);
    }
  }

  void note_failure(const fs::path& file) {
    std::vector<fs::path>& failed = run_.report.failed_files;
    if (failed.empty() || failed.back() != file) failed.push_back(file);
  }

  Run& run_;
  Checker& checker_;
  std::vector<fs::path> files_;
  Oracle oracle_;
  /// The cases that wait to fill a request, and the numbers of their files.
  std::vector<Case> batch_;
  std::vector<std::uint64_t> numbers_;
  /// By the number of a file: the hash of the case that was asked for it.
  std::map<std::uint64_t, std::uint64_t> hashes_;
};

}  // namespace

std::vector<fs::path> find_case_files(std::span<const fs::path> paths) {
  std::vector<fs::path> files;
  for (const fs::path& path : paths) {
    if (!fs::is_directory(path)) {
      files.push_back(path.extension() == ".mro" ? fs::path(path).replace_extension(".hier")
                                                 : path);
      continue;
    }
    const auto first = static_cast<std::ptrdiff_t>(files.size());
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
      if (!entry.is_directory() && is_case_extension(extension_of_file(entry.path())))
        files.push_back(entry.path());
    }
    if (files.begin() + first == files.end())
      throw InputError(path.string(), 0, "holds no .hier, .scenario or .program file");
    std::sort(files.begin() + first, files.end());
  }
  return files;
}

Report replay(const ConnectionFactory& connect, std::span<const fs::path> paths,
              const RunOptions& options) {
  RunOptions with_one_job = options;
  with_one_job.jobs = 1;
  return Run::conduct(connect, with_one_job, std::nullopt, false,
                      [&](Run& run) { Replay(run, find_case_files(paths)).run(); });
}

}  // namespace c3::check
