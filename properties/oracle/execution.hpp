#pragma once

#include "c3/types/version.hpp"
#include "properties/cases/scenario.hpp"
#include "properties/cases/trace.hpp"

namespace c3::types {
class Runtime;
}

namespace c3::check {

/// How the object model saw one statement.
struct StatementFacts {
  /// False if it was left out: see `execute`.
  bool ran = false;
  bool failed = false;
  /// It declares a Python 2 old-style class.
  bool classic = false;
  /// For a rebase: the first new-style base was `object` and no longer is, or the other way round.
  bool swaps_root = false;
  /// For a rebase: some descendant inherits from the changed class along two paths.
  bool above_diamond = false;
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
/// result would depend on native layouts or on when it collects garbage.
Execution execute(const Scenario& scenario, types::Runtime& runtime);
/// The same on the object model itself.
Execution execute(const Scenario& scenario, types::Version version);
/// The same without the cost of a trace.
SelfChecks check_model(const Scenario& scenario, types::Version version);

}  // namespace c3::check
