#include "tests/benchmarks/tail_counting.hpp"

namespace c3::bench {

TailCounting::TailCounting(const Hierarchy& hierarchy) : in_tails_(hierarchy.size()) {
  arena_.reserve(8 * hierarchy.size());
  starts_.reserve(hierarchy.size() + 1);
  starts_[0] = 0;
  for (ClassId id = 0; id < hierarchy.size(); ++id) {
    const ClassSpan bases = hierarchy.bases(id);
    std::size_t most = 1;
    for (const ClassId base : bases) most += order(base).size();
    arena_.reserve(starts_[id] + most);
    ClassId* out = arena_.data() + starts_[id];
    *out++ = id;
    if (bases.size() == 1) {
      out = std::ranges::copy(order(bases[0]), out).out;
    } else if (!bases.empty()) {
      out = hierarchy.is_classic(id) ? keep_first(bases, out) : merge(bases, out);
    }
    starts_[id + 1] =
        out == nullptr ? starts_[id] : static_cast<std::uint32_t>(out - arena_.data());
  }
}

ClassId* TailCounting::merge(ClassSpan bases, ClassId* out) {
  chains_.clear();
  const auto add = [&](ClassSpan chain) {
    chains_.push_back({chain.data(), chain.data() + chain.size()});
    for (std::size_t i = 1; i < chain.size(); ++i) ++in_tails_[chain[i]];
  };
  for (const ClassId base : bases) add(order(base));
  add(bases);
  while (true) {
    const auto good = std::ranges::find_if(chains_, [&](Chain chain) {
      return chain.head != chain.end && in_tails_[*chain.head] == 0;
    });
    if (good == chains_.end()) break;
    const ClassId next = *good->head;
    *out++ = next;
    for (auto chain = good; chain != chains_.end(); ++chain) {
      if (chain->head == chain->end || *chain->head != next) continue;
      if (++chain->head != chain->end) --in_tails_[*chain->head];
    }
  }
  for (const Chain chain : chains_) {
    for (const ClassId* left = chain.head; left != chain.end; ++left) {
      in_tails_[*left] = 0;
      out = nullptr;
    }
  }
  return out;
}

ClassId* TailCounting::keep_first(ClassSpan bases, ClassId* out) {
  ClassId* const first = out;
  for (const ClassId base : bases) {
    for (const ClassId member : order(base)) {
      if (std::exchange(in_tails_[member], 1) == 0) *out++ = member;
    }
  }
  for (const ClassId member : ClassSpan(first, out)) in_tails_[member] = 0;
  return out;
}

}  // namespace c3::bench
