#include "properties/oracle/oracle.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "c3/text/errors.hpp"
#include "properties/oracle/cycles.hpp"

namespace c3::check {
namespace {

constexpr std::size_t kMostEntries = std::size_t{1} << 27;
constexpr std::uint32_t kNoArc = ~std::uint32_t{0};

template <typename T>
void ensure_size(std::vector<T>& items, std::size_t size) {
  if (items.size() < size) [[unlikely]]
    items.resize(size + (size / 2));
}

std::vector<bool> wanted_orders(const HierarchyCase& judged) {
  std::vector<bool> wanted(judged.size());
  const auto want = [&](ClassId id) {
    wanted[id] = true;
    for (const ClassId base : judged.bases(id)) wanted[base] = true;
  };
  std::ranges::for_each(judged.ask, want);
  for (ClassId id = 0; id < judged.size(); ++id) {
    if (judged.bases(id).size() != 1 || judged.classes[id].classic) want(id);
  }
  return wanted;
}

}  // namespace

void Oracle::clear() {
  records_.clear();
  used_ = 0;
}

Status Oracle::declare(ClassSpan bases, bool classic) {
  records_.emplace_back();
  decide(size() - 1, bases, classic);
  return records_.back().status;
}

void Oracle::retract() {
  used_ = records_.back().first;
  records_.pop_back();
}

void Oracle::judge(const HierarchyCase& judged) {
  clear();
  records_.resize(judged.size());
  is_wanted_.clear();
  if (judged.size() > kLargestGenerated) is_wanted_ = wanted_orders(judged);
  if (!judged.bases_come_first()) return judge_in_dependency_order(judged);
  for (ClassId id = 0; id < judged.size(); ++id) decide_in(judged, id);
}

void Oracle::judge_in_dependency_order(const HierarchyCase& judged) {
  for (const ClassList& component : components_bases_first(judged)) {
    for (const ClassId id : component) {
      if (component.size() > 1 || std::ranges::count(judged.bases(id), id) != 0) {
        records_[id].status = Status::cycle;
      } else {
        decide_in(judged, id);
      }
    }
  }
}

void Oracle::decide_in(const HierarchyCase& judged, ClassId id) {
  // The laws read the orders of all ancestors of a class whose own is up to this long.
  constexpr std::uint32_t kAlwaysStored = 64;
  const ClassList& bases = judged.bases(id);
  if (!is_wanted_.empty() && !is_wanted_[id] && accepts(bases[0]) &&
      records_[bases[0]].count >= kAlwaysStored) {
    records_[id] = {0, records_[bases[0]].count + 1, Status::ok, mixed(bases[0]), bases[0]};
  } else {
    decide(id, bases, judged.classes[id].classic);
  }
}

bool Oracle::accepts_all() const {
  return std::ranges::all_of(records_,
                             [](const Record& record) { return record.status == Status::ok; });
}

void Oracle::decide(ClassId id, ClassSpan bases, bool classic) {
  Record record{static_cast<std::uint32_t>(used_), 0, Status::ok, classic};
  std::size_t most = 1;
  for (const ClassId base : bases) {
    if (!accepts(base)) record.status = Status::bad_base;
    record.mixed |= mixed(base);
    most += records_[base].count;
  }
  if (record.status == Status::bad_base) {
    records_[id] = record;
    return;
  }
  most = std::min<std::size_t>(most, size());
  if (used_ + (2 * most) > kMostEntries)
    throw LimitError(
        "the oracle stores every order in full, and these are past its limit of 2^27 entries");
  ensure_size(entries_, used_ + (2 * most));
  ensure_size(rank_, size());

  ClassId* const ranked = entries_.data() + used_;
  std::uint32_t count = 0;
  ranked[count++] = id;
  if (bases.size() == 1 && !classic) {
    // One chain holds every ancestor, so only one ordering is admissible.
    ClassId stored = bases[0];
    for (; records_[stored].extends != kNoClass; stored = records_[stored].extends)
      ranked[count++] = stored;
    const std::uint32_t own = count;
    const std::uint32_t inherited = records_[stored].count;
    const ClassId* const from = keep_first(stored).data();
    count += inherited;
    for (std::uint32_t i = 0; i < own; ++i) ranked[count + i] = ranked[i];
    for (std::uint32_t i = 0; i < inherited; ++i) {
      ranked[own + i] = from[i];
      ranked[count + own + i] = from[inherited + i];
    }
  } else {
    for (const ClassId base : bases) {
      for (const ClassId member : keep_first(base)) {
        if (rank_[member] < count && ranked[rank_[member]] == member) continue;
        rank_[member] = count;
        ranked[count++] = member;
      }
    }
    if (classic || bases.empty()) {
      std::copy_n(ranked, count, ranked + count);
    } else if (!find_least_admissible(bases, count, ranked)) {
      std::fill_n(blockers_.begin(), count, 0);
      const bool repeats =
          std::ranges::any_of(bases, [&](ClassId base) { return blockers_[rank_[base]]++ != 0; });
      record.status = repeats ? Status::duplicate_base : Status::inconsistent;
    }
  }
  record.count = count;
  used_ += std::size_t{2} * count;
  records_[id] = record;
}

/// The least topological order of the chains' constraints: always the lowest unblocked rank next.
/// It is written after the `count` ranked classes.
bool Oracle::find_least_admissible(ClassSpan bases, std::uint32_t count, ClassId* ranked) {
  std::size_t most_arcs = 0;
  for (const ClassId base : bases) most_arcs += records_[base].count;
  const std::size_t words = (count + 63) / 64;
  ensure_size(blockers_, count);
  ensure_size(first_arc_, count);
  ensure_size(arcs_, most_arcs);
  ensure_size(unblocked_, words);
  for (std::uint32_t rank = 0; rank < count; ++rank) {
    blockers_[rank] = 0;
    first_arc_[rank] = kNoArc;
    unblocked_[rank / 64] = 0;
  }
  std::uint32_t arc_count = 0;
  const auto constrain = [&](std::uint32_t before, ClassSpan rest) {
    for (const ClassId member : rest) {
      const std::uint32_t after = rank_[member];
      arcs_[arc_count] = {after, first_arc_[before]};
      first_arc_[before] = arc_count++;
      ++blockers_[after];
      before = after;
    }
  };
  constrain(0, bases);
  for (const ClassId base : bases) constrain(rank_[base], order(base).subspan(1));

  unblocked_[0] = 1;
  std::uint32_t placed = 0;
  for (std::size_t word = 0; word < words;) {
    if (unblocked_[word] == 0) {
      ++word;
      continue;
    }
    const std::size_t rank =
        (64 * word) + static_cast<std::size_t>(std::countr_zero(unblocked_[word]));
    unblocked_[word] &= unblocked_[word] - 1;
    ranked[count + placed++] = ranked[rank];
    for (std::uint32_t arc = first_arc_[rank]; arc != kNoArc; arc = arcs_[arc].next) {
      const std::uint32_t to = arcs_[arc].to;
      unblocked_[to / 64] |= std::uint64_t{--blockers_[to] == 0} << (to % 64);
      word = std::min<std::size_t>(word, to / 64);
    }
  }
  return placed == count;
}

bool has_no_redundant_base(ClassSpan bases, const Oracle& oracle) {
  // Searching a long list once for each ancestor would be quadratic, so it is sorted first.
  constexpr std::size_t kShortList = 8;
  ClassList sorted;
  if (bases.size() > kShortList) sorted.assign(bases.begin(), bases.end());
  std::ranges::sort(sorted);
  const auto is_listed = [&](ClassId id) {
    return sorted.empty() ? std::ranges::find(bases, id) != bases.end()
                          : std::ranges::binary_search(sorted, id);
  };
  return std::ranges::none_of(bases, [&](ClassId base) {
    return std::ranges::any_of(oracle.keep_first(base).subspan(1), is_listed);
  });
}

std::vector<bool> apply_rebases(const HierarchyCase& declared, const std::vector<bool>* taken,
                                HierarchyCase& state, Oracle& oracle) {
  state = declared;
  state.rebases.clear();
  std::vector<bool> valid;
  for (const BasesChange& change : declared.rebases) {
    ClassList before = std::exchange(state.classes[change.id].bases, change.bases);
    oracle.judge(state);
    const bool made = oracle.accepts_all() && (taken == nullptr || (*taken)[valid.size()]);
    valid.push_back(oracle.accepts_all());
    if (made) {
      state.classes[change.id].implied_root = false;
    } else {
      state.classes[change.id].bases = std::move(before);
    }
  }
  oracle.judge(state);
  return valid;
}

}  // namespace c3::check
