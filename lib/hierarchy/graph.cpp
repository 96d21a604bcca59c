#include "c3/hierarchy/graph.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <stdexcept>

namespace c3 {

// Tarjan's strongly connected components, which come out bases first.
DependencyOrder dependency_order(const Hierarchy& hierarchy) {
  constexpr std::uint32_t kUnseen = 0;
  constexpr std::uint32_t kPlaced = std::numeric_limits<std::uint32_t>::max();
  struct Frame {
    ClassId id;
    std::uint32_t bases_done;
    std::uint32_t number;
  };
  DependencyOrder result{{}, std::vector<bool>(hierarchy.size())};
  if (hierarchy.bases_come_first()) {
    result.classes.resize(hierarchy.size());
    std::iota(result.classes.begin(), result.classes.end(), 0);
    return result;
  }
  result.classes.reserve(hierarchy.size());
  std::vector<std::uint32_t> low(hierarchy.size(), kUnseen);
  std::vector<Frame> path;
  ClassList open;
  const auto enter = [&](ClassId id) {
    open.push_back(id);
    low[id] = static_cast<std::uint32_t>(open.size());
    path.push_back({id, 0, low[id]});
  };

  for (ClassId start = 0; start < hierarchy.size(); ++start) {
    if (low[start] == kUnseen) enter(start);
    while (!path.empty()) {
      Frame& frame = path.back();
      const ClassSpan bases = hierarchy.bases(frame.id);
      if (frame.bases_done < bases.size()) {
        const ClassId base = bases[frame.bases_done];
        if (base >= hierarchy.size()) {
          throw std::out_of_range("class " + std::to_string(frame.id) +
                                  " has the undeclared base " + std::to_string(base));
        }
        if (low[base] == kUnseen) {
          enter(base);
          continue;
        }
        if (base == frame.id) result.on_cycle[base] = true;
        low[frame.id] = std::min(low[frame.id], low[base]);
        ++frame.bases_done;
        continue;
      }
      if (low[frame.id] == frame.number) {
        const ClassSpan component = ClassSpan(open).subspan(frame.number - 1);
        for (const ClassId member : component) {
          low[member] = kPlaced;
          if (component.size() > 1) result.on_cycle[member] = true;
          result.classes.push_back(member);
        }
        open.resize(frame.number - 1);
      }
      path.pop_back();
    }
  }
  return result;
}

void AncestorWalk::start(const Hierarchy& hierarchy, ClassId id) {
  C3_ASSERT(id < hierarchy.size());
  if (entered_in_.size() < hierarchy.size()) entered_in_.resize(hierarchy.size());
  ++walk_;
  result_.clear();
  enter(id);
}

bool AncestorWalk::enter(ClassId id) {
  C3_ASSERT(id < entered_in_.size());
  if (entered_in_[id] == walk_) return false;
  entered_in_[id] = walk_;
  path_.push_back({id, 0});
  return true;
}

ClassSpan AncestorWalk::keep_first(const Hierarchy& hierarchy, ClassId id) {
  start(hierarchy, id);
  result_.push_back(id);
  while (!path_.empty()) {
    const ClassSpan bases = hierarchy.bases(path_.back().id);
    if (path_.back().bases_done == bases.size()) {
      path_.pop_back();
    } else if (const ClassId base = bases[path_.back().bases_done++]; enter(base)) {
      result_.push_back(base);
    }
  }
  return result_;
}

// Keeping last visits equals the reversed right-to-left postorder, which needs no repeats.
ClassSpan AncestorWalk::keep_last(const Hierarchy& hierarchy, ClassId id) {
  start(hierarchy, id);
  while (!path_.empty()) {
    const ClassSpan bases = hierarchy.bases(path_.back().id);
    if (path_.back().bases_done == bases.size()) {
      result_.push_back(path_.back().id);
      path_.pop_back();
    } else {
      enter(bases[bases.size() - ++path_.back().bases_done]);
    }
  }
  std::ranges::reverse(result_);
  return result_;
}

}  // namespace c3
