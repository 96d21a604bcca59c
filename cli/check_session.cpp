#include "cli/check_session.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "c3/text/text.hpp"
#include "cli/console.hpp"
#include "properties/budget/interruption.hpp"
#include "properties/cases/case_file.hpp"
#include "properties/subjects/commands/adapter.hpp"
#include "properties/subjects/commands/bundled.hpp"
#include "properties/subjects/commands/tools.hpp"
#include "properties/subjects/engines.hpp"

namespace c3::cli {
namespace {

using namespace check;

std::vector<KnownEntry> read_known(const std::filesystem::path& file) {
  return parse_known(read_file(file), source_name(file));
}

/// The options and the command that a replay needs to see a finding as this run did.
std::vector<std::string> replay_words(const CheckArguments& arguments) {
  std::vector<std::string> words;
  const auto add = [&](std::initializer_list<std::string> more) {
    words.insert(words.end(), more);
  };
  if (arguments.timeout) add({"--timeout", fmt::format("{}", *arguments.timeout)});
  if (arguments.adapter) add({"--adapter", *arguments.adapter});
  if (!arguments.interpreter.empty()) add({"--interpreter", arguments.interpreter});
  if (arguments.is_checker || arguments.is_runtime)
    add({arguments.is_checker ? "--checker" : "--runtime"});
  if (!arguments.python.empty()) add({"--python", arguments.python});
  if (arguments.no_bundled_known) add({"--no-bundled-known"});
  if (!arguments.command.empty()) add({"--"});
  words.insert(words.end(), arguments.command.begin(), arguments.command.end());
  return words;
}

/// A real checker has many more separate faults than an implementation of C3 alone.
constexpr std::size_t kMostFindingsOfTool = 50;

std::optional<types::Version> parse_version(const std::string& text) {
  if (text.empty()) return std::nullopt;
  for (int minor = 0; minor < 100; ++minor) {
    for (const types::Version version : {types::Version{2, minor}, types::Version{3, minor}}) {
      const bool is_possible = types::is_known(version) || version > types::kNewestVersion;
      if (is_possible && text == fmt::format("{}.{}", version.major, version.minor)) return version;
    }
  }
  throw std::invalid_argument("--python takes 2.7, or 3.6 or later, not " + mention(text));
}

class Session {
 public:
  explicit Session(const CheckArguments& arguments)
      : arguments_(arguments),
        presentation_{{arguments.invocation[0]}, replay_words(arguments), wants_colour()} {}

  Report run(const Check& work) try {
    const ConnectionFactory connect = choose_subject();
    for (const std::filesystem::path& file : arguments_.known)
      std::ranges::move(read_known(file), std::back_inserter(own_entries_));
    const RunOptions options = run_options();
    catch_ending_signals();
    if (is_built_in(arguments_)) catch_crash_signals();
    return work(connect, options);
  } catch (const std::exception&) {
    Report report;
    report.error = std::current_exception();
    return report;
  }

  /// Each output is tried even if another cannot be written. Returns whether all were.
  [[nodiscard]] bool write(const Report& report) const {
    bool all_written = true;
    const auto attempt = [&](bool is_wanted, const std::function<void()>& output) {
      try {
        if (is_wanted) output();
      } catch (const std::runtime_error& error) {
        complain(error.what());
        all_written = false;
      }
    };
    attempt(!arguments_.junit.empty(),
            [&] { write_atomically(arguments_.junit, format_junit(report, presentation_)); });
    // A run that shows nothing must not replace a file that the user has.
    attempt(!arguments_.write_known.empty() && report.status() != RunStatus::inconclusive, [&] {
      write_atomically(arguments_.write_known, format_known_file(report, own_entries_));
    });
    const bool has_begun = !report.error || report.tally.cases > 0 || !report.findings.empty();
    attempt(arguments_.json || has_begun, [&] {
      print(arguments_.json ? format_json(report, presentation_)
                            : format_summary(report, presentation_));
      flush();
    });
    if (report.error) {
      complain(report.error_text());
    } else if (report.status() == RunStatus::inconclusive &&
               (arguments_.json || ::isatty(STDOUT_FILENO) == 0)) {
      complain("inconclusive: " + why_inconclusive(report));
    }
    return all_written;
  }

 private:
  static void complain(const std::string& text) {
    erase_progress_bar();
    std::fputs(fmt::format("c3check: {}\n", printable(text)).c_str(), stderr);
  }

  ConnectionFactory choose_subject() {
    ToolOptions tool{arguments_.command, parse_version(arguments_.python)};
    if (arguments_.is_checker || arguments_.is_runtime) {
      kind_ = arguments_.is_checker ? SubjectKind::checker : SubjectKind::runtime;
      if (tool.command.empty())
        throw std::invalid_argument(
            fmt::format("expected a command at the end, as in {}",
                        arguments_.is_checker ? "--checker -- mypy" : "--runtime -- python3"));
    }
    if (arguments_.adapter) {
      if (!arguments_.command.empty())
        throw std::invalid_argument("give either --adapter or a command after --, not both");
      const BundledAdapter adapter = find_bundled_adapter(scripts_folder(), *arguments_.adapter);
      if (!arguments_.no_bundled_known && !adapter.known_file.empty())
        bundled_entries_ = read_known(adapter.known_file);
      kind_ = adapter.kind;
      tool.command = adapter.command(arguments_.interpreter);
      tool.advice =
          fmt::format("\nIs {} installed? To get it: {}", adapter.name, adapter.how_to_get);
    }
    if (kind_ == SubjectKind::checker) return connect_to_checker(tool);
    if (kind_ == SubjectKind::runtime) return connect_to_runtime(tool);
    if (tool.python)
      throw std::invalid_argument(
          "--python is for a checker or a runtime; an adapter names its own version");
    if (is_built_in(arguments_)) return connect_to_engines;
    return [tool] { return connect_to_adapter(tool.command, tool.advice); };
  }

  [[nodiscard]] RunOptions run_options() const {
    RunOptions options;
    // Several copies of an outside subject might trip over each other's files. But each run of a
    // checker has a folder of its own, and with two of them one runs while the other is prepared.
    const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
    options.jobs = arguments_.jobs.value_or(
        is_built_in(arguments_) ? cores : std::min(cores, kind_ == SubjectKind::checker ? 2U : 1U));
    if (kind_ != SubjectKind::adapter) options.max_findings = kMostFindingsOfTool;
    options.max_findings = arguments_.max_findings.value_or(
        arguments_.write_known.empty() ? options.max_findings : ~std::size_t{0});
    options.timeout = arguments_.timeout.value_or(options.timeout);
    options.only = arguments_.only;
    options.known = own_entries_;
    options.known.insert(options.known.end(), bundled_entries_.begin(), bundled_entries_.end());
    options.out = arguments_.out;
    options.on_progress = progress_bar();
    options.on_warning = [](const std::string& text) { complain("warning: " + text); };
    options.on_finding = [this](const Finding& finding, const Features& features) {
      erase_progress_bar();
      if (!finding.save_error.empty()) complain(finding.save_error);
      if (!arguments_.json) print(format_finding(finding, features, presentation_));
      flush();
    };
    return options;
  }

  const CheckArguments& arguments_;
  Presentation presentation_;
  SubjectKind kind_ = SubjectKind::adapter;
  std::vector<KnownEntry> own_entries_;
  std::vector<KnownEntry> bundled_entries_;
};

}  // namespace

bool is_built_in(const CheckArguments& arguments) {
  return !arguments.adapter && arguments.command.empty();
}

int run_session(const CheckArguments& arguments, const Check& work) {
  Session session(arguments);
  Report report = session.run(work);
  // It came after the engines had been asked their last case.
  if (const int signal = take_crash_signal(); signal != 0)
    report.error = std::make_exception_ptr(Interrupted(signal));
  erase_progress_bar();
  const bool all_written = session.write(report);
  if (const int signal = caught_signal(); signal != 0) {
    release_signals();
    std::raise(signal);
  }
  if (report.status() == RunStatus::failed) return kFinding;
  return report.status() == RunStatus::passed && all_written ? 0 : kTrouble;
}

}  // namespace c3::cli
