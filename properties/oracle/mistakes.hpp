// Wrong algorithms that people really write, so that a finding can name the likely one.
#pragma once

#include "c3/hierarchy/hierarchy.hpp"

namespace c3::check {

/// The ways in which a merge can depart from C3.
struct MergeRules {
  enum class BaseList : std::uint8_t { last, first, omitted };
  BaseList base_list = BaseList::last;
  bool restarts_at_first_chain = true;
  bool reverses_bases = false;
  bool prefers_last_chain = false;
  /// On a stall it takes the first head anyway.
  bool forces_on_stall = false;
};

/// The order of each class under those rules; empty for a rejected one.
std::vector<ClassList> linearize_with(const Hierarchy& hierarchy, const MergeRules& rules);

struct Mistake {
  /// As written in known-findings files.
  std::string_view name;
  /// Completes "the answers match ...".
  std::string_view description;
  std::vector<ClassList> (*orders)(const Hierarchy&);
};

std::span<const Mistake> known_mistakes();

}  // namespace c3::check
