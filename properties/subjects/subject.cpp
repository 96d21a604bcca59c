#include "properties/subjects/subject.hpp"

#include "c3/linearize/class_table.hpp"
#include "properties/oracle/execution.hpp"

namespace c3::check {
namespace {

class FunctionSubject final : public Subject {
 public:
  FunctionSubject(Features features, AnswerFunction function)
      : features_(std::move(features)), function_(std::move(function)) {}

  [[nodiscard]] const Features& features() const override { return features_; }
  [[nodiscard]] std::size_t batch_size() const override { return 64; }
  [[nodiscard]] bool can_time_out() const override { return false; }

  std::size_t answer(std::span<const Case> cases, std::span<Answer> answers,
                     Patience /*patience*/) override {
    const Stopwatch stopwatch;
    for (std::size_t i = 0; i < cases.size(); ++i) {
      answers[i].clear();
      try {
        function_(cases[i], answers[i]);
      } catch (const std::exception& error) {
        answers[i].fail(Outcome::error, error.what());
      }
      if (std::ranges::any_of(answers[i].entries,
                              [&](ClassId id) { return id >= cases[i].size(); })) {
        answers[i].fail(Outcome::error, "an order holds an id that is no class of the hierarchy");
      }
    }
    add_busy_seconds(stopwatch.seconds());
    return cases.size();
  }

 private:
  Features features_;
  AnswerFunction function_;
};

void add_verdicts(const Case& asked, const Linearization& orders, Answer& answer) {
  for (const ClassId id : asked.ask) {
    if (const std::optional<Rejection> rejection = orders.rejection(id)) {
      answer.add(rejection->reason, rejection->classes);
    } else {
      answer.add(Status::ok, orders.order(id));
    }
  }
}

}  // namespace

std::unique_ptr<Subject> make_function_subject(Features features, AnswerFunction function) {
  return std::make_unique<FunctionSubject>(std::move(features), std::move(function));
}

AnswerFunction engine_function() {
  return [hierarchy = Hierarchy(), orders = Linearization()](const Case& asked,
                                                             Answer& answer) mutable {
    if (asked.is_scenario()) {
      Execution execution = execute(asked.scenario, types::Version{});
      // Python 2 mode matters most where a class has no bases, and is classic there.
      if (std::ranges::any_of(asked.scenario, [](const Statement& statement) {
            return statement.action == Action::define && statement.operands.empty();
          })) {
        execution.checks.add(execute(asked.scenario, types::Version{2, 7}).checks);
      }
      answer.trace = std::move(execution.trace);
      answer.self_checks = std::move(execution.checks);
    } else if (asked.rebases.empty()) {
      to_hierarchy(asked, hierarchy);
      orders.assign(hierarchy);
      add_verdicts(asked, orders, answer);
    } else {
      ClassTable table;
      for (const ClassDecl& declared : asked.classes)
        table.add("", declared.bases, declared.classic ? Style::classic : Style::modern);
      for (const BasesChange& change : asked.rebases)
        answer.rebased.push_back(!table.set_bases(change.id, change.bases));
      add_verdicts(asked, table.orders(), answer);
    }
  };
}

std::unique_ptr<Subject> make_engine_subject() {
  return make_function_subject(Features::of_engine("the built-in engines"), engine_function());
}

}  // namespace c3::check
