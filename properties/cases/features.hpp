#pragma once

#include <bitset>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "c3/types/version.hpp"
#include "properties/cases/traits.hpp"

namespace c3::check {

/// How a subject takes programs. Most of it is learnt from its controls.
struct ProgramSupport {
  /// It runs programs. Otherwise it is a checker, and only complains about their lines.
  bool runs_code = false;
  /// No version of Python was chosen, so it is judged only on what all versions agree on.
  bool any_version = false;
  /// It is asked about hierarchies as programs too.
  bool has_hierarchies_as_programs = false;
  Traits left_out;
  /// By the value of a types::Refusal.
  std::bitset<32> unchecked_refusals;
  /// The library classes that it does not have, each as the Target that names it.
  std::vector<std::int32_t> lacking;
  /// The size of the request with the controls, and how long it took.
  std::size_t control_cases = 0;
  double control_seconds = 0;
  /// Sentences for the report, on what was left out.
  std::vector<std::string> notes;
};

/// What a subject can be asked, and how it answers.
struct Features {
  std::string name;
  /// The language in which findings are shown.
  std::string language = "python";
  std::optional<std::string> root;
  std::vector<std::string> reserved;
  /// The most cases in one request.
  std::size_t max_batch = 1000;
  /// Whose rules scenarios and programs follow.
  types::Version python;
  /// The words in its greeting's list of features that mean nothing to us.
  std::vector<std::string> unknown;

  // The features of the protocol. Each has a row in `protocol_features()` and in docs/protocol.md.
  bool same_names = false;
  bool any_names = false;
  bool bad_bases = false;
  bool forward = false;
  bool rebase = false;
  bool classic = false;
  bool lookup = false;
  bool super = false;
  bool no_orders = false;
  bool omits_root = false;
  bool never_rejects = false;
  bool scenarios = false;
  bool exact_errors = false;
  bool programs = false;

  // What the protocol cannot carry.
  ProgramSupport support;
  /// Without these it is given no class that repeats a base, and no cycle even with `forward`.
  bool takes_repeated_bases = true;
  bool takes_cycles = true;
  /// It gives the one reason for a rejection that the library documents, where several apply.
  bool exact_reasons = false;
  /// It can be asked about subclasses of rejected classes, and about any mix of old-style and
  /// new-style classes, even one that Python 2 cannot declare.
  bool any_hierarchy = false;
  /// It makes the Inspections that a case asks for.
  bool inspections = false;
  /// It runs scenarios and programs on the object model itself, and reports the model's SelfChecks.
  bool self_checks = false;

  /// The features of our own engines.
  static Features of_engine(std::string name);
};

struct ProtocolFeature {
  enum class Effect : std::uint8_t {
    /// Hierarchies may have something more, which a saved case may therefore need.
    widens_hierarchies,
    /// More questions are asked, about each hierarchy or beside them.
    adds_questions,
    other,
  };
  /// As written in a greeting.
  std::string_view name;
  bool Features::* flag;
  Effect effect;
};

std::span<const ProtocolFeature> protocol_features();

/// The protocol's name for one of those flags.
std::string_view feature_name(bool Features::* flag);

}  // namespace c3::check
