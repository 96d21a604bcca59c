#include "properties/subjects/commands/tool_connection.hpp"

#include <fmt/format.h>

#include <deque>

#include "properties/budget/budget.hpp"
#include "properties/programs/hierarchies.hpp"

namespace c3::check {
namespace {

namespace fs = std::filesystem;

/// The first line that the command prints, if it succeeds and that line could be a version.
std::string version_from(std::vector<std::string> command) {
  constexpr std::size_t kLongest = 100;
  command.emplace_back("--version");
  const CommandResult result = Workspace().run(command, fs::current_path(), Budget::kVersionWait);
  const std::string& text = result.output.empty() ? result.errors : result.output;
  const std::string line = text.substr(0, text.find_first_of("\r\n"));
  const std::size_t dot = line.find('.', 1);
  const bool has_number =
      dot != std::string::npos && std::isdigit(static_cast<unsigned char>(line[dot - 1])) != 0;
  return result.succeeded() && has_number && line.size() <= kLongest ? line : "";
}

/// Whether the command's first word is only an interpreter, which has a version of its own.
bool runs_script(const std::vector<std::string>& command) {
  return std::any_of(command.begin() + 1, command.end(), [](const std::string& word) {
    std::error_code ignored;
    return word == "-m" || word == "-c" || fs::is_regular_file(word, ignored);
  });
}

/// Empty if the tool shows none.
std::string own_version(const std::vector<std::string>& command) {
  const std::string version = version_from(command);
  // `ty check` has no version, but `ty` has.
  return version.empty() && command.size() > 1 && !runs_script(command) ? version_from({command[0]})
                                                                        : version;
}

std::string name_of_tool(const ToolOptions& options) try {
  const std::vector<std::string>& command = options.command;
  if (std::string version = own_version(command); !version.empty()) return version;
  std::vector<std::string> words;
  words.reserve(command.size());
  for (const std::string& word : command) words.push_back(fs::path(word).filename().string());
  constexpr std::size_t kLongestCommand = 80;
  std::string name = fmt::format("{}", fmt::join(words, " ")).substr(0, kLongestCommand);
  std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' '; }, ' ');
  return name;
} catch (const ProtocolError& error) {
  throw ProtocolError(error.what() + options.advice);
}

}  // namespace

std::string version_of_tool(const std::vector<std::string>& command) {
  std::string version = own_version(command);
  if (version.empty()) throw ProtocolError(command[0] + " shows no version");
  return version;
}

Features ToolConnection::start(double seconds) {
  if (lessons_->features) return features_ = *lessons_->features;
  control_wait_ = Budget::control_wait(seconds);
  features_.name = name_of_tool(options_);
  features_.root = "object";
  features_.support.has_hierarchies_as_programs = true;
  try {
    learn_features();
  } catch (const ProtocolError& error) {
    const std::string tail = last_.tail();
    throw ProtocolError(
        fmt::format("{} {}\n  it {}{}{}", features_.name, error.what(),
                    last_.timed_out ? "was stopped" : last_.ending,
                    tail.empty() ? ", and printed nothing"
                                 : "; its output ends with:\n" + tail.substr(0, tail.size() - 1),
                    last_.succeeded() ? "" : options_.advice));
  }
  lessons_->features = features_;
  return features_;
}

bool ToolConnection::ask_controls(std::span<const Case> cases, std::span<Answer> answers) {
  const bool is_answered = !exchange(cases, answers, control_wait_);
  if (last_.timed_out)
    throw ProtocolError(fmt::format("took over {:.3g} s for a few plain programs", control_wait_));
  return is_answered;
}

std::optional<Answer> ToolConnection::exchange(std::span<const Case> cases,
                                               std::span<Answer> answers, double seconds) {
  std::vector<const Case*> asked;
  std::map<std::size_t, HierarchyProgram> hierarchies;
  std::deque<Case> converted;
  for (const Case& given : cases) {
    const auto* const hierarchy = std::get_if<HierarchyCase>(&given);
    if (hierarchy != nullptr)
      converted.emplace_back(
          hierarchies.try_emplace(asked.size(), *hierarchy, features_).first->second.program());
    asked.push_back(hierarchy != nullptr ? &converted.back() : &given);
  }
  if (ask(asked, answers, seconds) && !last_.timed_out && !last_.was_killed()) {
    for (const auto& [index, hierarchy] : hierarchies) hierarchy.translate(answers[index]);
    return std::nullopt;
  }
  Answer death;
  death.fail(last_.timed_out ? Outcome::timed_out : Outcome::crashed,
             fmt::format("the subject {}{}", last_.ending,
                         last_.was_killed() ? "" : " before it came to the end of its input"));
  death.diagnostics = last_.tail();
  return death;
}

}  // namespace c3::check
