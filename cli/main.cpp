#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>
#include <csignal>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "properties/cases/features.hpp"

namespace c3::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  c3check verify                          check the built-in engines
  c3check verify --checker -- mypy        check a type checker
  c3check verify --runtime -- ./python    check a Python interpreter
  c3check verify --adapter cpython        check the python3 on PATH
  c3check verify -- ./my-adapter          check your own implementation
  c3check import models.py -o models.hier
  c3check explain models.hier Admin       the merge, or the conflict and a cure
  c3check mro models.hier

Exit status: 0 all is well; 1 a finding, or a rejected class in mro and explain;
2 wrong usage, unreadable input, a broken subject, or a run that checked too little.)";

/// CLI11 alone would wrap a negative number around, and read "010" as octal.
CLI::Validator whole_number(std::uint64_t least, std::uint64_t most = ~std::uint64_t{0}) {
  return {[=](std::string& text) -> std::string {
            std::uint64_t number = 0;
            const auto [end, error] =
                std::from_chars(text.data(), text.data() + text.size(), number);
            if (error != std::errc() || *end != '\0' || number < least || number > most) {
              return "expected a whole number from " + std::to_string(least) +
                     (most == ~std::uint64_t{0} ? " up" : " to " + std::to_string(most)) +
                     ", not '" + text + "'";
            }
            text = std::to_string(number);
            return "";
          },
          ""};
}

CLI::Validator seconds() {
  return {[](const std::string& text) -> std::string {
            char* end = nullptr;
            const double value = std::strtod(text.c_str(), &end);
            return *end == '\0' && value > 0 && std::isfinite(value)
                       ? ""
                       : "expected a number of seconds above 0, not '" + text + "'";
          },
          ""};
}

/// An unset shell variable must not turn into a default.
CLI::Validator not_empty() {
  return {[](const std::string& text) {
            return text.empty() ? "expected a value, not an empty one" : "";
          },
          ""};
}

std::vector<std::string> exportable_features() {
  std::vector<std::string> names;
  for (const check::ProtocolFeature& feature : check::protocol_features()) {
    if (feature.effect != check::ProtocolFeature::Effect::other) names.emplace_back(feature.name);
  }
  return names;
}

class Program {
 public:
  explicit Program(std::vector<std::string> invocation) {
    check_.invocation = std::move(invocation);
    app_.set_version_flag("--version", "c3check " C3CHECK_VERSION);
    app_.footer(kExamples);
    app_.require_subcommand(0, 1);
    add_checking_commands();
    add_file_commands();
    add_tool_commands();
  }

  int run() {
    // Whatever follows "--" is the subject's command line, not ours.
    std::vector<std::string> words(check_.invocation.begin() + 1, check_.invocation.end());
    const bool takes_subject =
        !words.empty() && (words[0] == "verify" || words[0] == "replay" || words[0] == "enumerate");
    if (const auto dashes = std::ranges::find(words, "--");
        takes_subject && dashes != words.end()) {
      if (dashes + 1 == words.end())
        throw std::invalid_argument("expected the subject's command after --");
      check_.command.assign(dashes + 1, words.end());
      words.erase(dashes, words.end());
    }
    std::ranges::reverse(words);
    try {
      app_.parse(words);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? 0 : kTrouble;
    }
    if (action_) return action_();
    std::cerr << app_.help();
    return kTrouble;
  }

 private:
  CLI::App* add_command(const std::string& name, const std::string& job, const std::string& example,
                        std::function<int()> action) {
    return app_.add_subcommand(name, job)
        ->footer("Example:\n  c3check " + example)
        ->callback([this, action = std::move(action)] { action_ = action; });
  }

  void add_check_options(CLI::App* command) {
    CLI::Option* adapter =
        command
            ->add_option("--adapter", check_.adapter,
                         "A bundled adapter; for your own, end with -- COMMAND ARG...")
            ->type_name("NAME")
            ->check(not_empty());
    command
        ->add_option("--interpreter", check_.interpreter,
                     "The program that runs the bundled adapter")
        ->type_name("PROGRAM")
        ->check(not_empty())
        ->needs(adapter);
    CLI::Option* checker =
        command
            ->add_flag("--checker", check_.is_checker,
                       "The command after -- is a type checker or linter, which takes Python files")
            ->excludes(adapter);
    command
        ->add_flag("--runtime", check_.is_runtime,
                   "The command after -- is a Python interpreter, which runs one file")
        ->excludes(adapter)
        ->excludes(checker);
    command
        ->add_option("--python", check_.python,
                     "Whose rules apply (default: a runtime's own version; for a checker, what all "
                     "versions agree on)")
        ->type_name("X.Y")
        ->check(not_empty());
    command
        ->add_option("--jobs", check_.jobs,
                     "Threads or subject processes (default: all cores; 2 for a checker; 1 for any "
                     "other outside subject)")
        ->type_name("N")
        ->transform(whole_number(1, 1024));
    command->add_option("--timeout", check_.timeout, "Longest wait for one answer (default: 10)")
        ->type_name("SECONDS")
        ->check(seconds());
    command
        ->add_option("--max-findings", check_.max_findings,
                     "Stop after this many (default: 10; 50 for a checker or runtime; no limit "
                     "with --write-known)")
        ->type_name("N")
        ->transform(whole_number(1));
    command
        ->add_option("--only", check_.only, "Check only the properties that match; may be repeated")
        ->type_name("GLOB")
        ->allow_extra_args(false);
    command
        ->add_option("--known", check_.known, "Accept the deviations listed there; may be repeated")
        ->type_name("FILE")
        ->allow_extra_args(false);
    command
        ->add_option("--write-known", check_.write_known,
                     "Write a file for --known that accepts this run's findings")
        ->type_name("FILE")
        ->check(not_empty());
    command->add_flag("--no-bundled-known", check_.no_bundled_known,
                      "Report a bundled adapter's known deviations as findings");
    command->add_option("--out", check_.out, "Where to save findings (default: c3check-findings)")
        ->type_name("DIR");
    command->add_flag("--json", check_.json, "Print one JSON object");
    command->add_option("--junit", check_.junit, "Also write a JUnit report")->type_name("FILE");
  }

  void add_checking_commands() {
    CLI::App* verify = add_command("verify", "Search for a hierarchy that breaks an implementation",
                                   "verify --time 60 -- python3 adapter.py",
                                   [this] { return run_verify(check_, verify_); });
    verify->add_option("--seed", verify_.seed, "Repeat a run (default: random)")
        ->type_name("N")
        ->transform(whole_number(0));
    verify
        ->add_option("--time", verify_.seconds,
                     "Bound the search (default: 10; 30 for an outside subject; none with --cases)")
        ->type_name("SECONDS")
        ->check(seconds());
    verify->add_option("--cases", verify_.cases, "Stop after this many cases")
        ->type_name("N")
        ->transform(whole_number(1));
    add_check_options(verify);

    CLI::App* replay =
        add_command("replay", "Run saved cases", "replay c3check-findings --adapter cpython",
                    [this] { return run_replay(check_, paths_); });
    replay->add_option("PATH", paths_, "Files, or folders of .hier, .scenario and .program files")
        ->required();
    add_check_options(replay);

    CLI::App* enumerate = add_command("enumerate", "Check every shape of one size",
                                      "enumerate --classes 8 --shard 3/64",
                                      [this] { return run_enumerate(check_, enumerate_); });
    enumerate->add_option("--classes", enumerate_.classes, "The size, from 1 to 9")
        ->type_name("N")
        ->required()
        ->transform(whole_number(1, 9));
    enumerate->add_option("--shard", enumerate_.shard, "Check part I of K")->type_name("I/K");
    enumerate->add_flag("--all-laws", enumerate_.all_laws, "Run every law above six classes too");
    add_check_options(enumerate);
  }

  void add_file_commands() {
    CLI::App* mro = add_command("mro", "Print the orders of a hierarchy",
                                "mro models.hier Admin --order depth-first",
                                [this] { return run_mro(file_, classes_, order_); });
    mro->add_option("FILE", file_, "A .hier file, or - for standard input")->required();
    mro->add_option("CLASS", classes_, "The classes to print (default: all)");
    mro->add_option("--order", order_, "The linearization (default: c3)")
        ->check(CLI::IsMember({"c3", "depth-first", "keep-last", "python22"}));

    CLI::App* explain =
        add_command("explain", "Show a merge step by step, or a conflict and its cure",
                    "explain models.hier Admin --dot | dot -Tsvg > admin.svg",
                    [this] { return run_explain(file_, class_, flag_); });
    explain->add_option("FILE", file_, "A .hier file, or - for standard input")->required();
    explain->add_option("CLASS", class_, "The class to explain")->required();
    explain->add_flag("--dot", flag_, "Draw it for Graphviz instead");

    CLI::App* trace = add_command("trace", "Show the hooks that a class-creation scenario calls",
                                  "trace creation.scenario --version 2.7",
                                  [this] { return run_trace(file_, version_, flag_); });
    trace->add_option("FILE", file_, "A .scenario file, or - for standard input")->required();
    trace->add_option("--version", version_, "The CPython to follow (default: 3.13)")
        ->check(CLI::IsMember(
            {"2.7", "3.6", "3.7", "3.8", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"}));
    trace->add_flag("--python", flag_, "Print it as a Python program instead");
  }

  void add_tool_commands() {
    CLI::App* importer = add_command("import", "Turn Python classes into a .hier file",
                                     "import --module django -o django.hier",
                                     [this] { return run_import(import_); });
    importer->add_option("PATH", import_.paths,
                         "Python files or folders, which are read but not run");
    importer
        ->add_option("--module", import_.modules,
                     "Import an installed package, and record its live classes")
        ->type_name("NAME")
        ->allow_extra_args(false);
    importer
        ->add_option("-o,--out", import_.out,
                     "Write here; with --module, the real orders go in a .mro beside it")
        ->type_name("FILE");
    importer
        ->add_option("--interpreter", import_.interpreter, "The Python to use (default: python3)")
        ->type_name("PROGRAM");

    CLI::App* exporter = add_command("export", "Print cases with their answers as JSON lines",
                                     "export --cases 5000 --root object > cases.jsonl",
                                     [this] { return run_export(export_); });
    CLI::Option* paths = exporter->add_option("PATH", export_.paths,
                                              "Saved cases to export instead of generated ones");
    CLI::Option* classes =
        exporter->add_option("--classes", export_.classes, "Every shape of this size instead")
            ->type_name("N")
            ->transform(whole_number(1, 9))
            ->excludes(paths);
    exporter->add_option("--cases", export_.cases, "How many to generate (default: 1000)")
        ->type_name("N")
        ->transform(whole_number(1))
        ->excludes(paths)
        ->excludes(classes);
    exporter->add_option("--seed", export_.seed, "(default: 1)")
        ->type_name("N")
        ->transform(whole_number(0));
    exporter->add_option("--root", export_.root, "Make class 0 a root of this name")
        ->type_name("NAME");
    exporter->add_option("--feature", export_.features, "Widen the cases; may be repeated")
        ->allow_extra_args(false)
        ->check(CLI::IsMember(exportable_features()));

    add_command("adapters", "List the bundled adapters, and whether each is installed", "adapters",
                list_adapters);
    add_command("laws", "List the properties that --only can choose", "laws", list_laws);
    add_command("serve", "Be an adapter for the built-in engines", "verify -- c3check serve",
                run_serve);
  }

  CLI::App app_{"Verifies implementations of C3 linearization, and explains its results.",
                "c3check"};
  std::function<int()> action_;
  CheckArguments check_;
  VerifyArguments verify_;
  EnumerateArguments enumerate_;
  ImportArguments import_;
  ExportArguments export_;
  std::vector<std::filesystem::path> paths_;
  std::filesystem::path file_;
  std::vector<std::string> classes_;
  std::string class_;
  std::string order_ = "c3";
  std::string version_ = "3.13";
  bool flag_ = false;
};

}  // namespace
}  // namespace c3::cli

int main(int argc, char** argv) {
  // A closed pipe is then an error that we report.
  std::signal(SIGPIPE, SIG_IGN);
  try {
    const int status = c3::cli::Program({argv, argv + argc}).run();
    c3::cli::flush();
    return status;
  } catch (const std::bad_alloc&) {
    std::fputs("c3check: out of memory\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "c3check: %s\n", error.what());
  }
  return c3::cli::kTrouble;
}
