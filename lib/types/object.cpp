#include "c3/types/object.hpp"

namespace c3::types {

Value Namespace::find_indexed(Symbol name) const {
  const auto found = index_->find(name);
  return found == index_->end() ? nullptr : entries_[found->second].value;
}

void Namespace::set(Symbol name, Value value) {
  constexpr std::size_t kLongestScan = 16;
  if (!index_ && entries_.size() == kLongestScan) {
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

}  // namespace c3::types
