// Runs the suite on your own C++ function, in process. Link c3::verify.
#pragma once

#include <c3/c3.hpp>
#include <functional>
#include <ostream>

namespace c3 {

/// Returns the order of one class, or nothing to reject it. Throwing is a finding.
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
};

struct VerifyFinding {
  std::string property;
  /// The smallest hierarchy found that breaks it.
  Hierarchy hierarchy;
};

struct VerifyResult {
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

/// Calls `function` from this thread only. Throws InputError for a bad known-findings file.
VerifyResult verify(const OrderFunction& function, const VerifyOptions& options = {});

/// The body of a libFuzzer target: checks `function` on the hierarchy that the bytes stand for.
/// On a finding it prints the shrunk case and aborts. Returns 0.
int fuzz(const OrderFunction& function, const std::uint8_t* data, std::size_t size,
         const VerifyOptions& options = {});

}  // namespace c3
