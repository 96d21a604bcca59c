#pragma once

#include "c3/hierarchy/hierarchy.hpp"
#include "c3/linearize/buffer.hpp"

namespace c3 {

/// The general C3 merge, in O(entries + classes * log chains).
///
/// A class is in no chain's tail once all its predecessors are taken, and it is then the head of
/// every chain that holds it. So the textbook's "first good head" is the free class whose first
/// chain comes earliest, and a count and a heap replace all scanning.
class Merger {
 public:
  /// Merges any chains, even ones that repeat a class. Ids are below `class_count`.
  /// On a stall it returns false, and `taken()` holds what was merged until then.
  bool merge(std::span<const ClassList> chains, std::size_t class_count);
  [[nodiscard]] ClassSpan taken() const { return {taken_.data(), taken_count_}; }

  /// After a stall: appends the head of `chain` to `heads`, unless the chain is finished or an
  /// earlier call gave that head. Calls in chain order give the list in CPython's message.
  template <typename Chain>
  C3_CHECKED void append_stalled_head(const Chain& chain, ClassList& heads) {
    C3_ASSERT(taken_count_ < node_count_);
    for (const ClassId id : chain) {
      C3_ASSERT(has_node(id));
      Node& node = nodes_[node_of_[id]];
      if (node.waiting == 0) continue;
      if (!std::exchange(node.reported, true)) heads.push_back(id);
      return;
    }
  }

  // The steps of `merge`, for callers that can leave out what their chains share. Call `start`,
  // then `node` and `link` in any order, then `finish` once.

  /// Forgets the last merge. Ids in the new one must be below `class_count`.
  void start(std::size_t class_count);
  /// Notes that chain number `chain` holds `id`. Nodes are numbered from 0 as classes appear.
  C3_CHECKED std::uint32_t node(ClassId id, std::uint32_t chain) {
    C3_ASSERT(id < node_of_.size());
    std::uint32_t& index = node_of_[id];
    if (index < node_count_ && nodes_[index].id == id) {
      nodes_[index].chain = std::min(nodes_[index].chain, chain);
    } else {
      nodes_.reserve(node_count_ + 1);
      index = static_cast<std::uint32_t>(node_count_++);
      nodes_[index] = {id, chain, 0, kNoEdge, false};
    }
    return index;
  }
  /// Notes that the node `after` follows the node `before` in some chain.
  C3_CHECKED void link(std::uint32_t before, std::uint32_t after) {
    C3_ASSERT(before < node_count_ && after < node_count_);
    edges_.reserve(edge_count_ + 1);
    edges_[edge_count_] = {after, nodes_[before].first_edge};
    nodes_[before].first_edge = static_cast<std::uint32_t>(edge_count_++);
    ++nodes_[after].waiting;
  }
  /// Takes classes until none is free. Returns false on a stall, as `merge` does.
  bool finish();
  [[nodiscard]] std::size_t link_count() const { return edge_count_; }

 private:
  static constexpr std::uint32_t kNoEdge = ~std::uint32_t{0};
  struct Node {
    ClassId id;
    /// The earliest chain that holds the class.
    std::uint32_t chain;
    /// The links into this node whose source has not been taken. The node is free at 0.
    std::uint32_t waiting;
    std::uint32_t first_edge;
    /// Whether `append_stalled_head` has given this class.
    bool reported;
  };
  struct Edge {
    std::uint32_t to;
    std::uint32_t next;
  };

  C3_CHECKED [[nodiscard]] bool has_node(ClassId id) const {
    return id < node_of_.size() && node_of_[id] < node_count_ && nodes_[node_of_[id]].id == id;
  }

  /// The node of each class. Entries from earlier merges are not cleared, so an entry is valid only
  /// if the node that it names exists and holds that class.
  std::vector<std::uint32_t> node_of_;
  detail::Buffer<Node> nodes_;
  detail::Buffer<Edge> edges_;
  /// A min-heap of the free nodes, each with its chain in the high half and its index in the low.
  detail::Buffer<std::uint64_t> free_;
  detail::Buffer<ClassId> taken_;
  std::size_t node_count_ = 0;
  std::size_t edge_count_ = 0;
  std::size_t taken_count_ = 0;
};

}  // namespace c3
