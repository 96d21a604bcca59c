#include "properties/findings/patterns.hpp"

namespace c3::check {
namespace {

using Role = Condition::Role;

constexpr std::size_t kMostPatterns = 8;
constexpr std::size_t kMostMentions = 3;
/// A longer name is not quoted. Its length is what matters then.
constexpr std::size_t kLongestName = 32;
/// Names that are needed only to differ, or to be alike, shrink to this length or less.
constexpr std::size_t kShortName = 3;

std::set<Fact> facts_in(const Facts& facts, std::initializer_list<Role> roles) {
  std::set<Fact> chosen;
  std::ranges::copy_if(facts.has, std::inserter(chosen, chosen.end()), [&](const Fact& fact) {
    return std::ranges::count(roles, fact.condition().role) != 0;
  });
  return chosen;
}

/// Takes the facts with that key out, and returns them.
std::vector<Fact> extract(Facts& facts, std::string_view key) {
  std::vector<Fact> taken;
  std::ranges::copy_if(facts.has, std::back_inserter(taken),
                       [&](const Fact& fact) { return fact.key == key; });
  for (const Fact& fact : taken) facts.has.erase(fact);
  return taken;
}

/// The measures that are beyond any small shape.
std::map<std::string_view, std::size_t> thresholds_of(const Facts& pattern) {
  auto thresholds = pattern.measures;
  std::erase_if(thresholds, [](const auto& bound) {
    return bound.second <= (bound.first == "min-name" ? kLongestName : kLargestShape);
  });
  if (pattern.measures.contains("min-earlier")) thresholds = {{"min-earlier", 0}};
  return thresholds;
}

/// Neither has a threshold, or they have some of one kind, or one at nearly the same height.
bool share_thresholds(const Facts& left, const Facts& right) {
  const auto ours = thresholds_of(left);
  const auto theirs = thresholds_of(right);
  const auto key = [](const auto& bound) { return bound.first; };
  return std::ranges::equal(ours, theirs, {}, key, key) ||
         std::ranges::any_of(ours, [&](const auto& bound) {
           const std::size_t other = theirs.contains(bound.first) ? theirs.at(bound.first) : 0;
           return 10 * std::min(other, bound.second) >= 9 * std::max(other, bound.second);
         });
}

bool subsumes(const Facts& wider, const Facts& narrower) {
  return common_to(wider, narrower) == wider;
}

/// How much is given up by replacing two patterns with what they have in common.
std::size_t loss(const Facts& left, const Facts& right) {
  const auto weight = [](const Facts& pattern) {
    return pattern.has.size() + pattern.measures.size() +
           (3 * facts_in(pattern, {Role::identity, Role::cause, Role::manner}).size());
  };
  return weight(left) + weight(right) - (2 * weight(common_to(left, right)));
}

void insert_widest(std::vector<Facts>& patterns, Facts added) {
  std::erase_if(patterns, [&](const Facts& other) { return subsumes(added, other); });
  patterns.push_back(std::move(added));
}

/// Shrinking finds the exact threshold of a plain chain or a plain list of bases, and it tries
/// every shape of up to five classes. A tangle of more is only a local minimum, whose measures are
/// not the least that the fault can do with. So of those, only what most tangles have is kept.
void loosen_uncertain(Facts& pattern) {
  constexpr std::size_t kSmallestTangle = 6;
  const bool has_root = pattern.has_any("implied-root") || pattern.has_any("explicit-root");
  const std::size_t order = pattern.measure_of("min-order");
  if (order < kSmallestTangle + (has_root ? 1 : 0) || pattern.measure_of("min-merges") < 2) return;
  // The size of a large tangle is what the fault needs, and so is a measure that nearly makes it
  // up.
  const bool is_large = order > kLargestShape;
  const std::map<std::string_view, std::size_t> most{{"min-order", kSmallestTangle},
                                                     {"min-depth", 3},
                                                     {"min-bases", is_large ? 2 : 3},
                                                     {"min-merges", is_large ? 1 : 2}};
  for (auto& [key, bound] : pattern.measures) {
    if (most.contains(key) && !(is_large && 4 * bound > 3 * order))
      bound = std::min(bound, most.at(key));
  }
  pattern.has.erase({"redundant-base"});
}

/// Whether two patterns may be replaced by what they have in common.
bool may_merge(const Facts& left, const Facts& right, const Facts& common) {
  return !is_too_broad(common) &&
         std::ranges::all_of(std::array{"uses", "with"}, [&](std::string_view key) {
           return common.has_any(key) || !left.has_any(key) || !right.has_any(key);
         });
}

/// Whether they are two ways to see one thing: they differ only in shape, or they are scenarios of
/// which one has a part more, and so has another line where its trace goes wrong.
bool are_variations(const Facts& left, const Facts& right) {
  const auto beyond_shape = [](const Facts& pattern) {
    return facts_in(pattern, {Role::identity, Role::cause, Role::manner});
  };
  if (beyond_shape(left) == beyond_shape(right)) return true;
  const Facts common = common_to(left, right);
  return left.has_any("at") == common.has_any("at") &&
         right.has_any("at") == common.has_any("at") &&
         (common.has_any("expected") || common.has_any("got")) &&
         (has_no_new_cause(left, right) || has_no_new_cause(right, left));
}

/// Returns false if every merge would be too broad.
bool merge_closest(std::vector<Facts>& patterns) {
  std::optional<Facts> best;
  std::size_t least_loss = 0;
  for (std::size_t i = 0; i < patterns.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      Facts common = common_to(patterns[i], patterns[j]);
      const std::size_t lost = loss(patterns[i], patterns[j]);
      if (!may_merge(patterns[i], patterns[j], common) || (best && lost >= least_loss)) continue;
      best = std::move(common);
      least_loss = lost;
    }
  }
  if (best) insert_widest(patterns, *best);
  return best.has_value();
}

}  // namespace

Facts common_to(const Facts& left, const Facts& right) {
  Facts common;
  common.symptom = left.symptom;
  std::ranges::set_intersection(left.has, right.has, std::inserter(common.has, common.has.end()));
  for (const auto& [key, bound] : left.measures) {
    if (!right.measures.contains(key)) continue;
    const std::size_t other = right.measures.at(key);
    if (find_condition(key)->form == Condition::Form::least) {
      common.measures[key] = std::min(bound, other);
    } else if (bound == other) {
      common.measures[key] = bound;
    }
  }
  return common;
}

Facts pattern_for(Facts failure, std::span<const Mistake* const> diagnosed) {
  const std::vector<Fact> likenesses = extract(failure, "like");
  for (const Mistake* const mistake : diagnosed) {
    const auto like = std::ranges::find(likenesses, mistake->name, &Fact::text);
    if (like != likenesses.end()) return {failure.symptom, {*like}, {}};
  }
  // The case at hand says little about these.
  if (is_measured(failure.symptom)) return {failure.symptom, facts_in(failure, {Role::cause}), {}};

  // Where several names are needed, it is how they compare that matters.
  const std::vector<Fact> names = extract(failure, "name");
  if (names.size() == 1 && names[0].text.size() <= kLongestName) failure.has.insert(names[0]);
  std::vector<Fact> mentions = extract(failure, "mentions");
  std::ranges::stable_sort(mentions, std::greater{},
                           [](const Fact& fact) { return fact.text.size(); });
  mentions.resize(std::min(mentions.size(), kMostMentions));
  failure.has.insert(mentions.begin(), mentions.end());

  if (failure.symptom == Symptom::accepts_inconsistent) failure.has.erase({"inconsistent"});

  // The shape of a shrunk program is mostly what it takes to bring its traits together.
  if (failure.has_any("with")) {
    std::erase_if(failure.has, [](const Fact& fact) {
      return fact.condition().role == Role::shape && fact.key != "base";
    });
    std::erase_if(failure.measures, [](const auto& bound) {
      return bound.first != "min-bases" && bound.first != "min-earlier" &&
             bound.second <= kLargestShape;
    });
  }
  loosen_uncertain(failure);
  // A measure is left out where every failure would meet it, or another measure says as much.
  const std::size_t order = failure.measure_of("min-order");
  const std::map<std::string_view, std::size_t> idle_up_to{
      {"min-classes", failure.has_any("scenario") ? ~std::size_t{0} : order},
      {"min-order", 1},
      {"max-order", ~std::size_t{0}},
      {"min-depth", 2},
      {"min-bases", 1},
      {"min-merges", 1},
      {"min-name", kShortName}};
  std::erase_if(failure.measures, [&](const auto& bound) {
    return idle_up_to.contains(bound.first) && bound.second <= idle_up_to.at(bound.first);
  });
  return failure;
}

const Mistake* mistake_in(const Facts& pattern) {
  const auto found = std::ranges::find_if(known_mistakes(), [&](const Mistake& mistake) {
    return pattern.has.contains({"like", std::string(mistake.name)});
  });
  return found == known_mistakes().end() ? nullptr : &*found;
}

Facts without_accidents(Facts pattern) {
  for (const Fact& fact : facts_in(pattern, {Role::accident})) pattern.has.erase(fact);
  return pattern;
}

std::optional<Facts> by_threshold_of(const Facts& known, const Facts& failure) {
  const Facts core{known.symptom, facts_in(known, {Role::identity, Role::cause}),
                   thresholds_of(known)};
  if (core.measures.empty() || known.measures.contains("min-earlier") || !covers(core, failure))
    return std::nullopt;
  Facts pattern = common_to(known, failure);
  if (failure.has_any("how")) pattern.has.insert(*failure.has.lower_bound({"how"}));
  return pattern;
}

bool has_identity_of(const Facts& pattern, const Facts& failure) {
  return pattern.symptom == failure.symptom &&
         std::ranges::includes(failure.has, facts_in(pattern, {Role::identity}));
}

bool has_manner_of(const Facts& pattern, const Facts& failure) {
  return std::ranges::includes(failure.has, facts_in(pattern, {Role::manner}));
}

bool has_no_new_cause(const Facts& pattern, const Facts& simpler) {
  return std::ranges::includes(pattern.has, facts_in(simpler, {Role::identity, Role::cause}));
}

bool repeats_for_width(const Facts& pattern, Facts simpler) {
  const std::size_t width = pattern.measure_of("min-bases");
  simpler.has.erase({"duplicate-base"});
  return width > 2 && simpler.measure_of("min-bases") == width &&
         has_no_new_cause(pattern, simpler);
}

bool share_a_cause(const Facts& left, const Facts& right) {
  if (left.symptom != right.symptom || !share_thresholds(left, right)) return false;
  // If a fault shows with some traits, then a failure that needs those and more is most likely the
  // same fault, reached in another way.
  if (left.has_any("with") && right.has_any("with"))
    return has_identity_of(left, right) && has_identity_of(right, left) &&
           has_no_new_cause(right, left);
  if (!left.has_any("uses") || !right.has_any("uses"))
    return has_no_new_cause(left, right) && has_no_new_cause(right, left);
  // A scenario can show one fault with many different parts, so less agreement is asked of it.
  const Facts common = common_to(left, right);
  return has_identity_of(left, right) &&
         (has_no_new_cause(left, right) || has_no_new_cause(right, left) ||
          (common.has_any("uses") && common.has_any("expected")));
}

void absorb(std::vector<Facts>& patterns, Facts added) {
  if (std::ranges::any_of(patterns, [&](const Facts& other) { return subsumes(other, added); }))
    return;
  for (const Facts& other : patterns) {
    Facts common = common_to(other, added);
    if (are_variations(other, added) && may_merge(other, added, common)) added = std::move(common);
  }
  insert_widest(patterns, std::move(added));
  while (patterns.size() > kMostPatterns && merge_closest(patterns)) {
  }
}

}  // namespace c3::check
