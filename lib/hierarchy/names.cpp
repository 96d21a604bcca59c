#include "c3/hierarchy/names.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <numeric>

namespace c3 {
namespace {

std::uint32_t hash_of(std::string_view name) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>{}(name));
}

/// Edits between two words, ignoring letter case. Anything above `most` is reported as `most + 1`.
std::size_t edit_distance(std::string_view left, std::string_view right, std::size_t most) {
  constexpr std::size_t kLongestCompared = 256;
  const auto same = [](char a, char b) {
    return std::tolower(static_cast<unsigned char>(a)) ==
           std::tolower(static_cast<unsigned char>(b));
  };
  while (!left.empty() && !right.empty() && same(left.front(), right.front())) {
    left.remove_prefix(1);
    right.remove_prefix(1);
  }
  if (left.size() > right.size()) std::swap(left, right);
  if (right.size() - left.size() > most || right.size() > kLongestCompared) return most + 1;
  std::vector<std::size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : left) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (same(letter, right[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
    if (std::ranges::min(row) > most) return most + 1;
  }
  return row.back();
}

bool is_last_part_of(std::string_view word, std::string_view qualified) {
  if (qualified.size() <= word.size() || !qualified.ends_with(word)) return false;
  const char separator = qualified[qualified.size() - word.size() - 1];
  return separator == '.' || separator == ':';
}

}  // namespace

NameIndex::NameIndex(const Hierarchy& hierarchy, std::size_t expected)
    : hierarchy_(&hierarchy),
      slots_(std::bit_ceil((2 * std::max(expected, hierarchy.size())) + 2)) {
  for (ClassId id = 0; id < hierarchy.size(); ++id) insert(id);
}

ClassId NameIndex::insert(ClassId id) {
  if (2 * (count_ + 1) > slots_.size()) grow();
  const std::uint32_t hash = hash_of(hierarchy_->name(id));
  Slot& slot = slots_[probe(hierarchy_->name(id), hash)];
  if (slot.id_plus_one == 0) {
    slot = {hash, id + 1};
    ++count_;
  }
  return slot.id_plus_one - 1;
}

std::optional<ClassId> NameIndex::find(std::string_view name) const {
  const Slot& slot = slots_[probe(name, hash_of(name))];
  return slot.id_plus_one == 0 ? std::nullopt : std::optional(slot.id_plus_one - 1);
}

std::size_t NameIndex::probe(std::string_view name, std::uint32_t hash) const {
  for (std::size_t at = hash;; ++at) {
    at &= slots_.size() - 1;
    const Slot& slot = slots_[at];
    if (slot.id_plus_one == 0 ||
        (slot.hash == hash && hierarchy_->name(slot.id_plus_one - 1) == name))
      return at;
  }
}

void NameIndex::grow() {
  std::vector<Slot> old(2 * slots_.size());
  old.swap(slots_);
  for (const Slot& slot : old) {
    if (slot.id_plus_one != 0)
      slots_[probe(hierarchy_->name(slot.id_plus_one - 1), slot.hash)] = slot;
  }
}

std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates) {
  std::size_t best_distance =
      std::min<std::size_t>((word.size() + 2) / 3, 3) + (word.size() > 1 ? 1 : 0);
  std::string_view best;
  for (const std::string_view candidate : candidates) {
    if (best_distance == 0) break;
    const std::size_t distance =
        is_last_part_of(word, candidate) ? 0 : edit_distance(word, candidate, best_distance - 1);
    if (distance < best_distance) {
      best_distance = distance;
      best = candidate;
    }
  }
  return best.empty() ? "" : "; did you mean '" + std::string(best) + "'?";
}

std::string did_you_mean(std::string_view word, const Hierarchy& hierarchy) {
  std::vector<std::string_view> names;
  names.reserve(hierarchy.size());
  for (ClassId id = 0; id < hierarchy.size(); ++id) names.push_back(hierarchy.name(id));
  return did_you_mean(word, names);
}

}  // namespace c3
