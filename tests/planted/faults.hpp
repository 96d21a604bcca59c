// Faulty implementations, which the suite must find and shrink.
#pragma once

#include "properties/subjects/subject.hpp"

namespace c3::planted {

struct Fault {
  std::string name;
  /// The fewest classes known to show it, a root included. The tests fail if they meet fewer.
  std::size_t minimum = 0;
  check::AnswerFunction answer;
  check::Features features;

  [[nodiscard]] std::unique_ptr<check::Subject> subject() const {
    return check::make_function_subject(features, answer);
  }
};

/// Any names, forward references and bad bases.
check::Features usual_features();

void add_merge_faults(std::vector<Fault>& faults);
void add_input_faults(std::vector<Fault>& faults);
void add_state_faults(std::vector<Fault>& faults);
void add_type_faults(std::vector<Fault>& faults);

const std::vector<Fault>& all_faults();
/// Throws std::invalid_argument.
const Fault& find_fault(std::string_view name);

/// Answers with the given order for each class; an empty one is a rejection.
void answer_with(const std::vector<ClassList>& orders, const check::Case& asked,
                 check::Answer& answer);
/// The right order of each class, ignoring rebases.
std::vector<ClassList> right_orders(const check::Case& asked);

}  // namespace c3::planted
