#include "properties/runner/cliff.hpp"

#include "properties/generators/conform.hpp"
#include "properties/oracle/cycles.hpp"
#include "properties/shrink/passes.hpp"

namespace c3::check {
namespace {

/// A version of a case, and the measures on which a subject's time may depend.
struct Version {
  HierarchyCase hierarchy;
  /// The size that it was asked for, which conforming may have changed a little.
  std::size_t size = 0;
  /// The entries that all merges read.
  double entries = 0;
  /// The most paths from any class upwards, counted up to kCountless.
  double paths = 0;
};

/// A subject that is quick with so many paths does not follow them.
constexpr double kCountless = 1e12;
/// Well below the factor between a quick answer and the timeout.
constexpr double kMostPathFactor = 4;

/// Takes classes out of the middle, so that the top and the bottom stay as they are. A cut in the
/// wrong place can leave classes without an order, so of a few places it takes the least harmful.
HierarchyCase thinned(const HierarchyCase& whole, std::size_t size, const Features& features) {
  constexpr ClassId kPlacesTried = 4;
  HierarchyCase best;
  std::size_t most_valid = 0;
  Oracle oracle;
  for (ClassId shift = 0; shift < kPlacesTried && shift < size / 2; ++shift) {
    HierarchyCase cut = whole;
    const ClassId first = static_cast<ClassId>(size / 2) - shift;
    contract_run(cut, first, first + whole.size() - static_cast<ClassId>(size));
    conform(cut, features, oracle);
    oracle.judge(cut);
    std::size_t valid = 1;
    for (ClassId id = 0; id < cut.size(); ++id) valid += oracle.accepts(id) ? 1 : 0;
    if (valid <= most_valid) continue;
    most_valid = valid;
    best = std::move(cut);
  }
  return best;
}

Version measured(HierarchyCase hierarchy, std::size_t size) {
  Oracle oracle;
  oracle.judge(hierarchy);
  Version version{{}, size};
  std::vector<double> paths(hierarchy.size(), 1);
  for (const ClassList& component : components_bases_first(hierarchy)) {
    for (const ClassId id : component) {
      for (const ClassId base : hierarchy.bases(id)) {
        version.entries += 1 + static_cast<double>(oracle.ancestry_size(base));
        paths[id] = std::min(paths[id] + paths[base], kCountless);
      }
      version.paths = std::max(version.paths, paths[id]);
    }
  }
  version.hierarchy = std::move(hierarchy);
  return version;
}

bool are_nearly_equal(const Version& smaller, const Version& larger) {
  return 16 * smaller.hierarchy.size() >= 14 * larger.hierarchy.size() &&
         smaller.entries >= 0.7 * larger.entries && kMostPathFactor * smaller.paths >= larger.paths;
}

}  // namespace

bool is_past_a_cliff(const HierarchyCase& large, const Features& features, double quick,
                     const AskWithin& ask) {
  constexpr std::size_t kFewestClasses = 4;
  std::optional<Version> answered;
  Version unanswered = measured(large, large.size());
  bool has_timed_out = true;
  // The cliff of a shrunk finding is right below it, so that is tried first. Then it bisects.
  std::size_t size = large.size() - (large.size() / 32);
  while (true) {
    Version probe = measured(thinned(large, size, features), size);
    const Outcome outcome = ask(probe.hierarchy, quick);
    if (outcome == Outcome::too_slow || outcome == Outcome::timed_out) {
      unanswered = std::move(probe);
      has_timed_out = outcome == Outcome::timed_out;
    } else {
      answered = std::move(probe);
    }
    if (answered && are_nearly_equal(*answered, unanswered)) break;
    const std::size_t below = answered ? answered->size : kFewestClasses;
    size = (below + unanswered.size) / 2;
    if (size > below) continue;
    // The search has closed in. One class more is a cliff unless it multiplies the work,
    // and a timeout on a small case needs no cliff.
    const bool is_one_more = answered &&
                             answered->hierarchy.size() + 1 >= unanswered.hierarchy.size() &&
                             kMostPathFactor * answered->paths >= unanswered.paths &&
                             2 * answered->entries >= unanswered.entries;
    if (!is_one_more && unanswered.hierarchy.size() > kSmallCase) return false;
    break;
  }
  return has_timed_out || ask(unanswered.hierarchy, std::nullopt) == Outcome::timed_out;
}

}  // namespace c3::check
