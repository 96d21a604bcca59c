#pragma once

#include <variant>

#include "properties/cases/hierarchy_case.hpp"
#include "properties/cases/program.hpp"
#include "properties/cases/scenario.hpp"

namespace c3::check {

/// One question for a subject.
using Case = std::variant<HierarchyCase, Scenario, Program>;

/// Calls whichever of `handlers` takes the kind of case that `visited` holds. A new kind of case
/// does not compile until every such call handles it.
template <typename Visited, typename... Handlers>
decltype(auto) by_kind(Visited& visited, Handlers... handlers) {
  struct Overloads : Handlers... {
    using Handlers::operator()...;
  };
  return std::visit(Overloads{handlers...}, visited);
}

/// The hierarchy in `reused`, to be overwritten. Its memory is kept if it held one already.
inline HierarchyCase& make_hierarchy(Case& reused) {
  auto* const held = std::get_if<HierarchyCase>(&reused);
  return held != nullptr ? *held : reused.emplace<HierarchyCase>();
}

/// The size that reports give: its classes, or its class statements.
std::size_t class_count(const Case& counted);

/// Whether it is a hierarchy of more than kSmallCase classes.
bool is_large(const Case& measured);

/// How many ordinary cases it is worth in a batch, if a subject's time is quadratic in the size.
std::size_t bulk_of(const Case& measured);

std::uint64_t content_hash(const Case& hashed);

/// The requests that one run of a subject was sent, up to the one with a failing case in it. Some
/// faults show only after earlier cases, or beside others in a request.
struct History {
  std::vector<std::vector<Case>> requests;
  /// Where the failing case is in the last request.
  std::size_t position = 0;

  [[nodiscard]] const Case& failing() const { return requests.back()[position]; }
  /// The number of cases that are asked before the failing one.
  [[nodiscard]] std::size_t earlier_cases() const;
};

}  // namespace c3::check
