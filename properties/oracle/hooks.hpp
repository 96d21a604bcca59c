#pragma once

#include <map>

#include "c3/types/runtime.hpp"
#include "properties/oracle/execution.hpp"

namespace c3::check {

/// Whether the member is `__getattribute__`, `__setattr__` or `__delattr__`.
bool is_access_hook(std::string_view key);
/// The tuple that `__slots__` is for that behaviour. `y` is a bare string and `number` is 42.
std::vector<std::string_view> slot_names(std::string_view behaviour);

/// What the members of a scenario's classes do in the object model. The Python that does the same
/// is in python_members.cpp and python_helpers.cpp, and the comparison with CPython checks that the
/// two agree.
class Hooks {
 public:
  Hooks(types::Runtime& runtime, std::vector<std::string>& trace)
      : runtime_(runtime), trace_(trace) {}

  /// The class statement that a member belongs to.
  struct Owner {
    /// Where the statement's result will be, once it has run.
    const types::Value* value;
    /// Null unless a member calls `super()` without arguments.
    const types::Cell* class_cell;
    StatementFacts* facts;
  };

  /// The value of a member. The hooks of a classic class cannot use `super()`, so they only log.
  types::Value member(const std::string& class_name, const Owner& owner, const Attribute& member);
  types::Value function_metaclass(const std::string& name, const std::string& behaviour);
  types::Value alias(const std::string& name, std::vector<types::Value> entries);

  /// Calls `value` if it is a function or method.
  types::Value use(types::Value value, CasesMet& met);
  [[nodiscard]] std::string show(types::Value value) const;
  /// `entry` makes the line. It is not called if the line is not wanted.
  void log(const auto& entry) {
    if (!muted && keeps_trace) trace_.push_back(entry());
  }

  /// While this is set, nothing is logged.
  bool muted = false;
  bool keeps_trace = true;
  /// The last value that a statement bound, which `__new__=latest` returns.
  types::Value latest = nullptr;
  /// Whether `mro=extra` has put a class into an order.
  bool added_a_non_base = false;
  /// The owners of the `chain` members that have run.
  std::vector<types::Value> chain_visits;

 private:
  /// One member of one class. Its label, such as "A.__new__", names it in the trace.
  struct Site {
    std::string label;
    std::string key;
    std::string behaviour;
    Owner owner;

    [[nodiscard]] bool is_classic() const { return owner.facts->classic; }
    [[nodiscard]] CasesMet& met() const { return owner.facts->met; }
  };

  [[nodiscard]] std::string describe(const std::string& label,
                                     const types::Arguments& arguments) const;
  types::Value run_hook(const Site& site, const types::Arguments& arguments);
  types::Value run_new(const Site& site, const types::Arguments& arguments);
  types::Value run_getattr(const Site& site, const types::Arguments& arguments);
  types::Value run_access_hook(const Site& site, const types::Arguments& arguments);
  types::Value run_implicit_super(const Site& site, const types::Arguments& arguments);
  types::Value slots(const std::string& behaviour);
  types::Value run_chain(const Site& site, const types::Arguments& arguments);
  types::Value custom_order(const std::string& behaviour, types::Value target);
  types::Value next_definition(const Site& site, types::Value target);
  bool can_forward(const Site& site, types::Value self);
  types::Value attribute(const Site& site);
  types::Value descriptor(const Site& site);
  types::Value helper_class(const std::string& behaviour);

  types::Runtime& runtime_;
  std::vector<std::string>& trace_;
  std::map<std::string, types::Value> helper_classes_;
};

}  // namespace c3::check
