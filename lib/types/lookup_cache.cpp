#include "c3/types/lookup_cache.hpp"

#include <algorithm>
#include <utility>

namespace c3::types {

Value LookupCache::walk_and_remember(Class* owner, Symbol name) {
  Value found = nullptr;
  for (auto member = owner->mro.begin(); member != owner->mro.end() && found == nullptr; ++member)
    found = (*member)->attributes.find(name);
  // A custom order may hold classes whose changes would never reach `owner` through subclasses.
  if (owner->custom_order) return found;
  if (owner->version == 0) {
    // If a class has a version then so have its ancestors, which lets `forget` stop early.
    for (Class* const member : owner->mro) {
      if (member->version == 0) member->version = ++last_version_;
    }
  }
  line_for(owner, name) = {owner->version, name, found};
  return found;
}

void LookupCache::forget(Class* changed) {
  if (std::exchange(changed->version, 0) == 0) return;
  for (std::vector<Class*> pending = changed->subclasses; !pending.empty();) {
    Class* const member = pending.back();
    pending.pop_back();
    if (std::exchange(member->version, 0) != 0)
      pending.insert(pending.end(), member->subclasses.begin(), member->subclasses.end());
  }
}

void LookupCache::make_room_for(std::size_t classes) {
  constexpr std::size_t kLinesPerClass = 8;
  constexpr std::size_t kMostLines = 8192;
  if (lines_.size() < std::min(kLinesPerClass * classes, kMostLines))
    lines_.assign(2 * lines_.size(), {});
}

}  // namespace c3::types
