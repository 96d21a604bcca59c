#include "c3/linearize/older_orders.hpp"

#include <algorithm>
#include <ranges>

namespace c3 {

OlderOrders::OlderOrders(const Hierarchy& hierarchy, OlderOrder kind, Limits limits)
    : hierarchy_(hierarchy),
      kind_(kind),
      entries_left_(limits.stored_entries),
      statuses_(hierarchy.size(), Status::ok) {
  if (kind == OlderOrder::python22) {
    merged_.resize(hierarchy.size());
    place_.resize(hierarchy.size());
  }
  if (hierarchy.bases_come_first()) return;
  const DependencyOrder dependencies = dependency_order(hierarchy);
  for (const ClassId id : dependencies.classes) {
    if (dependencies.on_cycle[id]) {
      statuses_[id] = Status::cycle;
    } else if (std::ranges::any_of(hierarchy.bases(id),
                                   [&](ClassId base) { return status(base) != Status::ok; })) {
      statuses_[id] = Status::bad_base;
    }
  }
}

ClassSpan OlderOrders::order(ClassId id) {
  if (status(id) != Status::ok) return {};
  if (kind_ == OlderOrder::depth_first || hierarchy_.is_classic(id))
    return walk_.keep_first(hierarchy_, id);
  const ClassSpan keep_last = walk_.keep_last(hierarchy_, id);
  if (kind_ == OlderOrder::keep_last) return keep_last;

  for (const ClassId ancestor : ClassList(keep_last.rbegin(), keep_last.rend())) {
    if (hierarchy_.bases(ancestor).size() > 1 && !hierarchy_.is_classic(ancestor) &&
        merged_[ancestor].empty()) {
      merge_python22(ancestor);
    }
  }
  result_.clear();
  append_python22(id, result_);
  return result_;
}

/// Appends the Python 2.2 order of `id`. Only classes with several bases have theirs stored, so
/// this follows single bases until it reaches such a class, a classic class or a root.
void OlderOrders::append_python22(ClassId id, ClassList& out) {
  for (; !hierarchy_.is_classic(id) && hierarchy_.bases(id).size() == 1;
       id = hierarchy_.bases(id)[0])
    out.push_back(id);
  const ClassSpan rest =
      merged_[id].empty() ? walk_.keep_first(hierarchy_, id) : ClassSpan(merged_[id]);
  out.insert(out.end(), rest.begin(), rest.end());
}

// Python 2.2 starts with the class alone and merges in the order of each base, from the left. It
// walks the result so far. On reaching a class that the unread part of the base's order also has,
// it inserts the new classes that precede it there. What is still unread at the end is appended.
// Each base costs the length of its order plus that of the result.
void OlderOrders::merge_python22(ClassId id) {
  constexpr std::uint32_t kAbsent = 0;
  ClassList result{id};
  ClassList incoming;
  ClassList next;
  std::vector<bool> is_new;
  // Most orders are short, and growing these from nothing would take longer than merging them.
  constexpr std::size_t kUsualLength = 16;
  for (ClassList* const list : {&result, &incoming, &next}) list->reserve(kUsualLength);
  for (const ClassId base : hierarchy_.bases(id)) {
    incoming.clear();
    append_python22(base, incoming);
    for (std::uint32_t i = 0; i < incoming.size(); ++i) place_[incoming[i]] = i + 1;
    is_new.assign(incoming.size(), true);
    for (const ClassId member : result) {
      if (place_[member] != kAbsent) is_new[place_[member] - 1] = false;
    }
    next.clear();
    std::size_t read = 0;
    const auto insert_until = [&](std::size_t end) {
      for (; read < end; ++read) {
        if (is_new[read]) next.push_back(incoming[read]);
      }
    };
    for (const ClassId member : result) {
      insert_until(place_[member]);
      next.push_back(member);
    }
    insert_until(incoming.size());
    for (const ClassId member : incoming) place_[member] = kAbsent;
    result.swap(next);
    if (result.size() > entries_left_)
      throw LimitError("the Python 2.2 merges need more than the limit of stored entries");
    entries_left_ -= result.size();
  }
  merged_[id] = std::move(result);
}

}  // namespace c3
