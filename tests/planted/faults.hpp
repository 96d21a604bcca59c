// Faulty implementations, which the suite must find and shrink.
#pragma once

#include "properties/subjects/function.hpp"

namespace c3::planted {

struct Fault {
  std::string name;
  /// The fewest classes known to show it, a root included. The tests fail if they meet fewer.
  std::size_t minimum = 0;
  check::AnswerFunction answer;
  check::Features features;

  [[nodiscard]] check::ConnectionFactory connect() const {
    return [this] { return check::connect_directly(features, answer); };
  }
};

/// A subject that is only ever asked about hierarchies.
check::AnswerFunction on_hierarchies(
    std::function<void(const check::HierarchyCase&, check::Answer&)> answer);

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
void answer_with(const std::vector<ClassList>& orders, const check::HierarchyCase& asked,
                 check::Answer& answer);
/// The right order of each class, ignoring rebases.
std::vector<ClassList> right_orders(const check::HierarchyCase& asked);

}  // namespace c3::planted
