// verify, replay and enumerate: the commands that put cases to a subject.
#include <fmt/core.h>
#include <unistd.h>

#include <charconv>
#include <csignal>
#include <iostream>
#include <random>
#include <thread>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "properties/cases/case_file.hpp"
#include "properties/report/report.hpp"
#include "properties/runner/enumerate.hpp"
#include "properties/runner/replay.hpp"
#include "properties/runner/search.hpp"
#include "properties/subjects/commands/bundled.hpp"
#include "properties/subjects/commands/process_subject.hpp"
#include "properties/subjects/protocol.hpp"

namespace c3::cli {
namespace {

using namespace check;

std::vector<char*> restart_arguments;

extern "C" void restart_with_engines_in_a_child(int signal) {
  constexpr std::string_view kNotice =
      "\nc3check: the engines crashed; starting again with them in a child process, to find the "
      "case\n";
  std::ignore = ::write(STDERR_FILENO, kNotice.data(), kNotice.size());
  ::execv(restart_arguments[0], restart_arguments.data());
  ::_exit(128 + signal);
}

/// Our engines run in this process for speed, so a memory fault in them would take the report with
/// it.
void survive_engine_crashes(std::vector<std::string> invocation) {
  static std::vector<std::string> words;
  words = std::move(invocation);
  words[0] = own_executable();
  words.insert(words.end(), {"--", words[0], "serve"});
  for (std::string& word : words) restart_arguments.push_back(word.data());
  restart_arguments.push_back(nullptr);
  struct sigaction action{};
  action.sa_handler = restart_with_engines_in_a_child;
  action.sa_flags = SA_NODEFER;
  for (const int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL})
    ::sigaction(signal, &action, nullptr);
}

/// A subject and how to run and report on it.
class Setup {
 public:
  explicit Setup(const CheckArguments& arguments)
      : arguments_(arguments), command_(arguments.command) {
    if (!arguments.adapter.empty() && !command_.empty())
      throw std::invalid_argument("give either --adapter or a command after --, not both");
    presentation_ = {.program = {arguments.invocation[0]}, .subject = {}, .colour = wants_colour()};
    for (const std::filesystem::path& file : arguments.known) add_known(file);
    if (!arguments.adapter.empty()) choose_bundled_adapter();
    if (!arguments.command.empty()) presentation_.subject = {"--"};
    presentation_.subject.insert(presentation_.subject.end(), arguments.command.begin(),
                                 arguments.command.end());
    if (is_built_in()) survive_engine_crashes(arguments.invocation);

    // Several copies of an outside subject might trip over each other's files.
    options.jobs = arguments.jobs.value_or(
        is_built_in() ? std::max(1U, std::thread::hardware_concurrency()) : 1);
    options.max_findings = arguments.max_findings;
    options.only = arguments.only;
    options.out = arguments.out;
    options.on_progress = progress_bar();
    options.on_finding = [this](const Finding& finding, const Features& features) {
      erase_progress_bar();
      if (!finding.save_error.empty()) fmt::print(stderr, "c3check: {}\n", finding.save_error);
      if (!arguments_.json) print(format_finding(finding, features, presentation_));
      flush();
    };
  }
  Setup(const Setup&) = delete;
  Setup& operator=(const Setup&) = delete;
  ~Setup() { erase_progress_bar(); }

  [[nodiscard]] bool is_built_in() const { return command_.empty(); }

  [[nodiscard]] SubjectFactory factory() const {
    if (is_built_in()) return make_engine_subject;
    return [this] {
      try {
        return make_process_subject(command_, arguments_.timeout);
      } catch (const ProtocolError& error) {
        if (arguments_.adapter.empty()) throw;
        throw ProtocolError(
            fmt::format("{}\nIs {} installed? To get it: {}", error.what(), arguments_.adapter,
                        find_bundled_adapter(scripts_folder(), arguments_.adapter).how_to_get));
      }
    };
  }

  [[nodiscard]] int finish(const Report& report) const {
    erase_progress_bar();
    print(arguments_.json ? format_json(report, presentation_)
                          : format_summary(report, presentation_));
    if (!arguments_.junit.empty())
      write_atomically(arguments_.junit, format_junit(report, presentation_));
    if (!report.findings.empty()) return kFinding;
    if (report.passed()) return 0;
    flush();
    throw std::runtime_error(report.tally.unsupported > 0
                                 ? "nothing was checked: the subject supported none of the cases"
                                 : "nothing was checked: no case exercised a chosen law");
  }

  RunOptions options;

 private:
  void add_known(const std::filesystem::path& file) {
    std::ranges::move(read_known(file), std::back_inserter(options.known));
  }

  void choose_bundled_adapter() {
    const BundledAdapter adapter = find_bundled_adapter(scripts_folder(), arguments_.adapter);
    command_ = adapter.command(arguments_.interpreter);
    presentation_.subject = {"--adapter", arguments_.adapter};
    if (!arguments_.interpreter.empty())
      presentation_.subject.insert(presentation_.subject.end(),
                                   {"--interpreter", arguments_.interpreter});
    if (arguments_.no_bundled_known) {
      presentation_.subject.emplace_back("--no-bundled-known");
    } else if (!adapter.known_file.empty()) {
      add_known(adapter.known_file);
    }
  }

  const CheckArguments& arguments_;
  std::vector<std::string> command_;
  Presentation presentation_;
};

}  // namespace

int run_verify(const CheckArguments& common, const VerifyArguments& arguments) {
  const Setup setup(common);
  SearchOptions limits{.seed = arguments.seed ? *arguments.seed : std::random_device()(),
                       .seconds = arguments.seconds,
                       .cases = arguments.cases};
  if (!limits.seconds && !limits.cases) limits.seconds = setup.is_built_in() ? 10 : 30;
  return setup.finish(search(setup.factory(), limits, setup.options));
}

int run_replay(const CheckArguments& common, const std::vector<std::filesystem::path>& paths) {
  const Setup setup(common);
  return setup.finish(replay(*setup.factory()(), paths, setup.options));
}

int run_enumerate(const CheckArguments& common, const EnumerateArguments& arguments) {
  constexpr std::size_t kMostClassesForAllLaws = 6;
  EnumerateOptions scope{.classes = arguments.classes};
  const char* const end = arguments.shard.data() + arguments.shard.size();
  const char* const slash = std::from_chars(arguments.shard.data(), end, scope.shard).ptr;
  if (*slash != '/' || std::from_chars(slash + 1, end, scope.shards).ptr != end ||
      slash + 1 == end || scope.shard == 0 || scope.shard > scope.shards) {
    throw std::invalid_argument(fmt::format(
        "--shard takes I/K with I from 1 to K, such as 3/16, not {}", mention(arguments.shard)));
  }
  --scope.shard;
  const Setup setup(common);
  scope.all_laws = arguments.all_laws || !setup.is_built_in() || !common.only.empty() ||
                   arguments.classes <= kMostClassesForAllLaws;
  return setup.finish(enumerate(setup.factory(), scope, setup.options));
}

int run_serve() {
  serve(*make_engine_subject(), std::cin, std::cout);
  return 0;
}

}  // namespace c3::cli
