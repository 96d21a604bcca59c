#include "properties/shrink/shrinker.hpp"

#include <unordered_set>

#include "properties/generators/conform.hpp"

namespace c3::check {
namespace {

/// Compared from the left: the counts that matter most, then the base lists themselves.
std::vector<std::size_t> complexity(const Case& measured) {
  std::size_t edges = 0;
  std::size_t oddities = 0;
  std::size_t name_bytes = 0;
  std::vector<std::size_t> details;
  for (ClassId id = 0; id < measured.size(); ++id) {
    const ClassDecl& declared = measured.classes[id];
    const bool only_root = measured.rooted && declared.bases == ClassList{0};
    edges += only_root ? 0 : declared.bases.size();
    oddities += (declared.classic ? 2U : 0U) + (declared.name.empty() ? 0U : 1U) +
                (declared.implied_root ? 1U : 0U);
    name_bytes += declared.name.size();
    for (const ClassId base : declared.bases) oddities += base >= id ? 1 : 0;
    details.push_back(declared.bases.size());
    details.insert(details.end(), declared.bases.begin(), declared.bases.end());
  }
  for (const BasesChange& change : measured.rebases) {
    edges += change.bases.size();
    details.insert(details.end(), change.bases.begin(), change.bases.end());
  }
  for (const Statement& statement : measured.scenario) {
    edges +=
        statement.operands.size() + (2 * statement.members.size()) + (statement.metaclass ? 1 : 0);
    name_bytes += statement.name.size();
    oddities += statement.action == Action::make ||
                        (statement.action == Action::call && !statement.argument.empty())
                    ? 1
                    : 0;
    for (const Attribute& member : statement.members)
      oddities += member.value == "forward" || member.value == "value" ? 0 : 1;
    for (const Reference operand : statement.operands)
      details.push_back(static_cast<std::size_t>(operand - kType));
  }
  details.insert(details.begin(),
                 {measured.size() + measured.scenario.size(), measured.rebases.size(), edges,
                  oddities, measured.ask.size(), name_bytes});
  details.insert(details.end(), measured.ask.begin(), measured.ask.end());
  return details;
}

}  // namespace

bool is_simpler(const Case& left, const Case& right) {
  return complexity(left) < complexity(right);
}

Simplifications::Simplifications(Case from, Features features, std::size_t first_edit)
    : from_(std::move(from)), features_(std::move(features)), first_edit_(first_edit) {
  from_.lookups.clear();
  edits_ = from_.is_scenario() ? scenario_edits(from_) : hierarchy_edits(from_);
}

std::optional<Case> Simplifications::next(const std::function<bool(std::uint64_t)>& is_new) {
  while (true) {
    if (edits_done_ == edits_.size()) last_resorts_ = smaller_shapes(from_);
    if (edits_done_ == edits_.size() + last_resorts_.size()) return std::nullopt;
    Case candidate = from_;
    ++edits_done_;
    (edits_done_ <= edits_.size() ? edits_[last_edit()]
                                  : last_resorts_[edits_done_ - edits_.size() - 1])(candidate);
    // Many edits of a regular hierarchy give the same case, and conforming a large one is costly.
    const std::uint64_t unconformed = content_hash(candidate);
    if (!is_new(unconformed) || !conform(candidate, features_, oracle_) ||
        !is_simpler(candidate, from_))
      continue;
    if (const std::uint64_t hash = content_hash(candidate); hash == unconformed || is_new(hash))
      return candidate;
  }
}

bool shrink(Case& failing, const Features& features, const ShrinkTest& test) {
  std::unordered_set<std::uint64_t> passed;
  std::vector<std::uint64_t> offered;
  const auto is_new = [&](std::uint64_t hash) {
    const bool added = passed.insert(hash).second;
    if (added) offered.push_back(hash);
    return added;
  };
  std::optional<Simplifications> candidates(std::in_place, failing, features);
  // An early candidate often fails, which wastes the rest of its batch, so batches start small.
  for (std::size_t wanted = 4; !test.give_up(); wanted = std::min<std::size_t>(4 * wanted, 256)) {
    offered.clear();
    std::vector<Case> batch;
    std::vector<std::size_t> edit_of;
    for (std::size_t room = std::min(wanted, test.batch_size()); room > 0;) {
      std::optional<Case> candidate = candidates->next(is_new);
      if (!candidate) break;
      room -= std::min<std::size_t>(room, 1 + (candidate->size() / kSmallCase));
      batch.push_back(std::move(*candidate));
      edit_of.push_back(candidates->last_edit());
    }
    if (batch.empty()) return true;
    if (const std::optional<std::size_t> found = test.first_failing(batch)) {
      failing = std::move(batch[*found]);
      // The edits before that one have just failed, and would mostly fail again.
      candidates.emplace(failing, features, edit_of[*found]);
      wanted = 1;
      // The rest of the batch is not known to pass.
      for (const std::uint64_t hash : offered) passed.erase(hash);
    }
  }
  return false;
}

}  // namespace c3::check
