// A type checker: it is run on a folder of programs, and its complaints are read.
#include "properties/subjects/commands/tool_connection.hpp"
#include "properties/subjects/complaints.hpp"

namespace c3::check {
namespace {

namespace fs = std::filesystem;

/// The command runs in another folder, so a word that names one of the user's files must not stay
/// relative. A plain word such as `check` is left alone, even if a folder is called so.
std::string with_absolute_path(const std::string& word) {
  const std::size_t start = word.starts_with('-') ? word.find('=') + 1 : 0;
  const std::string path = word.substr(start);
  std::error_code ignored;
  const bool is_path = path.find('/') != std::string::npos ? fs::exists(path, ignored)
                                                           : path.find('.') != std::string::npos &&
                                                                 fs::is_regular_file(path, ignored);
  return is_path ? word.substr(0, start) + fs::absolute(path).string() : word;
}

class CheckerConnection final : public ToolConnection {
 public:
  CheckerConnection(ToolOptions options, std::shared_ptr<Lessons> lessons)
      : ToolConnection(std::move(options), std::move(lessons)) {
    for (const std::string& word : options_.command) {
      const bool is_on_path = command_.empty() && word.find('/') == std::string::npos;
      command_.push_back(is_on_path ? word : with_absolute_path(word));
    }
  }

 private:
  /// The names of the controls' files must not come again, or the tool's cache might answer for
  /// them.
  static constexpr std::size_t kFirstControl = 1'000'000;
  static constexpr std::size_t kMostPrograms = 4000;

  void learn_features() override {
    prepare_for_checker(features_, options_.python);
    if (!features_.programs) throw std::invalid_argument("--checker needs --python 3.9 or later");
    first_number_ = kFirstControl;
    lessons_->witnesses =
        run_controls(features_, [this](std::span<const Case> cases, std::span<Answer> answers) {
          return ask_controls(cases, answers);
        });
    first_number_ = 0;
    workspace_.move_caches_to(lessons_->caches);
    lessons_->heeds_internal_errors = !shows_internal_error(last_.output + last_.errors);

    const ProgramSupport& support = features_.support;
    features_.max_batch = kMostPrograms;
    features_.no_orders = true;
    features_.lookup = !support.left_out.has(Trait::call);
    features_.super = !support.left_out.has(Trait::super_call);
    features_.forward = !support.left_out.has(Trait::stub);
    features_.never_rejects =
        support.unchecked_refusals[static_cast<std::size_t>(types::Refusal::inconsistent)];
    features_.takes_repeated_bases =
        !support.unchecked_refusals[static_cast<std::size_t>(types::Refusal::duplicate_base)];
    // A stub with a cycle has no order in which CPython could run it.
    features_.takes_cycles = false;
  }

  // Silence means that a program is valid, so it must be certain that the tool came to the end. The
  // witnesses show that: they are the last files, and it is known to complain about them.
  bool ask(std::span<const Case* const> cases, std::span<Answer> answers, double seconds) override {
    std::vector<CheckerFiles> programs;
    programs.reserve(cases.size() + lessons_->witnesses.size());
    for (const Case* const asked : cases)
      programs.emplace_back(std::get<Program>(*asked), first_number_ + programs.size());
    for (const Case& witness : lessons_->witnesses)
      programs.emplace_back(std::get<Program>(witness), programs.size());

    std::vector<SourceFile> files;
    for (const CheckerFiles& program : programs)
      files.insert(files.end(), program.all().begin(), program.all().end());
    std::vector<std::string> command = command_;
    for (const SourceFile& file : files) command.push_back(file.name);
    last_ = workspace_.run(command, workspace_.lay_out(files, &lessons_->caches), seconds);

    for (const std::string* const stream : {&last_.output, &last_.errors}) {
      if (lessons_->heeds_internal_errors && shows_internal_error(*stream)) return false;
      for (const Complaint& complaint : find_complaints(*stream)) {
        const std::size_t index =
            CheckerFiles::number_of(complaint.file).value_or(~std::size_t{0}) - first_number_;
        if (index < programs.size()) programs[index].hear(complaint);
      }
    }
    for (std::size_t index = 0; index < cases.size(); ++index) {
      answers[index].clear();
      answers[index].steps = programs[index].results();
    }
    return std::ranges::all_of(std::span(programs).subspan(cases.size()),
                               &CheckerFiles::has_complaint);
  }

  std::vector<std::string> command_;
  std::size_t first_number_ = 0;
};

}  // namespace

ConnectionFactory connect_to_checker(ToolOptions options) {
  return [options = std::move(options), lessons = std::make_shared<Lessons>()] {
    return std::make_unique<CheckerConnection>(options, lessons);
  };
}

}  // namespace c3::check
