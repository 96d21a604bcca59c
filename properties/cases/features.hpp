#pragma once

#include <optional>
#include <string>
#include <vector>

#include "c3/types/runtime.hpp"

namespace c3::check {

/// What a subject can be asked. docs/protocol.md describes each feature.
struct Features {
  std::string name;
  /// The language in which findings are shown.
  std::string language = "python";
  std::optional<std::string> root;
  std::vector<std::string> reserved;
  bool same_names = false;
  bool any_names = false;
  bool bad_bases = false;
  bool forward = false;
  bool rebase = false;
  bool classic = false;
  bool lookup = false;
  bool super = false;
  bool no_orders = false;
  bool scenarios = false;
  bool exact_errors = false;
  /// Whose rules scenarios follow.
  types::Version python;
  /// One of our own engines, held to more: exact reasons, the classes to blame, and self-checks.
  bool own_engine = false;

  /// The features of our own engines.
  static Features of_engine(std::string name) {
    Features features;
    features.name = std::move(name);
    features.same_names = features.any_names = features.bad_bases = features.forward =
        features.rebase = true;
    features.classic = features.scenarios = features.exact_errors = features.own_engine = true;
    return features;
  }
};

}  // namespace c3::check
