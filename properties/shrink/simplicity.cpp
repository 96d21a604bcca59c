#include "properties/shrink/simplicity.hpp"

namespace c3::check {
namespace {

SimplicityKey key_of(const HierarchyCase& measured) {
  SimplicityKey key;
  key.parts = measured.size();
  key.steps = measured.rebases.size();
  key.questions = measured.ask.size();
  for (ClassId id = 0; id < measured.size(); ++id) {
    const ClassDecl& declared = measured.classes[id];
    const bool only_root = measured.rooted && declared.bases == ClassList{0};
    key.links += only_root ? 0 : declared.bases.size();
    // An old-style class counts twice, since making it new-style may leave the root implied.
    key.oddities += (declared.classic ? 2U : 0U) + (declared.name.empty() ? 0U : 1U) +
                    (declared.implied_root ? 1U : 0U);
    for (const ClassId base : declared.bases) key.oddities += base >= id ? 1 : 0;
    key.name_bytes += declared.name.size();
    key.ids.push_back(declared.bases.size());
    key.ids.insert(key.ids.end(), declared.bases.begin(), declared.bases.end());
  }
  for (const BasesChange& change : measured.rebases) {
    key.links += change.bases.size();
    key.ids.insert(key.ids.end(), change.bases.begin(), change.bases.end());
  }
  key.ids.insert(key.ids.end(), measured.ask.begin(), measured.ask.end());
  return key;
}

SimplicityKey key_of(const Scenario& measured) {
  SimplicityKey key;
  key.parts = measured.size();
  for (const Statement& statement : measured) {
    // A member counts twice, since it is a whole function to read.
    key.links +=
        statement.operands.size() + (2 * statement.members.size()) + (statement.metaclass ? 1 : 0);
    const bool has_arguments = statement.action == Action::call && !statement.argument.empty();
    key.oddities += statement.action == Action::make || has_arguments ? 1 : 0;
    for (const Attribute& member : statement.members)
      key.oddities += member.value == member_kind(member.key).behaviours.front() ? 0 : 1;
    key.name_bytes += statement.name.size();
    for (const Reference operand : statement.operands)
      key.ids.push_back(static_cast<std::size_t>(operand - kType));
  }
  return key;
}

SimplicityKey key_of(const Program& measured) {
  SimplicityKey key;
  key.parts = class_count(measured);
  key.oddities = measured.stub ? 1 : 0;
  for (std::size_t index = 0; index < measured.steps.size(); ++index) {
    const Step& step = measured.steps[index];
    key.steps += step.verb == Verb::define ? 0 : 1;
    // A type parameter counts for more than the base `Generic[T]`, which does the same.
    key.links += step.methods.size() + (step.slots == Slots::none ? 0U : 1U) +
                 (step.constant ? 1U : 0U) + (step.type_parameter ? 2U : 0U);
    key.oddities +=
        step.module + static_cast<std::size_t>(step.slots) + (step.verb == Verb::create ? 1U : 0U);
    key.name_bytes += step.name.size();
    for (const MethodDecl& method : step.methods)
      key.oddities += static_cast<std::size_t>(method.form);
    for_each_use(step, [&](const Use& use) {
      ++key.links;
      key.oddities += (use.argument == TypeArgument::none ? 0U : 1U) +
                      (use.route == Route::direct ? 0U : 1U) +
                      (use.is_step() && use.step() > index ? 1U : 0U);
      key.ids.push_back(static_cast<std::uint32_t>(use.is_step() ? use.target : ~use.target));
    });
  }
  return key;
}

}  // namespace

SimplicityKey simplicity_of(const Case& measured) {
  return std::visit([](const auto& kind) { return key_of(kind); }, measured);
}

}  // namespace c3::check
