#include "tests/planted/faults.hpp"

#include "c3/linearize/linearization.hpp"
#include "tests/planted/program_faults.hpp"

namespace c3::planted {

using namespace check;

AnswerFunction on_hierarchies(std::function<void(const HierarchyCase&, Answer&)> answer) {
  return [answer = std::move(answer)](const Case& asked, Answer& given) {
    answer(std::get<HierarchyCase>(asked), given);
  };
}

Features usual_features() {
  Features features;
  features.same_names = features.any_names = features.bad_bases = features.forward = true;
  return features;
}

const std::vector<Fault>& all_faults() {
  static const std::vector<Fault> all = [] {
    std::vector<Fault> faults;
    for (const auto add : {add_merge_faults, add_input_faults, add_state_faults, add_type_faults})
      add(faults);
    for (Fault& fault : faults) fault.features.name = fault.name;
    return faults;
  }();
  return all;
}

const Fault& find_fault(std::string_view name) {
  for (const auto list : {all_faults, program_faults}) {
    const auto found = std::ranges::find(list(), name, &Fault::name);
    if (found != list().end()) return *found;
  }
  throw std::invalid_argument("no planted fault is called " + mention(name));
}

void answer_with(const std::vector<ClassList>& orders, const HierarchyCase& asked, Answer& answer) {
  for (const ClassId id : asked.ask) {
    if (orders[id].empty()) {
      answer.verdicts.emplace_back();
    } else {
      answer.add(Status::ok, orders[id]);
    }
  }
}

std::vector<ClassList> right_orders(const HierarchyCase& asked) {
  Hierarchy hierarchy;
  to_hierarchy(asked, hierarchy);
  const Linearization all = linearize(hierarchy);
  std::vector<ClassList> orders(asked.size());
  for (ClassId id = 0; id < asked.size(); ++id) orders[id] = all.order(id).to_vector();
  return orders;
}

}  // namespace c3::planted
