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
  if (arguments.no_bundled_known) add({"--no-bundled-known"});
  if (!arguments.command.empty()) add({"--"});
  words.insert(words.end(), arguments.command.begin(), arguments.command.end());
  return words;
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
    if (is_built_in(arguments_)) return connect_to_engines;
    if (!arguments_.adapter) return [this] { return connect_to_adapter(arguments_.command); };
    if (!arguments_.command.empty())
      throw std::invalid_argument("give either --adapter or a command after --, not both");
    const BundledAdapter adapter = find_bundled_adapter(scripts_folder(), *arguments_.adapter);
    if (!arguments_.no_bundled_known && !adapter.known_file.empty())
      bundled_entries_ = read_known(adapter.known_file);
    return [adapter, this] {
      return connect_to_adapter(
          adapter.command(arguments_.interpreter),
          fmt::format("\nIs {} installed? To get it: {}", adapter.name, adapter.how_to_get));
    };
  }

  [[nodiscard]] RunOptions run_options() const {
    RunOptions options;
    // Several copies of an outside subject might trip over each other's files.
    options.jobs = arguments_.jobs.value_or(
        is_built_in(arguments_) ? std::max(1U, std::thread::hardware_concurrency()) : 1);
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
