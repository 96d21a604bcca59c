#include "c3/types/object.hpp"

namespace c3::types {

Value Namespace::find_indexed(Symbol name) const {
  const auto found = index_->find(name);
  return found == index_->end() ? nullptr : entries_[found->second].value;
}

void Namespace::set(Symbol name, Value value) {
  constexpr std::size_t kLongestScan = 16;
  if (!index_ && entries_.size() >= kLongestScan) {
    index_ = std::make_unique<std::unordered_map<Symbol, std::size_t>>();
    for (std::size_t i = 0; i < entries_.size(); ++i) index_->emplace(entries_[i].name, i);
  }
  std::size_t at = 0;
  if (index_) {
    at = index_->emplace(name, entries_.size()).first->second;
  } else {
    while (at < entries_.size() && entries_[at].name != name) ++at;
  }
  if (at == entries_.size()) {
    entries_.push_back({name, value});
  } else {
    entries_[at].value = value;
  }
}

bool Namespace::erase(Symbol name) {
  if (find(name) == nullptr) return false;
  std::erase_if(entries_, [&](const Entry& entry) { return entry.name == name; });
  // The positions have moved. The next `set` builds the index again.
  index_.reset();
  return true;
}

}  // namespace c3::types
