#include "properties/cases/program.hpp"

#include <algorithm>
#include <set>

#include "properties/cases/content_hash.hpp"
#include "properties/cases/labels.hpp"

namespace c3::check {
namespace {

std::vector<bool> reached_from(const Program& program, std::size_t last, bool with_metaclasses) {
  std::vector<bool> reached(program.steps.size());
  reached[last] = true;
  std::vector<std::size_t> pending{last};
  const auto follow = [&](const Use& use) {
    if (!use.is_step() || reached[use.step()]) return;
    reached[use.step()] = true;
    pending.push_back(use.step());
  };
  while (!pending.empty()) {
    const Step& step = program.steps[pending.back()];
    pending.pop_back();
    std::ranges::for_each(step.uses, follow);
    if (step.metaclass && with_metaclasses) follow(*step.metaclass);
  }
  return reached;
}

}  // namespace

const MethodDecl* Step::method(std::string_view wanted) const {
  const auto found = std::ranges::find(methods, wanted, &MethodDecl::name);
  return found == methods.end() ? nullptr : &*found;
}

std::vector<std::string> bound_names(const Program& program) {
  std::set<std::string_view> taken;
  for (const Step& step : program.steps) {
    if (!step.is_question() && !step.name.empty()) taken.insert(step.name);
  }
  std::vector<std::string> names;
  names.reserve(program.steps.size());
  std::size_t next = 0;
  for (const Step& step : program.steps) {
    std::string& name = names.emplace_back(step.is_question() ? "" : step.name);
    while (name.empty() && !step.is_question()) {
      name = default_name(next++);
      // T is the name of a type parameter.
      if (name == "T" || taken.contains(name)) name.clear();
    }
  }
  return names;
}

std::vector<std::string> step_labels(const Program& program) {
  std::vector<std::string> labels = bound_names(program);
  if (std::ranges::all_of(program.steps,
                          [](const Step& step) { return step.is_question() || step.name.empty(); }))
    return labels;
  const std::set<std::string> names(labels.begin(), labels.end());
  std::set<std::string> given;
  for (std::string& label : labels) {
    const std::string name = label;
    for (std::size_t number = 2;
         !name.empty() && (given.contains(label) || (label != name && names.contains(label)));
         ++number)
      label = name + "_" + std::to_string(number);
    given.insert(label);
  }
  return labels;
}

std::vector<std::size_t> dependency_order(const Program& program) {
  const std::size_t count = program.steps.size();
  std::vector<std::size_t> order;
  order.reserve(count);
  if (!program.stub) {
    for (std::size_t index = 0; index < count; ++index) order.push_back(index);
    return order;
  }
  std::vector<std::size_t> waits_for(count);
  std::vector<std::vector<std::size_t>> users(count);
  for (std::size_t index = 0; index < count; ++index) {
    for_each_use(program.steps[index], [&](const Use& use) {
      if (!use.is_step()) return;
      ++waits_for[index];
      users[use.step()].push_back(index);
    });
    if (waits_for[index] == 0) order.push_back(index);
  }
  for (std::size_t next = 0; next < order.size(); ++next) {
    for (const std::size_t user : users[order[next]]) {
      if (--waits_for[user] == 0) order.push_back(user);
    }
  }
  return order;
}

std::vector<bool> needed_by(const Program& program, std::size_t last) {
  return reached_from(program, last, true);
}

std::vector<bool> ancestry_of(const Program& program, std::size_t last) {
  return reached_from(program, last, false);
}

void reorder_steps(Program& edited, std::span<const std::size_t> order) {
  std::vector<Target> new_index(edited.steps.size());
  std::vector<Step> steps;
  steps.reserve(order.size());
  for (const std::size_t index : order) {
    new_index[index] = static_cast<Target>(steps.size());
    steps.push_back(std::move(edited.steps[index]));
  }
  for (Step& step : steps) {
    for_each_use(step, [&](Use& use) {
      if (use.is_step()) use.target = new_index[use.step()];
    });
  }
  edited.steps = std::move(steps);
}

void drop_steps(Program& edited, std::vector<bool> dropped) {
  std::vector<std::size_t> kept;
  for (const std::size_t index : dependency_order(edited)) {
    for_each_use(edited.steps[index], [&](const Use& use) {
      if (use.is_step() && dropped[use.step()]) dropped[index] = true;
    });
    if (!dropped[index]) kept.push_back(index);
  }
  std::ranges::sort(kept);
  reorder_steps(edited, kept);
}

std::size_t class_count(const Program& counted) {
  std::size_t count = 0;
  for (const Step& step : counted.steps)
    count += step.verb != Verb::define ? 0 : step.nested ? 2 : 1;
  return count;
}

std::uint64_t content_hash(const Program& hashed) {
  ContentHash hash;
  const auto add = [&](auto... parts) { (hash.add(static_cast<std::uint64_t>(parts)), ...); };
  add(hashed.stub, hashed.steps.size());
  for (const Step& step : hashed.steps) {
    add(step.verb, step.module, step.uses.size(), step.metaclass.has_value(), step.slots,
        step.nested, step.type_parameter, step.constant, step.methods.size());
    hash.add_all(step.name);
    for_each_use(step, [&](const Use& use) { add(use.target, use.argument, use.route); });
    for (const MethodDecl& method : step.methods) {
      hash.add_all(method.name);
      add(method.form);
    }
  }
  return hash.value;
}

}  // namespace c3::check
