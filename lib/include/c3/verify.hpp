// Runs the suite on your own C++ function, in process. Link c3::verify.
#pragma once

#include <c3/c3.hpp>
#include <functional>
#include <ostream>

namespace c3 {

/// Returns the order of one class, or nothing to reject it. Whatever it throws is a finding.
using OrderFunction = std::function<std::optional<ClassList>(const Hierarchy&, ClassId)>;

struct VerifyOptions {
  std::uint64_t seed = 1;
  /// The search ends at whichever of these it reaches first.
  std::uint64_t cases = 20'000;
  double seconds = 60;
  /// Shell patterns for the properties to check; none means all.
  std::vector<std::string> only = {};
  /// A known-findings file, and a folder in which to save findings. Either may be empty.
  std::filesystem::path known = {};
  std::filesystem::path out = {};

  // What the function can be given beyond bases-first hierarchies with distinct, plain names.
  bool same_names = false;
  bool any_names = false;
  bool bad_bases = false;
  bool forward = false;
  bool classic = false;
  /// It is given only hierarchies in which every class has an order.
  bool never_rejects = false;

  /// The longest wait for one answer, in seconds.
  double timeout = 10;
  /// By default the function runs in a forked copy of this process, so that its crash or hang is a
  /// finding. What it changes is then not seen here, and no other thread exists there. Set this to
  /// call it in this process instead.
  bool in_process = false;
};

struct VerifyFinding {
  std::string property;
  /// The smallest hierarchy found that breaks it.
  Hierarchy hierarchy;
};

struct VerifyResult {
  /// False if there is a finding, and also if too little was checked; `report` then says what.
  bool passed = false;
  std::uint64_t cases = 0;
  std::vector<VerifyFinding> findings;
  /// What `c3check verify` would print.
  std::string report;

  explicit operator bool() const { return passed; }
  friend std::ostream& operator<<(std::ostream& out, const VerifyResult& result) {
    return out << result.report;
  }
};

/// Calls `function` from this thread only, or from its forked copy. Throws InputError for a bad
/// known-findings file, and std::invalid_argument for a pattern in `only` that matches nothing.
VerifyResult verify(const OrderFunction& function, const VerifyOptions& options = {});

/// The body of a libFuzzer target: checks `function` on the hierarchy that the bytes stand for.
/// On a finding it prints the shrunk case and aborts. Returns 0.
int fuzz(const OrderFunction& function, const std::uint8_t* data, std::size_t size,
         const VerifyOptions& options = {});

}  // namespace c3
