#include "c3/explain/cure.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

namespace c3 {
namespace {

/// Changed base lists, by position in the ancestry.
using Edits = std::map<ClassId, ClassList>;

/// Tries edits on a copy of one class's ancestry, in which bases come first and the class is last.
class CureSearch {
 public:
  CureSearch(const Hierarchy& hierarchy, const Linearization& orders, ClassId id,
             std::size_t budget)
      : whole_(hierarchy), whole_orders_(orders), budget_(budget) {
    AncestorWalk walk;
    const ClassSpan ancestors = walk.keep_last(hierarchy, id);
    original_ids_.assign(ancestors.rbegin(), ancestors.rend());
    ClassList local(hierarchy.size());
    for (const ClassId member : original_ids_) {
      ClassList bases;
      for (const ClassId base : hierarchy.bases(member)) bases.push_back(local[base]);
      local[member] = ancestry_.add("", bases, hierarchy.style(member));
    }
    target_ = local[id];
  }

  Cures run() {
    Cures cures;
    const bool repeats = whole_orders_.status(original_ids_.back()) == Status::duplicate_base;
    if (!repeats) reorder(cures);
    spent_ = 0;
    remove(cures);
    spent_ = 0;
    if (!repeats && cures.reordering.empty()) control(cures);
    cures.cut_short = cut_short_;
    return cures;
  }

 private:
  [[nodiscard]] ClassList bases_of(ClassId id, const Edits& edits) const {
    const auto edited = edits.find(id);
    return edited != edits.end()
               ? edited->second
               : ClassList(ancestry_.bases(id).begin(), ancestry_.bases(id).end());
  }

  bool out_of_budget() {
    cut_short_ |= spent_ > budget_;
    return spent_ > budget_;
  }

  /// Linearizes the edited ancestry into `trial_`.
  bool gives_order(const Edits& edits) {
    constexpr std::size_t kOverhead = 100;
    edited_ = ancestry_;
    for (const auto& [id, bases] : edits) edited_.set_bases(id, bases);
    trial_.assign(edited_);
    spent_ += kOverhead;
    for (ClassId id = 0; id <= target_; ++id) {
      for (const ClassId base : edited_.bases(id))
        spent_ += edited_.bases(id).size() > 1 ? trial_.order(base).size() : 1;
    }
    return trial_.status(target_) == Status::ok;
  }

  /// The edits as a cure, or nothing if they break a class outside the ancestry.
  Cure confirmed(const Edits& edits) {
    Cure cure;
    Hierarchy cured = whole_;
    for (auto [id, bases] : edits) {
      for (ClassId& base : bases) base = original_ids_[base];
      cured.set_bases(original_ids_[id], bases);
      cure.push_back({original_ids_[id], std::move(bases)});
    }
    spent_ += 4 * cured.size();
    const Linearization after = linearize(cured);
    for (ClassId id = 0; id < cured.size(); ++id) {
      if (after.status(id) != Status::ok && whole_orders_.status(id) == Status::ok) return {};
    }
    return cure;
  }

  /// Breadth-first over single moves, nearest classes first.
  void reorder(Cures& cures) {
    std::set<Edits> seen{{}};
    bool any_gave_order = false;
    for (std::deque<Edits> queue{{}}; !queue.empty(); queue.pop_front()) {
      for (ClassId id = target_ + 1; id-- > 0;) {
        const ClassList bases = bases_of(id, queue.front());
        for (std::size_t move = 0; bases.size() > 1 && move < bases.size() * bases.size(); ++move) {
          if (out_of_budget()) return;
          Edits edits =
              with_move(queue.front(), id, bases, move / bases.size(), move % bases.size());
          spent_ += bases.size() + (10 * edits.size());
          if (!seen.insert(edits).second) continue;
          if (gives_order(edits)) {
            any_gave_order = true;
            cures.reordering = confirmed(edits);
            if (!cures.reordering.empty()) return;
          }
          queue.push_back(std::move(edits));
        }
      }
    }
    cures.no_reordering_helps = !any_gave_order;
  }

  [[nodiscard]] Edits with_move(Edits edits, ClassId id, ClassList bases, std::size_t from,
                                std::size_t to) const {
    const ClassId moved = bases[from];
    bases.erase(bases.begin() + static_cast<std::ptrdiff_t>(from));
    bases.insert(bases.begin() + static_cast<std::ptrdiff_t>(to), moved);
    if (std::ranges::equal(bases, ancestry_.bases(id))) {
      edits.erase(id);
    } else {
      edits[id] = std::move(bases);
    }
    return edits;
  }

  void remove(Cures& cures) {
    const ClassSpan bases = ancestry_.bases(target_);
    for (std::size_t count = 1; count < bases.size() && cures.removal.empty(); ++count) {
      std::vector<char> dropped(bases.size());
      std::fill_n(dropped.rbegin(), count, 1);
      do {
        if (out_of_budget()) return;
        ClassList kept;
        for (std::size_t i = 0; i < bases.size(); ++i) {
          if (dropped[i] == 0) kept.push_back(bases[i]);
        }
        const Edits edits{{target_, kept}};
        if (!gives_order(edits)) continue;
        cures.removal_keeps_ancestors = trial_.order(target_).size() == ancestry_.size();
        if (cures.removal.empty() || cures.removal_keeps_ancestors)
          cures.removal = confirmed(edits);
      } while (!cures.removal_keeps_ancestors && std::ranges::next_permutation(dropped).found);
    }
  }

  /// The total order is falling position in the ancestry, which is the keep-last order.
  void control(Cures& cures) {
    Edits edits;
    for (ClassId id = 0; id <= target_; ++id) {
      if (ancestry_.bases(id).size() < 2) continue;
      const std::set<ClassId> declared(ancestry_.bases(id).begin(), ancestry_.bases(id).end());
      std::set<ClassId> listed = declared;
      for (ClassList missing = out_of_turn(edits, id, listed); !missing.empty();
           missing = out_of_turn(edits, id, listed)) {
        const std::size_t before = listed.size();
        listed.insert(missing.begin(), missing.end());
        // Only a classic ancestor can keep a listed pair out of turn.
        if (out_of_budget() || listed.size() == before) return;
      }
      for (const ClassId base : std::set(listed)) {
        if (declared.contains(base) || out_of_budget()) continue;
        listed.erase(base);
        if (!out_of_turn(edits, id, listed).empty()) listed.insert(base);
      }
      edits[id] = base_list(id, listed);
      if (std::ranges::equal(edits[id], ancestry_.bases(id))) edits.erase(id);
    }
    cures.redundant_bases = confirmed(edits);
  }

  /// A classic class may repeat a base, and this cure removes none.
  [[nodiscard]] ClassList base_list(ClassId id, const std::set<ClassId>& listed) const {
    const ClassList descending(listed.rbegin(), listed.rend());
    ClassList declared = bases_of(id, {});
    std::ranges::sort(declared, std::greater{});
    ClassList bases;
    std::ranges::set_union(declared, descending, std::back_inserter(bases), std::greater{});
    return bases;
  }

  /// With `listed` as its bases: the first class that `id` takes too early and the one that was
  /// due.
  ClassList out_of_turn(Edits& edits, ClassId id, const std::set<ClassId>& listed) {
    edits[id] = base_list(id, listed);
    gives_order(edits);
    const ClassList order = trial_.order(id).to_vector();
    if (order.empty()) return {*listed.begin()};
    ClassList sorted = order;
    std::ranges::sort(sorted, std::greater{});
    const auto [taken, due] = std::ranges::mismatch(order, sorted);
    return taken == order.end() ? ClassList{} : ClassList{*taken, *due};
  }

  const Hierarchy& whole_;
  const Linearization& whole_orders_;
  std::size_t budget_;
  std::size_t spent_ = 0;
  bool cut_short_ = false;
  ClassList original_ids_;
  Hierarchy ancestry_;
  ClassId target_ = 0;
  Hierarchy edited_;
  Linearization trial_;
};

}  // namespace

Cures find_cures(const Hierarchy& hierarchy, const Linearization& orders, ClassId id,
                 std::size_t budget) {
  if (orders.status(id) != Status::inconsistent && orders.status(id) != Status::duplicate_base)
    return {};
  return CureSearch(hierarchy, orders, id, budget).run();
}

}  // namespace c3
