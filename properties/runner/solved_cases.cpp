#include "properties/runner/solved_cases.hpp"

#include "c3/text/errors.hpp"
#include "properties/cases/case_file.hpp"
#include "properties/generators/case_stream.hpp"
#include "properties/generators/conform.hpp"
#include "properties/generators/shapes.hpp"
#include "properties/oracle/execution.hpp"
#include "properties/oracle/lookups.hpp"
#include "properties/runner/replay.hpp"
#include "properties/subjects/controls.hpp"
#include "properties/subjects/protocol.hpp"

namespace c3::check {
namespace {

Answer true_answer(const Scenario& scenario, const Features& features, Oracle& /*oracle*/) {
  Answer answer;
  answer.trace = execute(scenario, features.python).trace;
  return answer;
}

/// The right complaints are worked out as the case is written.
Answer true_answer(const Program& /*program*/, const Features& /*features*/, Oracle& /*oracle*/) {
  return {};
}

Answer true_answer(HierarchyCase& asked, const Features& features, Oracle& oracle) {
  Answer answer;
  conform(asked, features, oracle);
  plan_lookups(asked, features, oracle);
  HierarchyCase state;
  answer.rebased = apply_rebases(asked, nullptr, state, oracle);
  for (const ClassId id : asked.ask) answer.add(oracle.status(id), oracle.order(id));
  for (const Lookup& lookup : asked.lookups)
    answer.found.push_back(first_definition(lookup, oracle.order(lookup.on)));
  return answer;
}

std::string solve(Case& asked, const Features& features, Oracle& oracle) {
  const Answer answer =
      std::visit([&](auto& kind) { return true_answer(kind, features, oracle); }, asked);
  return encode_solved_case(asked, answer, features);
}

class ShapeSolver final : public ShapeWalk {
 public:
  ShapeSolver(std::size_t classes, const Features& features, const LineSink& sink)
      : ShapeWalk(classes), features_(features), sink_(sink) {}

 private:
  void on_shape() override {
    copy_shape(make_hierarchy(shape_));
    sink_(solve(shape_, features_, scratch_));
  }

  const Features& features_;
  const LineSink& sink_;
  Case shape_;
  Oracle scratch_;
};

}  // namespace

void solve_generated(std::uint64_t seed, std::uint64_t count, const Features& features,
                     const LineSink& sink) {
  CaseStream stream(features, seed);
  Case made;
  Oracle oracle;
  for (std::uint64_t index = 0; index < count; ++index) {
    stream.make(index, made);
    sink(solve(made, features, oracle));
  }
}

void solve_shapes(std::size_t classes, const Features& features, const LineSink& sink) {
  ShapeSolver(classes, features, sink).run();
}

void solve_files(std::span<const std::filesystem::path> paths, Features features,
                 const LineSink& sink) {
  for (const ProtocolFeature& feature : protocol_features())
    features.*feature.flag |= feature.effect == ProtocolFeature::Effect::widens_hierarchies;
  Oracle oracle;
  for (const std::filesystem::path& file : find_case_files(paths)) {
    Case read = read_case(file);
    if (std::holds_alternative<Program>(read)) {
      Features checker;
      prepare_for_checker(checker, std::nullopt);
      if (const std::string obstacle = obstacle_to(read, checker, oracle); !obstacle.empty())
        throw InputError(file.string(), 0, "cannot be exported for a checker; it " + obstacle);
      conform(read, checker, oracle);
      sink(solve(read, checker, oracle));
      continue;
    }
    sink(solve(read, features, oracle));
  }
}

}  // namespace c3::check
