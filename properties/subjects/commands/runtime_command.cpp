// A Python runtime: it is run on one file that holds a batch of cases, and its output is read.
#include <sstream>

#include "properties/oracle/python_program.hpp"
#include "properties/programs/for_runtime.hpp"
#include "properties/subjects/commands/tool_connection.hpp"

namespace c3::check {
namespace {

constexpr std::string_view kVersionMark = "@c3 version ";
constexpr std::string_view kVersionProgram = R"(try:
    import sys
    _version = str(sys.version_info[0]) + " " + str(sys.version_info[1])
except Exception:
    _version = "unknown"
print("@c3 version " + _version)
)";

/// All cases share one namespace, so a class must not take a name that another case's code needs.
std::vector<std::string> builtins_in_use() {
  std::vector<std::string> words;
  std::string word;
  for (const char letter : python_prelude()) {
    if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_') {
      word += letter;
    } else if (std::string ended = std::exchange(word, {});
               ended.size() > 2 && std::ranges::count(words, ended) == 0) {
      words.push_back(std::move(ended));
    }
  }
  words.insert(words.end(), {"isinstance", "staticmethod", "reversed", "TypeError"});
  return words;
}

class RuntimeConnection final : public ToolConnection {
 public:
  using ToolConnection::ToolConnection;

 private:
  void learn_features() override {
    prepare_for_runtime(features_, options_.python.value_or(ask_version()));
    ProgramSupport& support = features_.support;
    features_.reserved = builtins_in_use();
    features_.lookup = features_.super = true;
    if (features_.programs)
      run_controls(features_, [this](std::span<const Case> cases, std::span<Answer> answers) {
        return ask_controls(cases, answers);
      });
    features_.no_orders = support.left_out.has(Trait::order);

    const std::array<Case, 1> plain{parse_scenario("A:\n_ [order]: A\n", "a control")};
    std::array<Answer, 1> answer;
    features_.scenarios =
        ask_controls(plain, answer) &&
        answer[0].trace == execute(std::get<Scenario>(plain[0]), features_.python).trace;
    if (!features_.scenarios)
      support.notes.emplace_back(
          "Scenarios are left out, because the subject does not run the plainest one.");
  }

  /// 0.0 if it does not say.
  types::Version ask_version() {
    run(std::array{SourceFile{"batch.py", std::string(kVersionProgram)}}, control_wait());
    const std::size_t mark = last_.output.find(kVersionMark);
    if (mark == std::string::npos)
      throw ProtocolError("did not run a file that only prints a line");
    types::Version version;
    std::istringstream words(last_.output.substr(mark + kVersionMark.size()));
    return words >> version.major >> version.minor ? version : types::Version{0, 0};
  }

  void run(std::span<const SourceFile> files, double seconds) {
    std::vector<std::string> command = options_.command;
    command.push_back((workspace_.lay_out(files) / files[0].name).string());
    last_ = workspace_.run(command, std::filesystem::current_path(), seconds);
  }

  bool ask(std::span<const Case* const> cases, std::span<Answer> answers, double seconds) override {
    RuntimeBatch batch;
    for (const Case* const asked : cases) {
      if (const auto* const scenario = std::get_if<Scenario>(asked)) {
        batch.add(*scenario, features_.python);
      } else {
        batch.add(std::get<Program>(*asked));
      }
    }
    run(batch.files(), seconds);
    return batch.read(last_.output, answers);
  }
};

}  // namespace

ConnectionFactory connect_to_runtime(ToolOptions options) {
  return [options = std::move(options), lessons = std::make_shared<Lessons>()] {
    return std::make_unique<RuntimeConnection>(options, lessons);
  };
}

}  // namespace c3::check
