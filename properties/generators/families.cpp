#include "properties/generators/families.hpp"

#include <algorithm>

#include "properties/generators/conform.hpp"
#include "properties/generators/hierarchies.hpp"

namespace c3::check {
namespace {

/// Adds `count` classes, each deriving from the one before, and returns the last.
ClassId extend_chain(HierarchyCase& out, ClassId from, std::size_t count) {
  for (; count > 0; --count) from = out.add({from});
  return from;
}

ClassList add_siblings(HierarchyCase& out, const ClassList& bases, std::size_t count) {
  ClassList siblings(count);
  for (ClassId& sibling : siblings) sibling = out.add(bases);
  return siblings;
}

void stack_diamonds(HierarchyCase& out, ClassId top, std::size_t size) {
  for (std::size_t count = 0; count < size / 3; ++count) top = out.add(add_siblings(out, {top}, 2));
}

void chain(HierarchyCase& out, std::size_t size, Random& /*random*/) {
  extend_chain(out, out.add({}), size - 1);
}

void diamonds(HierarchyCase& out, std::size_t size, Random& /*random*/) {
  stack_diamonds(out, out.add({}), size);
}

void many_bases(HierarchyCase& out, std::size_t size, Random& random) {
  ClassList bases = add_siblings(out, {}, size);
  random.shuffle(bases);
  out.add(std::move(bases));
}

void shared_ancestor(HierarchyCase& out, std::size_t size, Random& random) {
  const ClassId shared = extend_chain(out, out.add({}), random.below(3));
  ClassList bases = add_siblings(out, {shared}, size);
  if (random.one_in(2)) bases.push_back(shared);
  out.add(std::move(bases));
}

template <bool kMixinFirst>
void ladder(HierarchyCase& out, std::size_t size, Random& /*random*/) {
  ClassId rung = out.add({out.add({})});
  for (std::size_t count = 1; count < size / 2; ++count) {
    const ClassId mixin = out.add({0});
    rung = out.add(kMixinFirst ? ClassList{mixin, rung} : ClassList{rung, mixin});
  }
}

void redundant_chain(HierarchyCase& out, std::size_t size, Random& /*random*/) {
  extend_chain(out, out.add({}), 1);
  for (ClassId id = 2; id < size; ++id) out.add({id - 1, id - 2});
}

/// Two long tails, which only meet at the far end: there they contradict each other, or else
/// interleave.
template <bool kConflict>
void long_tails(HierarchyCase& out, std::size_t size, Random& random) {
  const ClassList ends = add_siblings(out, {}, 4);
  const ClassId left = extend_chain(out, out.add({ends[0], ends[1], ends[2]}), size);
  const ClassId right = extend_chain(
      out, out.add(kConflict ? ClassList{ends[2], ends[1]} : ClassList{ends[1], ends[3]}),
      random.one_in(2) ? size : 1);
  out.add(random.one_in(2) ? ClassList{left, right} : ClassList{right, left});
}

/// Many lists, of which only the first and the last have anything to do with each other.
template <bool kRepeat>
void distant_bases(HierarchyCase& out, std::size_t size, Random& random) {
  ClassList bases = add_siblings(out, {}, size);
  bases.push_back(kRepeat ? bases[0] : out.add({bases[0]}));
  if (!kRepeat && random.one_in(2)) std::swap(bases.front(), bases.back());
  out.add(std::move(bases));
}

void mixture(HierarchyCase& out, std::size_t size, Random& random) {
  Oracle oracle;
  grow_hierarchy(random.one_in(2) ? Growth::redundant : Growth::near_miss, size, false, random, out,
                 oracle);
}

/// A small hierarchy whose classes have high ids, or ids that lie far apart.
void crowd(HierarchyCase& out, std::size_t size, Random& random) {
  mixture(out, 8, random);
  ClassList order(out.size());
  for (ClassId id = 0; id < out.size(); ++id) order[id] = id;
  const ClassList extras = add_siblings(out, {}, size);
  order.insert(order.begin() + random.below(4), extras.begin(), extras.end());
  keep_classes(out, order);
}

/// A small hierarchy whose classes all have long orders.
void on_deep_base(HierarchyCase& out, std::size_t size, Random& random) {
  HierarchyCase small;
  mixture(small, 8, random);
  const ClassId deep = extend_chain(out, out.add({}), size - 1);
  for (ClassDecl& declared : small.classes) {
    for (ClassId& base : declared.bases) base += deep + 1;
    out.add(declared.bases.empty() ? ClassList{deep - random.below(2)} : declared.bases);
  }
}

/// A small hierarchy in which one class has a long chain of ancestors, or one to its subclasses. So
/// long orders meet short ones.
void with_long_branch(HierarchyCase& out, std::size_t size, Random& random) {
  HierarchyCase small;
  mixture(small, 8, random);
  const ClassId stretched = random.below(small.size() - 1);
  const bool above = random.one_in(2);
  ClassList new_ids;
  for (ClassId id = 0; id < small.size(); ++id) {
    ClassList bases = small.classes[id].bases;
    for (ClassId& base : bases) base = new_ids[base];
    if (id == stretched && above) bases.push_back(extend_chain(out, out.add({}), size - 1));
    new_ids.push_back(extend_chain(out, out.add(bases), id == stretched && !above ? size : 0));
  }
}

void forward_chain(HierarchyCase& out, std::size_t size, Random& /*random*/) {
  for (ClassId id = 1; id < size; ++id) out.add({id});
  out.add({});
  out.add({0});
}

void long_cycle(HierarchyCase& out, std::size_t size, Random& random) {
  chain(out, size, random);
  out.classes[0].bases = {out.size() - 1};
}

/// The control for stacked diamonds: as many classes and merges, and orders as long, but each
/// merge adds one path to the top where a diamond doubles them.
void stack_forks(HierarchyCase& out, ClassId top, std::size_t size) {
  ClassId bottom = top;
  for (std::size_t count = 0; count < size / 3; ++count) {
    const ClassId left = out.add({bottom});
    bottom = out.add({left, out.add({top})});
  }
}

void forks(HierarchyCase& out, std::size_t size, Random& /*random*/) {
  stack_forks(out, out.add({}), size);
}

/// A change at the top, which every class that `kStack` adds below must follow.
template <auto kStack>
void rebased(HierarchyCase& out, std::size_t size, Random& /*random*/) {
  const ClassId old_base = out.add({});
  const ClassId new_base = out.add({old_base});
  const ClassId top = out.add({old_base});
  kStack(out, top, size);
  out.rebases.push_back({top, {new_base}});
}

constexpr std::array kFamilies{
    Family{"chain", chain, nullptr, true},
    Family{"diamonds", diamonds, nullptr, true, true, forks},
    Family{"many-bases", many_bases, nullptr, true},
    Family{"shared-ancestor", shared_ancestor},
    Family{"ladder", ladder<false>, nullptr, true},
    Family{"mixin-first-ladder", ladder<true>},
    Family{"redundant-chain", redundant_chain, nullptr, false, true},
    Family{"far-conflict", long_tails<true>},
    Family{"far-interleaving", long_tails<false>},
    Family{"distant-repeat", distant_bases<true>},
    Family{"distant-subclass", distant_bases<false>},
    Family{"mixture", mixture, nullptr, false, true},
    Family{"crowd", crowd},
    Family{"deep-base", on_deep_base},
    Family{"long-branch", with_long_branch},
    Family{"forward-chain", forward_chain, &Features::forward},
    Family{"long-cycle", long_cycle, &Features::forward},
    Family{"rebased-chain", rebased<extend_chain>, &Features::rebase},
    Family{"rebased-diamonds", rebased<stack_diamonds>, &Features::rebase, true, true,
           rebased<stack_forks>},
};

}  // namespace

std::span<const Family> families() { return kFamilies; }

void build_family(const Family& family, std::size_t size, const Features& features, Random& random,
                  HierarchyCase& out, Oracle& oracle) {
  out.reset(0);
  family.build(out, size, random);
  out.ask = {out.size() - 1};
  conform(out, features, oracle);
}

}  // namespace c3::check
