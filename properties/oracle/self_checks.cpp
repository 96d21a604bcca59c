#include "properties/oracle/self_checks.hpp"

#include <algorithm>

namespace c3::check {

using namespace types;

void check_cache(Runtime& runtime, Classes classes, SelfChecks::Tally& tally) {
  for (const std::string_view text : kAttributeNames) {
    const Symbol name = runtime.symbol(text);
    for (Class* const owner : classes) {
      Value walked = nullptr;
      for (auto member = owner->mro.begin(); member != owner->mro.end() && walked == nullptr;
           ++member)
        walked = (*member)->attributes.find(name);
      tally.exercised |= walked != nullptr;
      if (runtime.lookup(owner, name) != walked && tally.breach.empty()) {
        tally.breach = "the cached lookup of " + owner->name + "." + std::string(text) +
                       " is not the first definition in its order";
      }
    }
  }
}

void check_metaclass(const Class* created, SelfChecks::Tally& tally) {
  // A custom order may leave an ancestor out, or hold a class that is none, and both count. So the
  // ancestors are collected from base lists and from orders.
  std::vector<const Class*> ancestors{created->type};
  for (std::size_t i = 0; i < ancestors.size(); ++i) {
    for (const auto* list : {&ancestors[i]->bases, &ancestors[i]->mro}) {
      for (const Class* next : *list) {
        if (std::ranges::find(ancestors, next) == ancestors.end()) ancestors.push_back(next);
      }
    }
  }
  for (const Class* base : created->bases) {
    if (base->classic) continue;
    tally.exercised |= !base->type->builtin;
    if (std::ranges::find(ancestors, base->type) == ancestors.end() && tally.breach.empty()) {
      tally.breach = "the metaclass of " + created->name +
                     " does not derive from that of its base " + base->name;
    }
  }
}

void check_cooperative_super(const Class* type, Symbol name, Values visits, Values cooperative,
                             SelfChecks::Tally& tally) {
  if (visits.empty()) return;
  std::vector<Value> expected;
  for (Class* const member : type->mro) {
    Value found = member->attributes.find(name);
    if (found == nullptr) continue;
    if (std::ranges::find(cooperative, found) == cooperative.end()) break;
    expected.push_back(member);
    if (member->classic) break;
  }
  tally.exercised |= expected.size() > 1;
  if (!std::ranges::equal(visits, expected) && tally.breach.empty()) {
    tally.breach = "a super() chain on an instance of " + type->name +
                   " does not visit each definition in its order once";
  }
}

std::vector<const void*> snapshot(Classes classes) {
  std::vector<const void*> state;
  for (const Class* owner : classes) {
    state.insert(state.end(), owner->bases.begin(), owner->bases.end());
    state.push_back(nullptr);
    state.insert(state.end(), owner->mro.begin(), owner->mro.end());
    for (const Entry& entry : owner->attributes.entries()) state.push_back(entry.value);
  }
  return state;
}

}  // namespace c3::check
