// Any text is either refused with an InputError, or survives being written and read again. The
// steps of it that are fair to a subject obey the laws on our engines, and can be written as files
// for a checker and for a runtime, whose right answers are then read as right.
#include <fmt/core.h>

#include <algorithm>

#include "c3/text/errors.hpp"
#include "fuzz/case_targets.hpp"
#include "fuzz/target.hpp"
#include "properties/cases/program_file.hpp"
#include "properties/programs/fairness.hpp"
#include "properties/programs/for_runtime.hpp"
#include "properties/subjects/complaints.hpp"
#include "properties/subjects/controls.hpp"
#include "properties/subjects/engines.hpp"

namespace c3::fuzzing {
namespace {

using namespace check;
using Kind = StepResult::Kind;

Program fair_part(Program program, const Features& features) {
  drop_unfair_steps(program, features);
  if (program.steps.empty()) return program;
  Program again = program;
  drop_unfair_steps(again, features);
  require(again == program, "what is left of a program is fair");
  for (std::size_t step = 0; step < program.steps.size(); ++step)
    require(!step_source(program, step).empty(), "a report can show each step");
  return program;
}

void check_on_engines(const Program& read) {
  Case fair = fair_part(read, engine_features());
  if (std::get<Program>(fair).steps.empty()) return;
  const std::optional<Failure> failure = find_failure(fair, true);
  if (failure) std::fprintf(stderr, "%s\n", failure->violation.actual.c_str());
  require(!failure, "our engines obey the laws");
}

void check_for_checker(const Program& read) {
  Features features;
  prepare_for_checker(features, std::nullopt);
  const Program program = fair_part(read, features);
  const Prediction prediction = predict(program, features.python);
  CheckerFiles files(program, 0);
  std::string output;
  for (const Complaint& complaint : files.right_complaints(prediction))
    output += fmt::format("{}:{}: error: wrong\n", complaint.file, complaint.line);
  for (const Complaint& complaint : find_complaints(output)) files.hear(complaint);
  const std::vector<StepResult> results = files.results();
  for (std::size_t step = 0; step < results.size(); ++step) {
    // The line of an alias is not judged.
    require(
        program.steps[step].verb == Verb::alias || agrees(results[step], prediction[step].result),
        "the complaints of a right checker show what each step does");
  }
}

void check_for_runtime(const Program& read, types::Version version) {
  Features features;
  prepare_for_runtime(features, version);
  const Program program = fair_part(read, features);
  const Prediction prediction = predict(program, version);
  RuntimeBatch batch;
  batch.add(program);
  std::string source;
  for (const SourceFile& file : batch.files()) source += file.text;
  std::string output;
  for (std::size_t step = 0; step < prediction.size(); ++step) {
    const StepResult& result = prediction[step].result;
    const std::string mark = fmt::format("@c3 0 {}", step);
    require(source.find(fmt::format("print(\"{}\")", mark)) != std::string::npos,
            "each step is in some file");
    output += mark + "\n" + (result.output.empty() ? "" : result.output + "\n");
    if (result.kind == Kind::raised)
      output += fmt::format("{} {} {}\n", mark, result.error, result.message);
  }
  std::array<Answer, 1> answers;
  require(batch.read(output + "@c3 end\n", answers) &&
              std::ranges::equal(answers[0].steps, prediction, agrees, {}, &PredictedStep::result),
          "the output of a right runtime shows what each step does");
  require(standalone_files(program, prediction).size() == batch.files().size(),
          "a reproducer has the same modules");
}

}  // namespace
}  // namespace c3::fuzzing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace c3::check;
  Program program;
  try {
    program = parse_program(c3::fuzzing::as_text(data, size), "text");
  } catch (const c3::InputError&) {
    return 0;
  }
  c3::fuzzing::require(parse_program(format_program(program), "text") == program,
                       "the program survives");
  c3::fuzzing::check_on_engines(program);
  c3::fuzzing::check_for_checker(program);
  // The size chooses among the versions from 3.9 to 3.15.
  c3::fuzzing::check_for_runtime(program, {3, 9 + static_cast<int>(size % 7)});
  return 0;
}
