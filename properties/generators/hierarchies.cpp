#include "properties/generators/hierarchies.hpp"

#include <algorithm>

namespace c3::check {
namespace {

class Grower {
 public:
  Grower(Growth growth, Random& random, HierarchyCase& out, Oracle& oracle)
      : growth_(growth),
        random_(random),
        out_(out),
        oracle_(oracle),
        most_bases_(random.between(2, 4)),
        salt_(random.below(16)) {}

  void declare(ClassId id) {
    ClassDecl& declared = out_.classes[id];
    const bool is_last = id + 1 == out_.size();
    if (id > 0) choose_bases(id, is_last, declared.bases);
    if (growth_ == Growth::classic && (id > 0 || !out_.rooted)) choose_style(declared);
    if (out_.rooted && id > 0 && declared.bases.empty() && !declared.classic) {
      declared.bases.push_back(0);
      declared.implied_root = random_.one_in(2);
    }
    const bool may_fail =
        growth_ == Growth::rejections || growth_ == Growth::twins || growth_ == Growth::classic;
    if (oracle_.declare(declared.bases, declared.classic) != Status::ok &&
        !(may_fail && random_.one_in(2)))
      repair(declared.bases);
    if (growth_ == Growth::near_miss && is_last && declared.bases.size() > 1) {
      const std::size_t at = random_.below(declared.bases.size() - 1);
      std::swap(declared.bases[at],
                declared.bases[random_.between(at + 1, declared.bases.size() - 1)]);
      redeclare(declared.bases);
    }
  }

 private:
  Status redeclare(const ClassList& bases) {
    oracle_.retract();
    return oracle_.declare(bases);
  }

  /// Later classes first keeps subclasses ahead of their bases. If that is not enough, bases go.
  void repair(ClassList& bases) {
    if (std::ranges::is_sorted(bases, std::greater{})) bases.pop_back();
    std::ranges::sort(bases, std::greater{});
    while (redeclare(bases) != Status::ok) bases.pop_back();
  }

  void add(ClassList& bases, ClassId base) const {
    if (oracle_.accepts(base) && std::ranges::find(bases, base) == bases.end())
      bases.push_back(base);
  }

  void choose_bases(ClassId id, bool is_last, ClassList& bases) {
    if (growth_ == Growth::tree) return choose_unused(id, is_last, bases);
    if (growth_ == Growth::twins && random_.one_in(2)) {
      bases = out_.bases(id - 1 - random_.below(std::min<ClassId>(id, 3)));
      if (bases.size() > 1) return random_.shuffle(bases);
      bases.clear();
    }
    // Early classes are often unrelated, which gives later ones something to disagree about.
    const ClassId first = out_.rooted ? 1 : 0;
    const bool unrelated =
        growth_ != Growth::diamonds && !is_last && random_.below(id + 3 - first) < 2;
    if (unrelated || id == first) return;
    // A sibling of the previous class is the other side of a diamond.
    if (growth_ == Growth::diamonds && !is_last && id > first + 1 && random_.one_in(3))
      return add(bases, random_.pick(out_.bases(id - 1)));
    const std::size_t reach =
        growth_ == Growth::diamonds ? std::min<ClassId>(id - first, 4) : id - first;
    for (std::size_t wanted = random_.between(is_last ? 2 : 1, most_bases_ + (is_last ? 1 : 0));
         wanted > 0; --wanted) {
      add(bases, id - 1 - std::min(random_.below(reach), is_last ? random_.below(reach) : id));
    }
    if (growth_ == Growth::redundant && !bases.empty()) {
      for (std::size_t wanted = random_.below(3); wanted > 0; --wanted) {
        const ClassSpan ancestors = oracle_.order(random_.pick(bases));
        add(bases, random_.pick(ancestors));
      }
    }
    // Left to chance, most lists would have a redundant base, and true diamonds would be rare.
    if (growth_ == Growth::diamonds ||
        (growth_ != Growth::redundant && growth_ != Growth::near_miss && salt_ % 2 == 0))
      drop_redundant(bases);
    // Longer orders first keeps subclasses ahead of their bases without following declaration
    // order.
    if (!random_.one_in(3))
      std::ranges::sort(bases, std::greater{}, [&](ClassId base) {
        return std::pair(oracle_.order(base).size(), base ^ salt_);
      });
  }

  void drop_redundant(ClassList& bases) const {
    for (std::size_t i = bases.size(); i-- > 0;) {
      const auto inherits_it = [&](ClassId base) {
        return std::ranges::count(oracle_.order(base).subspan(1), bases[i]) != 0;
      };
      if (std::ranges::any_of(bases, inherits_it)) bases.erase(bases.begin() + i);
    }
  }

  void choose_unused(ClassId id, bool is_last, ClassList& bases) {
    if (id > (out_.rooted ? 1 : 0)) unused_.push_back(id - 1);
    random_.shuffle(unused_);
    for (std::size_t wanted = is_last ? id : random_.below(most_bases_);
         wanted > 0 && !unused_.empty(); --wanted) {
      bases.push_back(unused_.back());
      unused_.pop_back();
    }
  }

  void choose_style(ClassDecl& declared) {
    if (!std::ranges::all_of(declared.bases,
                             [&](ClassId base) { return out_.classes[base].classic; }))
      return;
    declared.classic = !random_.one_in(4);
    if (declared.classic || declared.bases.empty() || !out_.rooted) return;
    declared.bases.insert(declared.bases.begin() + random_.below(declared.bases.size() + 1), 0);
  }

  Growth growth_;
  Random& random_;
  HierarchyCase& out_;
  Oracle& oracle_;
  std::size_t most_bases_;
  /// Breaks ties between bases.
  ClassId salt_;
  ClassList unused_;
};

}  // namespace

void grow_hierarchy(Growth growth, std::size_t count, bool rooted, Random& random,
                    HierarchyCase& out, Oracle& oracle) {
  out.reset(count);
  out.rooted = rooted;
  oracle.clear();
  Grower grower(growth, random, out, oracle);
  for (ClassId id = 0; id < count; ++id) grower.declare(id);
  out.ask_all();
}

}  // namespace c3::check
