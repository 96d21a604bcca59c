#pragma once

#include "lib/types/runtime.hpp"
#include "properties/scenarios/scenario.hpp"

namespace c3::check {

/// Hooks called, in order, with their arguments; results ("= ..."); errors ("! Kind: message").
/// Each statement that runs opens with "# " and its number, counting from 1.
using Trace = std::vector<std::string>;

/// How the object model saw one statement.
struct StatementFacts {
  /// False if it was left out: see `execute`.
  bool ran = false;
  bool failed = false;
  bool classic = false;
  /// For a rebase: it swaps a first base `object` for another or back; a descendant is reached
  /// twice.
  bool swaps_root = false;
  bool above_diamond = false;
};

/// The laws about the model's own state, each with the first breach seen or "".
struct SelfChecks {
  struct Tally {
    bool exercised = false;
    std::string breach;
  };
  Tally cache, cooperative_super, metaclass, refusal;

  void add(const SelfChecks& other) {
    for (const auto law : {&SelfChecks::cache, &SelfChecks::cooperative_super,
                           &SelfChecks::metaclass, &SelfChecks::refusal}) {
      (this->*law).exercised |= (other.*law).exercised;
      if ((this->*law).breach.empty()) (this->*law).breach = (other.*law).breach;
    }
  }
};

struct Execution {
  Trace trace;
  std::vector<StatementFacts> facts;
  SelfChecks checks;
};

/// Whether a member has a meaning in that kind of class. Others are left out.
bool member_applies(const Attribute& member, types::Version version, bool classic);

/// Runs a scenario on a fresh `runtime`, which cannot be used afterwards. Any scenario is valid,
/// because a statement is left out if an operand is unbound or of the wrong kind, or if CPython's
/// result would depend on native layouts or on when it collects garbage.
Execution execute(const Scenario& scenario, types::Runtime& runtime);
/// The same on the object model itself.
Execution execute(const Scenario& scenario, types::Version version);

}  // namespace c3::check
