#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "c3/types/version.hpp"

namespace c3::check {

/// What a subject can be asked, and how it answers.
struct Features {
  std::string name;
  /// The language in which findings are shown.
  std::string language = "python";
  std::optional<std::string> root;
  std::vector<std::string> reserved;
  /// The most cases in one request.
  std::size_t max_batch = 1000;
  /// Whose rules scenarios follow.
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

  // What the protocol cannot carry.
  /// It gives the one reason for a rejection that the library documents, where several apply.
  bool exact_reasons = false;
  /// It can be asked about subclasses of rejected classes, and about any mix of old-style and
  /// new-style classes, even one that Python 2 cannot declare.
  bool any_hierarchy = false;
  /// It makes the Inspections that a case asks for.
  bool inspections = false;
  /// It runs scenarios on the object model itself, and reports the model's SelfChecks.
  bool self_checks = false;

  /// The features of our own engines.
  static Features of_engine(std::string name);
};

struct ProtocolFeature {
  enum class Effect : std::uint8_t {
    /// Hierarchies may have something more, which a saved case may therefore need.
    widens_hierarchies,
    /// More questions are asked about each hierarchy.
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
