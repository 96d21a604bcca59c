#pragma once

#include <string>
#include <vector>

namespace c3::check {

/// Hooks called, in order, with their arguments; results ("= ..."); errors ("! Kind: message").
/// Each statement that runs opens with "# " and its number, counting from 1.
using Trace = std::vector<std::string>;

/// The laws about the model's own state, each with the first breach seen or "".
struct SelfChecks {
  struct Tally {
    bool exercised = false;
    std::string breach;
  };
  Tally cache, cooperative_super, metaclass, refusal, orders;

  void add(const SelfChecks& other) {
    for (const auto law : {&SelfChecks::cache, &SelfChecks::cooperative_super,
                           &SelfChecks::metaclass, &SelfChecks::refusal, &SelfChecks::orders}) {
      (this->*law).exercised |= (other.*law).exercised;
      if ((this->*law).breach.empty()) (this->*law).breach = (other.*law).breach;
    }
  }
};

}  // namespace c3::check
