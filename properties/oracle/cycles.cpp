#include "properties/oracle/cycles.hpp"

// This must precede the algorithms, which would not see its overloads otherwise.
#include <boost/graph/vector_as_graph.hpp>

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/depth_first_search.hpp>
#include <boost/graph/strong_components.hpp>

template <>
struct boost::color_traits<c3::check::ConstraintGraph::Colour> {
  using Colour = c3::check::ConstraintGraph::Colour;
  static Colour white() { return Colour::white; }
  static Colour gray() { return Colour::gray; }
  static Colour black() { return Colour::black; }
};

namespace c3::check {
namespace {

struct BackEdgeFinder : boost::default_dfs_visitor {
  explicit BackEdgeFinder(bool& flag) : found(&flag) {}
  void back_edge(const auto& /*edge*/, const auto& /*graph*/) const { *found = true; }
  bool* found;
};

}  // namespace

std::vector<ClassList> components_bases_first(const HierarchyCase& graph) {
  std::vector<std::pair<std::size_t, std::size_t>> edges;
  for (ClassId id = 0; id < graph.size(); ++id) {
    for (const ClassId base : graph.bases(id)) edges.emplace_back(id, base);
  }
  const boost::compressed_sparse_row_graph<> inheritance(boost::edges_are_sorted, edges.begin(),
                                                         edges.end(), graph.size());
  std::vector<std::size_t> component_of(graph.size());
  std::vector<ClassList> components(boost::strong_components(
      inheritance,
      boost::make_iterator_property_map(component_of.begin(), boost::identity_property_map())));
  for (ClassId id = 0; id < graph.size(); ++id) components[component_of[id]].push_back(id);
  return components;
}

void ConstraintGraph::reset(ClassSpan members, std::size_t class_count) {
  if (successors_.size() < class_count) {
    successors_.resize(class_count);
    colours_.resize(class_count);
  }
  top_ = members.front();
  for (const ClassId member : members) {
    successors_[member].clear();
    colours_[member] = Colour::white;
  }
}

void ConstraintGraph::add_chain(ClassSpan chain) {
  ClassId before = top_;
  for (const ClassId member : chain) successors_[std::exchange(before, member)].push_back(member);
}

bool ConstraintGraph::has_cycle() {
  bool found = false;
  boost::depth_first_visit(
      successors_, top_, BackEdgeFinder(found),
      boost::make_iterator_property_map(colours_.begin(), boost::identity_property_map()));
  return found;
}

}  // namespace c3::check
