#pragma once

#include "properties/findings/describer.hpp"
#include "properties/runner/report.hpp"

namespace c3::check {

/// Compares the cases of one job with what the known entries and the findings ask of a case. It
/// reads the report, which must not change during a call.
class Triggers {
 public:
  explicit Triggers(const Report& report) : report_(report), describer_(report.features) {}

  /// Whether the case is like one on which the subject has hung in this run, or a tool has crashed.
  /// Asking it would only cost another timeout, or many runs of the tool to bisect its batch.
  bool would_hang(const Case& asked);
  /// Whether the subject is known to take exponential time on such a case, if it has many paths.
  bool would_explode(const Case& asked);

  /// Notes the entries whose trigger a checked case meets.
  void note(const Case& asked);
  void write_to(std::span<KnownResult> known) const;

 private:
  bool is_covered(const Case& asked, Symptom symptom, bool needs_proof);

  const Report& report_;
  Describer describer_;
  /// By entry.
  std::vector<bool> met_;
};

}  // namespace c3::check
