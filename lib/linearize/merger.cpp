#include "c3/linearize/merger.hpp"

#include <functional>

namespace c3 {

bool Merger::merge(std::span<const ClassList> chains, std::size_t class_count) {
  start(class_count);
  for (std::uint32_t chain = 0; chain < chains.size(); ++chain) {
    std::uint32_t before = 0;
    for (std::size_t i = 0; i < chains[chain].size(); ++i) {
      C3_ASSERT(chains[chain][i] < class_count);
      const std::uint32_t after = node(chains[chain][i], chain);
      if (i > 0) link(before, after);
      before = after;
    }
  }
  return finish();
}

void Merger::start(std::size_t class_count) {
  constexpr std::size_t kUsualSize = 64;
  if (node_of_.size() < class_count) node_of_.resize(class_count);
  nodes_.reserve(kUsualSize);
  edges_.reserve(kUsualSize);
  node_count_ = edge_count_ = 0;
}

bool Merger::finish() {
  free_.reserve(node_count_);
  taken_.reserve(node_count_);
  Node* const nodes = nodes_.data();
  std::uint64_t* const heap = free_.data();
  std::uint64_t* heap_end = heap;
  const auto release = [&](std::uint32_t index) {
    *heap_end++ = std::uint64_t{nodes[index].chain} << 32U | index;
    if (heap_end - heap > 1) std::push_heap(heap, heap_end, std::greater{});
  };
  for (std::uint32_t index = 0; index < node_count_; ++index) {
    if (nodes[index].waiting == 0) release(index);
  }
  std::size_t count = 0;
  while (heap_end != heap) {
    std::pop_heap(heap, heap_end--, std::greater{});
    const Node& best = nodes[static_cast<std::uint32_t>(*heap_end)];
    taken_[count++] = best.id;
    for (std::uint32_t edge = best.first_edge; edge != kNoEdge; edge = edges_[edge].next) {
      C3_ASSERT(nodes[edges_[edge].to].waiting != 0);
      if (--nodes[edges_[edge].to].waiting == 0) release(edges_[edge].to);
    }
  }
  taken_count_ = count;
  return count == node_count_;
}

}  // namespace c3
