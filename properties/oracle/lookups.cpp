#include "properties/oracle/lookups.hpp"

#include <algorithm>
#include <utility>

namespace c3::check {
namespace {

constexpr std::size_t kClassesProbed = 2;
constexpr std::size_t kPlacesProbed = 12;

/// The ancestors that `id` has whichever changes of bases the subject makes. `super()` may name
/// only those, since it raises an error for any other class.
std::vector<bool> certain_ancestry(HierarchyCase whole, ClassId id) {
  for (const BasesChange& change : std::exchange(whole.rebases, {})) {
    std::erase_if(whole.classes[change.id].bases,
                  [&](ClassId base) { return std::ranges::count(change.bases, base) == 0; });
  }
  return ancestry_of(whole, {&id, 1});
}

void plan_for(HierarchyCase& asked, ClassId id, const Oracle& oracle, const Features& features) {
  ClassList order(oracle.order(id).begin(), oracle.order(id).end());
  // Nothing can be defined in a built-in root.
  if (asked.rooted) std::erase(order, 0);
  if (order.empty()) return;
  const std::vector<bool> certain =
      asked.rebases.empty() ? std::vector(asked.size(), true) : certain_ancestry(asked, id);
  // The attribute is defined in the classes at the places from `first` up to `end`.
  const auto add = [&](ClassId after, std::size_t first, std::size_t end) {
    ClassList defined_in(order.begin() + first, order.begin() + std::min(end, order.size()));
    std::ranges::sort(defined_in);
    asked.lookups.push_back({id, after, std::move(defined_in)});
  };

  const std::size_t last = order.size() - 1;
  const std::size_t places = std::min(order.size(), kPlacesProbed);
  for (std::size_t k = 0; k < places; ++k) {
    const std::size_t at = places == 1 ? 0 : k * last / (places - 1);
    // An attribute of just two neighbours shows which comes first, so these pin the order down.
    if (features.lookup) add(kNoClass, at, at + 2);
    if (!features.super || asked.classes[order[at]].classic || !certain[order[at]]) continue;
    const std::size_t before = at - std::min<std::size_t>(at, 1);
    add(order[at], before, at + 3);
    // These must skip one class, skip all but the last, and find nothing.
    if (at + 2 <= last) add(order[at], at + 2, at + 4);
    if (at + 3 <= last) add(order[at], last, last + 1);
    if (at < last && k % 2 == 0) add(order[at], before, at + 1);
  }
  if (!features.lookup) return;
  // An attribute of a class that is no ancestor must not be found; nor one that is defined nowhere.
  const std::vector<bool> related = ancestry_of(asked, {&id, 1});
  ClassId stranger = asked.size() - 1;
  while (stranger != kNoClass && (related[stranger] || !oracle.accepts(stranger))) --stranger;
  const bool exists = stranger != kNoClass && !(asked.rooted && stranger == 0);
  asked.lookups.push_back({id, kNoClass, ClassList(exists ? 1 : 0, stranger)});
}

}  // namespace

void plan_lookups(HierarchyCase& asked, const Features& features, Oracle& oracle) {
  asked.lookups.clear();
  if (!features.lookup && !features.super) return;
  if (asked.rebases.empty()) {
    oracle.judge(asked);
  } else {
    HierarchyCase state;
    apply_rebases(asked, nullptr, state, oracle);
  }
  ClassList probed = asked.ask;
  std::ranges::sort(probed, std::greater{},
                    [&](ClassId id) { return std::pair(oracle.order(id).size(), id); });
  probed.erase(std::unique(probed.begin(), probed.end()), probed.end());
  probed.resize(std::min(probed.size(), kClassesProbed));
  for (const ClassId id : probed) plan_for(asked, id, oracle, features);
}

void thin_lookups(HierarchyCase& asked) {
  constexpr std::size_t kMostClassesWithAll = 4;
  constexpr std::uint64_t kOddsOfKeeping = 11;
  if (asked.size() <= kMostClassesWithAll || asked.lookups.empty()) return;
  const ClassId first = asked.lookups[0].on;
  std::uint64_t turn = content_hash(asked) >> 8U;
  std::erase_if(asked.lookups, [&](const Lookup& lookup) {
    const bool pins_order =
        lookup.on == first && lookup.after == kNoClass && lookup.defined_in.size() == 2;
    return !pins_order && turn++ % kOddsOfKeeping != 0;
  });
}

ClassSpan searched_by(const Lookup& lookup, ClassSpan order) {
  if (lookup.after == kNoClass) return order;
  const std::size_t skipped = std::ranges::find(order, lookup.after) - order.begin();
  return order.subspan(std::min(skipped + 1, order.size()));
}

ClassId first_definition(const Lookup& lookup, ClassSpan order) {
  const ClassSpan searched = searched_by(lookup, order);
  const auto found = std::ranges::find_first_of(searched, lookup.defined_in);
  return found == searched.end() ? kNoClass : *found;
}

}  // namespace c3::check
