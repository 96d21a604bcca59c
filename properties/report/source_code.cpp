#include "properties/report/source_code.hpp"

#include "properties/oracle/python_program.hpp"
#include "properties/programs/for_checker.hpp"
#include "properties/programs/for_runtime.hpp"
#include "properties/programs/hierarchies.hpp"
#include "properties/report/code_writing.hpp"

namespace c3::check {
namespace {

std::string extension_for(std::string_view language) {
  if (language == "perl") return ".pl";
  return language == "solidity" ? ".sol" : language == "javascript" ? ".js" : ".py";
}

/// `of_question` says whether a question or a class statement is to blame, if that is known.
std::vector<SourceFile> program_files(const Program& program, std::optional<bool> of_question,
                                      const Features& features) {
  if (features.support.runs_code && !program.stub)
    return standalone_files(program, predict(program, features.python));
  const CheckerFiles files(program, 0);
  const std::span<const SourceFile> shown = !of_question   ? files.all()
                                            : *of_question ? files.for_questions()
                                                           : files.for_classes();
  return {shown.begin(), shown.end()};
}

}  // namespace

std::string hierarchy_code(const HierarchyCase& shown, const Features& features,
                           std::span<const Lookup> lookups) {
  const code::Question question(shown, features, lookups);
  if (features.language == "perl") return code::in_perl(question);
  if (features.language == "solidity") return code::in_solidity(question);
  if (features.language == "javascript") return code::in_javascript(question);
  return code::in_python(question);
}

std::string scenario_code(const Scenario& scenario, types::Version version) {
  return standalone_python_program(scenario, execute(scenario, version), version);
}

std::vector<SourceFile> failure_files(const Failure& failure, const Features& features) {
  const Blame blame = failure.violation.blame;
  const auto for_hierarchy = [&](HierarchyCase shown) -> std::vector<SourceFile> {
    const bool is_lookup = blame.part == Blame::Part::lookup;
    if (is_lookup) {
      shown.lookups = {Lookup(shown.lookups.at(blame.position))};
    } else if (failure.answer->outcome == Outcome::answered) {
      shown.lookups.clear();
    }
    if (!features.support.has_hierarchies_as_programs)
      return {{"case0" + extension_for(features.language),
               hierarchy_code(shown, features, shown.lookups)}};
    // Only the order that is wrong is printed, and none of a class that has to be refused.
    if (blame.part != Blame::Part::whole_case) {
      const bool shows_order = failure.violation.symptom == Symptom::wrong_order;
      shown.ask = shows_order ? ClassList{shown.ask.at(blame.position)} : ClassList();
    }
    return program_files(
        HierarchyProgram(shown, features).program(),
        blame.part == Blame::Part::whole_case ? std::nullopt : std::optional(is_lookup), features);
  };
  const auto for_scenario = [&](const Scenario& scenario) -> std::vector<SourceFile> {
    return {{"case0.py", scenario_code(scenario, features.python)}};
  };
  return by_kind(*failure.failing, for_hierarchy, for_scenario, [&](const Program& program) {
    const bool blames_step = blame.part == Blame::Part::step;
    return program_files(
        program,
        blames_step ? std::optional(program.steps[blame.position].is_question()) : std::nullopt,
        features);
  });
}

std::size_t classes_shown(const Case& failing, const Features& features) {
  const bool has_unwritten_root = features.support.has_hierarchies_as_programs &&
                                  std::holds_alternative<HierarchyCase>(failing);
  return class_count(failing) - (has_unwritten_root ? 1 : 0);
}

std::string failure_code(const Failure& failure, const Features& features) {
  const std::vector<SourceFile> files = failure_files(failure, features);
  if (files.size() == 1) return files[0].text;
  std::string text;
  for (const SourceFile& file : files)
    text.append(text.empty() ? "# " : "\n# ").append(file.name).append("\n").append(file.text);
  return text;
}

}  // namespace c3::check
