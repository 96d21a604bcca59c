// The steps of an investigation that ask about similar cases, to learn what the fault needs.
#include <unordered_set>

#include "properties/generators/conform.hpp"
#include "properties/generators/neighbours.hpp"
#include "properties/runner/investigation.hpp"
#include "properties/shrink/shrinker.hpp"

namespace c3::check {
namespace {

/// Each crash costs a restart, so a crash gets this many times fewer neighbours.
constexpr std::size_t kCostOfCrash = 25;

/// A base may be repeated only because that takes fewer classes. This gives each repeat its own.
HierarchyCase without_repeats(const HierarchyCase& shrunk) {
  HierarchyCase plain = shrunk;
  for (ClassId id = 0; id < shrunk.size(); ++id) {
    std::set<ClassId> listed;
    for (std::size_t at = 0; at < shrunk.bases(id).size(); ++at) {
      if (listed.insert(shrunk.bases(id)[at]).second) continue;
      const ClassId fresh = plain.add({});
      plain.classes[id].bases[at] = fresh;
    }
  }
  return plain;
}

HierarchyCase with_at_most(std::size_t bases, HierarchyCase hierarchy) {
  for (ClassDecl& declared : hierarchy.classes)
    declared.bases.resize(std::min(declared.bases.size(), bases));
  return hierarchy;
}

}  // namespace

std::optional<Facts> Investigation::ask_plainer(const Keeps& keeps) {
  const auto* const shrunk = std::get_if<HierarchyCase>(&simplest_);
  if (shrunk == nullptr || finding_.history || finding_.flaky) return std::nullopt;
  std::vector<HierarchyCase> versions;
  // These few requests are made even when shrinking has used up its time, since that is when they
  // tell the most.
  if (!finding_.minimal && is_large(simplest_))
    versions = {with_at_most(0, *shrunk), with_at_most(1, *shrunk)};
  if (has_time()) versions.push_back(without_repeats(*shrunk));

  Features bases_first = checker_.features();
  bases_first.forward = !shrunk->bases_come_first();
  Oracle oracle;
  for (HierarchyCase& version : versions) {
    if (version == *shrunk || !conform(version, bases_first, oracle)) continue;
    Case asked = std::move(version);
    if (is_hang()) {
      if (seems_to_hang(asked, keeps)) return describer_.describe(asked);
    } else if (const std::optional<Sighting> kept = ask({&asked, 1}, keeps)) {
      return describer_.describe(kept->failure);
    }
  }
  return std::nullopt;
}

Investigation::Respellings Investigation::ask_respelt(const Keeps& keeps) {
  constexpr std::size_t kTries = 24;
  const auto* const shrunk = std::get_if<HierarchyCase>(&simplest_);
  if (shrunk == nullptr || is_large(simplest_) || !can_explore() || !has_time()) return {};
  Random random(content_hash(simplest_));
  Oracle oracle;
  std::set<std::uint64_t> seen{content_hash(simplest_)};
  std::vector<Case> cases;
  for (std::size_t tries = 0;
       tries < kTries && cases.size() < std::max(largest_batch(), kSmallestBatch); ++tries) {
    HierarchyCase respelt = *shrunk;
    respell(respelt, random);
    if (conform(respelt, checker_.features(), oracle) && seen.insert(content_hash(respelt)).second)
      cases.emplace_back(std::move(respelt));
  }
  checker_.check_all(cases, {.depth = depth_});
  Respellings result;
  std::set<std::uint64_t> failed;
  for (Sighting& sighting : std::exchange(checker_.sightings, {})) {
    if (Facts facts = describer_.describe(sighting.failure);
        keeps(facts) && failed.insert(sighting.number).second) {
      result.failing.push_back(std::move(facts));
    } else {
      others_.push_back(std::move(sighting));
    }
  }
  result.any_passed = failed.size() < cases.size();
  return result;
}

void Investigation::explore(std::size_t neighbours, double seconds) {
  constexpr std::size_t kMostGrowth = 6;
  const double end = budget_.elapsed() + seconds;
  const Case start = *finding_.failure.failing;
  const bool crashes = found_.failure.violation.symptom == Symptom::crash;
  std::vector<Case> failing{start};
  std::unordered_set<std::uint64_t> seen{content_hash(start)};
  Random random(content_hash(start));
  Oracle oracle;
  for (std::size_t left = neighbours / (crashes ? kCostOfCrash : 1);
       left > 0 && budget_.elapsed() < end;) {
    std::vector<Case> batch;
    for (std::size_t room = crashes ? 1 : largest_batch(); room > 0 && left > 0;) {
      Case neighbour = random.one_in(4) ? start : random.pick(failing);
      for (std::size_t changes = random.between(1, 3); changes > 0; --changes) {
        mutate(neighbour, checker_.features(), random);
        if (!conform(neighbour, checker_.features(), oracle)) neighbour = start;
      }
      // A class is not judged after a wrong ancestor, so subclasses are often asked about first.
      if (auto* const hierarchy = std::get_if<HierarchyCase>(&neighbour);
          hierarchy != nullptr && random.one_in(2))
        std::ranges::sort(hierarchy->ask, std::greater{});
      left -= std::min(left, bulk_of(start));
      if (!seen.insert(content_hash(neighbour)).second) continue;
      room -= std::min(room, bulk_of(neighbour));
      batch.push_back(std::move(neighbour));
    }
    for (std::span<Case> rest = batch; !rest.empty() && budget_.elapsed() < end;)
      rest = rest.subspan(checker_.check_some(next_request(rest, subject_.cost())));
    const Case* last = nullptr;
    for (Sighting& sighting : std::exchange(checker_.sightings, {})) {
      const Case& failed = *sighting.failure.failing;
      // Each hang would cost a timeout, so one is enough.
      if (sighting.failure.violation.symptom == Symptom::hang) left = 0;
      if (std::exchange(last, &failed) != &failed &&
          class_count(failed) <= class_count(start) + kMostGrowth)
        failing.push_back(failed);
      others_.push_back(std::move(sighting));
    }
  }
}

}  // namespace c3::check
