// The questions about cycles that the laws leave to Boost.Graph.
#pragma once

#include "properties/cases/hierarchy_case.hpp"

namespace c3::check {

/// The strongly connected components of the inheritance graph, each after those it inherits from.
std::vector<ClassList> components_bases_first(const HierarchyCase& graph);

/// The union of a class's chains, as a directed graph. It keeps its memory between uses.
class ConstraintGraph {
 public:
  enum class Colour : std::uint8_t { white, gray, black };

  /// Starts the graph of `members`: a class, then its ancestors, all below `class_count`.
  void reset(ClassSpan members, std::size_t class_count);
  void add_chain(ClassSpan chain);
  [[nodiscard]] bool has_cycle();

 private:
  ClassId top_ = 0;
  std::vector<ClassList> successors_;
  std::vector<Colour> colours_;
};

}  // namespace c3::check
