// ClassTable as a state machine. After any run of additions, removals and changes of bases, it must
// equal what the reference makes of the same hierarchy from scratch.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <rapidcheck/state.h>

#include "c3/c3.hpp"

namespace c3 {
namespace {

using Command = rc::state::Command<Hierarchy, ClassTable>;

ClassId any_class(const Hierarchy& model) {
  RC_PRE(model.size() > 0U);
  return *rc::gen::resize(rc::kNominalSize,
                          rc::gen::inRange<ClassId>(0, static_cast<ClassId>(model.size())));
}

ClassList any_bases(const Hierarchy& model) {
  ClassList bases(model.size() == 0 ? 0 : *rc::gen::element(0U, 1U, 1U, 2U, 2U, 3U));
  std::ranges::generate(bases, [&] { return any_class(model); });
  if (*rc::gen::element(true, true, false)) std::ranges::sort(bases, std::greater{});
  return bases;
}

void assert_equals_rebuild(const Hierarchy& model, const ClassTable& table) {
  const std::vector<Resolution> rebuilt = linearize_reference(model);
  RC_ASSERT(format_hierarchy(table.hierarchy()) == format_hierarchy(model));
  for (ClassId id = 0; id < model.size(); ++id)
    RC_ASSERT(table.orders().resolution(id) == rebuilt[id]);
}

struct Add : Command {
  explicit Add(const Hierarchy& model)
      : bases(any_bases(model)),
        style(*rc::gen::weightedElement<Style>({{9, Style::modern}, {1, Style::classic}})) {}
  void checkPreconditions(const Hierarchy& model) const override {
    for (const ClassId base : bases) RC_PRE(base < model.size());
  }
  void apply(Hierarchy& model) const override { model.add("", bases, style); }
  void run(const Hierarchy& model, ClassTable& table) const override {
    table.add("", bases, style);
    assert_equals_rebuild(nextState(model), table);
  }
  void show(std::ostream& out) const override {
    out << (style == Style::classic ? "add classic " : "add ") << rc::toString(bases);
  }

  ClassList bases;
  Style style;
};

struct PopBack : Command {
  void checkPreconditions(const Hierarchy& model) const override {
    RC_PRE(model.size() > 0U);
    for (ClassId id = 0; id < model.size(); ++id)
      RC_PRE(std::ranges::count(model.bases(id), model.size() - 1) == 0);
  }
  void apply(Hierarchy& model) const override { model.pop_back(); }
  void run(const Hierarchy& model, ClassTable& table) const override {
    table.pop_back();
    assert_equals_rebuild(nextState(model), table);
  }
  void show(std::ostream& out) const override { out << "pop_back"; }
};

struct SetBases : Command {
  explicit SetBases(const Hierarchy& model) : id(any_class(model)), bases(any_bases(model)) {}
  void checkPreconditions(const Hierarchy& model) const override {
    RC_PRE(id < model.size());
    for (const ClassId base : bases) RC_PRE(base < model.size());
  }
  [[nodiscard]] bool is_valid(Hierarchy model) const {
    const std::vector<Resolution> before = linearize_reference(model);
    model.set_bases(id, bases);
    const std::vector<Resolution> after = linearize_reference(model);
    for (ClassId other = 0; other < model.size(); ++other) {
      if (after[other].status != Status::ok && (other == id || before[other].status == Status::ok))
        return false;
    }
    return true;
  }
  void apply(Hierarchy& model) const override {
    if (is_valid(model)) model.set_bases(id, bases);
  }
  void run(const Hierarchy& model, ClassTable& table) const override {
    RC_ASSERT(table.set_bases(id, bases).has_value() != is_valid(model));
    assert_equals_rebuild(nextState(model), table);
  }
  void show(std::ostream& out) const override {
    out << "set_bases of " << id << " to " << rc::toString(bases);
  }

  ClassId id;
  ClassList bases;
};

RC_GTEST_PROP(ClassTable, EqualsAFreshRebuildAfterEveryStep, ()) {
  ClassTable table;
  rc::state::check(Hierarchy(), table,
                   rc::state::gen::execOneOfWithArgs<Add, SetBases, SetBases, PopBack>());
}

}  // namespace
}  // namespace c3
