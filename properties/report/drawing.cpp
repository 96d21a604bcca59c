#include <fmt/core.h>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/graphviz.hpp>
#include <sstream>

#include "c3/explain/conflict.hpp"
#include "properties/report/explanation.hpp"

namespace c3::check {
namespace {

/// The DOT attributes of a vertex or an edge.
struct Look {
  std::string attributes;
};
using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, Look, Look>;

/// For use between double quotes, where Graphviz would read backslashes and entities.
std::string escaped(std::string_view text) {
  std::string out;
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') out += '\\';
    out += letter == '&' ? "&amp;"
                         : std::string(1, static_cast<unsigned char>(letter) < ' ' ? ' ' : letter);
  }
  return out;
}

}  // namespace

std::string draw(const Hierarchy& hierarchy, const Linearization& orders, ClassId id) {
  AncestorWalk walk;
  const ClassSpan members = walk.keep_first(hierarchy, id);
  std::vector<std::size_t> vertex(hierarchy.size());
  std::vector<std::size_t> place(hierarchy.size());
  for (std::size_t i = 0; i < members.size(); ++i) vertex[members[i]] = i;
  std::size_t next_place = 0;
  for (const ClassId member : orders.order(id)) place[member] = ++next_place;

  Graph graph(members.size());
  for (const ClassId member : members) {
    const Status status = orders.status(member);
    std::string label = escaped(hierarchy.name(member));
    if (place[member] != 0) label += fmt::format("\\n#{}", place[member]);
    if (status != Status::ok) label += fmt::format("\\n{}", to_string(status));
    const char* const fill = status != Status::ok ? "mistyrose"
                             : member == id       ? "lightblue"
                                                  : "white";
    graph[vertex[member]].attributes = fmt::format(R"(label="{}", fillcolor={})", label, fill);
    const ClassSpan bases = hierarchy.bases(member);
    for (std::size_t i = 0; i < bases.size(); ++i) {
      boost::add_edge(
          vertex[member], vertex[bases[i]],
          {fmt::format(R"(label="{}")", bases.size() > 1 ? fmt::format(" {}", i + 1) : "")}, graph);
    }
  }
  ClassId culprit = id;
  while (orders.status(culprit) == Status::bad_base)
    culprit = orders.resolution(culprit).classes[0];
  for (const Constraint& constraint : find_conflict(hierarchy, orders, culprit).cycle) {
    const std::string look = fmt::format(
        R"(xlabel=" before, by {}", color=red, fontcolor=red, style=dashed, arrowhead=vee, constraint=false)",
        escaped(hierarchy.name(constraint.origin)));
    boost::add_edge(vertex[constraint.before], vertex[constraint.after], {look}, graph);
  }

  std::ostringstream out;
  const auto write_look = [&](std::ostream& stream, const auto& item) {
    stream << " [" << graph[item].attributes << ']';
  };
  boost::write_graphviz(out, graph, write_look, write_look, [](std::ostream& stream) {
    stream << "rankdir=BT; nodesep=0.7; ordering=out;\nnode [shape=box, "
              "style=\"rounded,filled\"];\nedge [arrowhead=empty, fontsize=11];\n";
  });
  return out.str();
}

}  // namespace c3::check
