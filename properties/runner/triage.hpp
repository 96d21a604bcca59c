#pragma once

#include <map>

#include "properties/runner/run.hpp"

namespace c3::check {

/// Turns failures into findings: shrinks them, confirms them, sets the known ones aside, and keeps
/// one finding for each fault.
///
/// A faulty subject fails thousands of cases, so most are not shrunk. One that a known entry or an
/// earlier finding covers is taken as a repeat, except for the first with each new mix of traits:
/// that one is shrunk, to see whether another fault hides behind the pattern.
class Triage {
 public:
  Triage(Report& report, const RunOptions& options) : report_(report), options_(options) {}

  /// Returns true unless the failure turned out to be known, or mere slowness. `origin` is the file
  /// that holds the case, if there is one.
  bool consider(const Failure& failure, Checker& checker, const std::filesystem::path& origin = {});
  /// Whether the search should end.
  [[nodiscard]] bool has_enough() const;
  /// The time that `consider` has taken, up to its own bound. The rest counts against the search.
  [[nodiscard]] double seconds_outside_search() const;

 private:
  bool classify(const Failure& failure, Checker& checker, const std::filesystem::path& origin);
  Signature signature_of(const Failure& failure, Checker& checker);
  std::optional<Failure> find_again(std::span<Case> cases, const Signature& wanted,
                                    Checker& checker, Patience patience);
  bool shrink_failure(Failure& failure, const Signature& raw, bool is_audit, Checker& checker);
  void add_finding(Finding finding, const Signature& signature,
                   const std::filesystem::path& origin);
  [[nodiscard]] KnownResult* find_known(const Signature& signature,
                                        bool (Signature::*accepts)(const Signature&) const) const;

  Report& report_;
  const RunOptions& options_;
  Diagnosis diagnosis_;
  /// By kind of failure: how many were shrunk, and the known entry that the last one turned out to
  /// be.
  std::map<std::string, std::pair<std::size_t, KnownResult*>> history_;
  /// How many failures were shrunk in the hope of a first case for each known entry.
  std::map<const KnownResult*, std::size_t> first_shrinks_;
  /// The laws that it takes to see the failure in hand.
  Depth depth_ = Depth::none;
  std::size_t audits_ = 0;
  std::size_t hangs_ = 0;
  double seconds_ = 0;
  double audit_seconds_ = 0;
};

}  // namespace c3::check
