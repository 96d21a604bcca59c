#include "properties/shrink/shrinker.hpp"

#include <unordered_set>

#include "properties/generators/conform.hpp"
#include "properties/shrink/passes.hpp"

namespace c3::check {

void Simplifications::add_pass(const auto& pass, const auto& from) {
  using Kind = std::remove_cvref_t<decltype(from)>;
  Edits<Kind> proposed;
  pass.propose(from, proposed);
  for (auto& edit : proposed) {
    edits_.push_back(
        {pass.name, [apply = std::move(edit)](Case& edited) { apply(std::get<Kind>(edited)); }});
  }
}

Simplifications::Simplifications(Case from, Features features, std::size_t first_edit,
                                 bool last_resort)
    : from_(std::move(from)),
      key_(simplicity_of(from_)),
      features_(std::move(features)),
      last_resort_(last_resort),
      first_edit_(first_edit) {
  by_kind(
      from_,
      [this](HierarchyCase& hierarchy) {
        hierarchy.lookups.clear();
        for (const Pass<HierarchyCase>& pass : hierarchy_passes()) add_pass(pass, hierarchy);
      },
      [this](Scenario& scenario) {
        for (const Pass<Scenario>& pass : scenario_passes()) add_pass(pass, scenario);
      },
      [this](Program& program) {
        for (const Pass<Program>& pass : program_passes()) add_pass(pass, program);
      });
  regular_ = edits_.size();
}

std::optional<Case> Simplifications::next(const std::function<bool(std::uint64_t)>& is_new) {
  while (true) {
    const auto* const hierarchy = std::get_if<HierarchyCase>(&from_);
    if (edits_done_ == regular_ && std::exchange(last_resort_, false) && hierarchy != nullptr)
      add_pass(kSmallerShapes, *hierarchy);
    if (edits_done_ == edits_.size()) return std::nullopt;
    last_edit_ = edits_done_ < regular_ ? (first_edit_ + edits_done_) % regular_ : edits_done_;
    ++edits_done_;
    Case candidate = from_;
    edits_[last_edit_].apply(candidate);
    // Many edits of a regular hierarchy give the same case, and conforming a large one is costly.
    const std::uint64_t unconformed = content_hash(candidate);
    if (!is_new(unconformed) || !conform(candidate, features_, oracle_) ||
        simplicity_of(candidate) >= key_)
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
  std::optional<Simplifications> candidates(std::in_place, failing, features, 0, test.last_resort);
  // An early candidate often fails, which wastes the rest of its batch. So batches start as small
  // as is economical, and grow while nothing in them fails.
  for (std::size_t wanted = 1; !test.give_up();) {
    wanted = std::min(std::max(wanted, test.cheap_batch()), test.largest_batch());
    offered.clear();
    std::vector<Case> batch;
    std::vector<std::size_t> edit_of;
    for (std::size_t room = wanted; room > 0;) {
      std::optional<Case> candidate = candidates->next(is_new);
      if (!candidate) break;
      room -= std::min(room, bulk_of(*candidate));
      batch.push_back(std::move(*candidate));
      edit_of.push_back(candidates->last_edit());
    }
    if (batch.empty()) return true;
    const std::optional<std::size_t> found = test.pick_failing(batch);
    wanted = found ? 1 : 4 * wanted;
    if (!found) continue;
    failing = std::move(batch[*found]);
    // The edits before that one have just been tried, and would mostly be in vain again.
    candidates.emplace(failing, features, edit_of[*found], test.last_resort);
    // The rest of the batch is not known to pass.
    for (const std::uint64_t hash : offered) passed.erase(hash);
  }
  return false;
}

}  // namespace c3::check
