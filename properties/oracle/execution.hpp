#pragma once

#include "c3/types/version.hpp"
#include "properties/cases/scenario.hpp"
#include "properties/cases/trace.hpp"

namespace c3::types {
class Runtime;
}

namespace c3::check {

/// The cases that the code of one statement met, over the whole scenario. For a class statement,
/// that is the code of its members. A standalone program leaves out the code for the other cases.
struct CasesMet {
  /// A hook worked for a metaclass or its instance, or for another class or its instance.
  bool metaclass = false;
  bool plain_class = false;
  /// A hook's `self` was a subclass of the hook's class as well as an instance of it.
  bool own_subclass = false;
  /// A method was called on its class, and so without a `self`.
  bool no_self = false;
  /// An attribute that was read was no function, a function, or one that Python 2 wraps as an
  /// unbound method.
  bool value = false;
  bool function = false;
  bool unbound_method = false;
};

/// How the object model saw one statement.
struct StatementFacts {
  /// False if it was left out: see `execute`.
  bool ran = false;
  bool failed = false;
  /// It declares a Python 2 old-style class.
  bool classic = false;
  /// For a rebase: the best base was `object` and no longer is, or the other way round.
  bool swaps_root = false;
  /// For a rebase: some descendant inherits from the changed class along two paths.
  bool above_diamond = false;
  /// It bound a class or an instance, which hooks may later use as the latest one.
  bool binds_latest = false;
  CasesMet met;
};

struct Execution {
  Trace trace;
  std::vector<StatementFacts> facts;
  SelfChecks checks;
};

/// Whether the member exists in that version of Python and that style of class. One that does not
/// is left out of the class statement.
bool member_applies(const Attribute& member, types::Version version, bool classic);

/// Runs a scenario on a fresh `runtime`, which cannot be used afterwards. Any scenario is valid,
/// because a statement is left out if an operand is unbound or of the wrong kind, or if CPython's
/// result would depend on when it collects garbage. The scenario ends early, before the statement
/// at fault, if the model throws NotModelled.
Execution execute(const Scenario& scenario, types::Runtime& runtime);
/// The same on the object model itself.
Execution execute(const Scenario& scenario, types::Version version);
/// The same without the cost of a trace.
SelfChecks check_model(const Scenario& scenario, types::Version version);

}  // namespace c3::check
