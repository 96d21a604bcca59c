// Whatever a type checker or a runtime prints can be read, and gives answers that the laws can
// judge.
#include <algorithm>

#include "fuzz/target.hpp"
#include "properties/cases/program_file.hpp"
#include "properties/laws/judge.hpp"
#include "properties/programs/for_runtime.hpp"
#include "properties/subjects/complaints.hpp"
#include "properties/subjects/controls.hpp"

namespace c3::fuzzing {
namespace {

using namespace check;

const Program& program() {
  static const Program asked = parse_program(
      "A [module=a, def=m]:\nB [def=m]: A\nC: A B\n_ [call=m]: B\n_ [create]: B\n", "the program");
  return asked;
}

void judge(const Answer& answer, const Features& features) {
  require(answer.steps.size() == program().steps.size(), "each step has a result");
  std::vector<Violation> violations;
  Judge(features).judge(program(), answer, LawPlan(select_laws(features)), violations);
  for (const Violation& violation : violations)
    require(!violation.actual.empty(), "a failure says what the tool did");
}

void check_as_checker(std::string_view output) {
  const std::vector<Complaint> complaints = find_complaints(output);
  require(std::ssize(complaints) <= std::ranges::count(output, '\n') + 1,
          "a line has at most one complaint");
  CheckerFiles files(program(), 0);
  for (const Complaint& complaint : complaints) {
    require(complaint.file.ends_with(".py") || complaint.file.ends_with(".pyi"),
            "a complaint is about a Python file");
    files.hear(complaint);
  }
  Features features;
  prepare_for_checker(features, std::nullopt);
  Answer answer;
  answer.steps = files.results();
  judge(answer, features);
}

void check_as_runtime(std::string_view output) {
  static const RuntimeBatch batch = [] {
    RuntimeBatch made;
    made.add(program());
    made.add(parse_scenario("A:\n", "the scenario"), {});
    return made;
  }();
  std::array<Answer, 2> answers;
  const bool is_whole = batch.read(output, answers);
  require(!is_whole || output.find("@c3 end") != std::string_view::npos,
          "output without its last mark is incomplete");
  require(answers[1].steps.empty(), "a scenario has no steps");
  Features features;
  prepare_for_runtime(features, {});
  judge(answers[0], features);
}

}  // namespace
}  // namespace c3::fuzzing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  c3::fuzzing::check_as_checker(c3::fuzzing::as_text(data, size));
  c3::fuzzing::check_as_runtime(c3::fuzzing::as_text(data, size));
  return 0;
}
