// Metamorphic relations. Each cuts the case down to the ancestry of one class, changes that, and
// predicts the class's new order from the one the subject gave. Tempting relations that are false
// have counterexamples in corpus/false-claims.
#include "properties/cases/labels.hpp"
#include "properties/laws/laws.hpp"

namespace c3::check::laws {
namespace {

enum class Needs : std::uint8_t { any_verdict, an_order };

/// Starts `variant` as the ancestry of the last asked class with bases, which is then its last
/// class.
bool start(Trial& trial, Variant& variant, Needs needs) {
  const HierarchyCase& asked = trial.asked();
  if (!asked.rebases.empty() || !asked.bases_come_first() || asked.size() > kLargestGenerated)
    return false;
  for (std::size_t i = asked.ask.size(); i-- > 0;) {
    trial.focus(i);
    const ClassId id = trial.id();
    if (trial.bases().empty() || !trial.oracle.has_chains(id) || trial.oracle.mixed(id)) continue;
    if (needs == Needs::an_order && !(trial.has_c3_order() && trial.oracle.accepts(id))) continue;
    ClassList members(trial.oracle.keep_first(id).begin(), trial.oracle.keep_first(id).end());
    std::ranges::sort(members);
    variant.changed = asked;
    variant.changed.ask = {id};
    const ClassList new_ids = keep_classes(variant.changed, members);
    variant.predicted.clear();
    for (const ClassId member : trial.order()) variant.predicted.push_back(new_ids[member]);
    variant.must_differ = false;
    return std::ranges::count(variant.predicted, kNoClass) == 0 &&
           (!trial.verdict().accepted || variant.predicted.size() == members.size());
  }
  return false;
}

ClassId last(const Variant& variant) { return variant.changed.size() - 1; }

void set_bases(Variant& variant, ClassId id, ClassList bases) {
  variant.changed.classes[id].bases = std::move(bases);
  variant.changed.classes[id].implied_root = false;
}

/// Declares a class just before `at`, and returns its id, which is `at`.
ClassId declare_before(Variant& variant, ClassId at, ClassList bases) {
  if (bases.empty() && variant.changed.rooted) bases = {0};
  insert_class(variant.changed, at, {std::move(bases)});
  for (ClassId& member : variant.predicted) member += member >= at ? 1 : 0;
  return at;
}

bool predict_beside(Variant& variant, ClassId added, ClassId neighbour, std::ptrdiff_t offset) {
  const auto place = std::ranges::find(variant.predicted, neighbour);
  if (place == variant.predicted.end()) return false;
  variant.predicted.insert(place + offset, added);
  return true;
}

Oracle truth_of(const Variant& variant) {
  Oracle oracle;
  oracle.judge(variant.changed);
  return oracle;
}

}  // namespace

bool rename(Trial& trial, Variant& variant) {
  if (!start(trial, variant, Needs::any_verdict)) return false;
  for (ClassId id = variant.changed.rooted ? 1 : 0; id <= last(variant); ++id) {
    std::string& name = variant.changed.classes[id].name;
    name = default_name(last(variant) - id);
    if (name == trial.features.root || !is_allowed_name(name, trial.features)) name.clear();
  }
  return true;
}

bool redeclare(Trial& trial, Variant& variant) {
  if (!start(trial, variant, Needs::any_verdict)) return false;
  Hierarchy hierarchy;
  to_hierarchy(variant.changed, hierarchy);
  const ClassSpan walked = trial.scratch.walk.keep_last(hierarchy, last(variant));
  const ClassList new_ids =
      keep_classes(variant.changed, ClassList(walked.rbegin(), walked.rend()));
  for (ClassId& member : variant.predicted) member = new_ids[member];
  return !std::ranges::is_sorted(new_ids);
}

bool add_unrelated_class(Trial& trial, Variant& variant) {
  if (!start(trial, variant, Needs::any_verdict)) return false;
  const ClassList& bases = variant.changed.bases(last(variant));
  declare_before(variant, last(variant), {bases.rbegin(), bases.rend()});
  return true;
}

bool add_common_root(Trial& trial, Variant& variant) {
  if (!start(trial, variant, Needs::any_verdict)) return false;
  declare_before(variant, 0, {});
  for (ClassId id = 1; id <= last(variant); ++id) {
    if (variant.changed.bases(id).empty()) set_bases(variant, id, {0});
  }
  if (!variant.predicted.empty()) variant.predicted.push_back(0);
  return true;
}

bool add_base_in_its_place(Trial& trial, Variant& variant) {
  if (!start(trial, variant, Needs::an_order)) return false;
  const Oracle oracle = truth_of(variant);
  // The earliest class that allows it, so that the effect on descendants is seen too.
  for (ClassId id = 0; id <= last(variant); ++id) {
    const ClassList& bases = variant.changed.bases(id);
    if (bases.size() + 1 == oracle.order(id).size() || (bases.size() < 2 && id != last(variant)))
      continue;
    ClassList listed;
    bool added = false;
    for (const ClassId member : oracle.order(id).subspan(1)) {
      if (std::ranges::count(bases, member) != 0 || !std::exchange(added, true))
        listed.push_back(member);
    }
    set_bases(variant, id, std::move(listed));
    return true;
  }
  return false;
}

bool list_whole_order(Trial& trial, Variant& variant) {
  if (!start(trial, variant, Needs::an_order) ||
      trial.bases().size() + 1 == variant.predicted.size())
    return false;
  const Oracle oracle = truth_of(variant);
  set_bases(variant, last(variant),
            {oracle.order(last(variant)).begin() + 1, oracle.order(last(variant)).end()});
  return true;
}

bool append_ancestor(Trial& trial, Variant& variant) {
  if (!start(trial, variant, Needs::an_order)) return false;
  ClassList bases = variant.changed.bases(last(variant));
  const auto unlisted = [&](ClassId member) {
    return member != last(variant) && std::ranges::count(bases, member) == 0;
  };
  const auto appended = std::ranges::find_if(variant.predicted, unlisted);
  if (appended == variant.predicted.end()) return false;
  variant.must_differ = appended < std::ranges::find(variant.predicted, bases.back());
  bases.push_back(*appended);
  set_bases(variant, last(variant), std::move(bases));
  return true;
}

bool add_fresh_base(Trial& trial, Variant& variant) {
  if (!start(trial, variant, Needs::an_order)) return false;
  const bool rooted = variant.changed.rooted;
  const ClassId fresh = declare_before(variant, last(variant), {});
  ClassList bases = variant.changed.bases(last(variant));
  const bool first = fresh % 2 == 0 || (rooted && bases.back() == 0);
  bases.insert(first ? bases.begin() : bases.end(), fresh);
  set_bases(variant, last(variant), std::move(bases));
  if (first) return predict_beside(variant, fresh, last(variant), 1);
  return rooted ? predict_beside(variant, fresh, 0, 0)
                : predict_beside(variant, fresh, variant.predicted.back(), 1);
}

bool insert_pass_through(Trial& trial, Variant& variant) {
  if (!start(trial, variant, Needs::an_order) ||
      !has_no_redundant_base(trial.bases(), trial.oracle))
    return false;
  ClassList bases = variant.changed.bases(last(variant));
  ClassId& replaced = bases[last(variant) % bases.size()];
  const ClassId inherited = replaced;
  const ClassId added = replaced = declare_before(variant, last(variant), {inherited});
  set_bases(variant, last(variant), std::move(bases));
  return predict_beside(variant, added, inherited, 0);
}

bool move_bases_up(Trial& trial, Variant& variant) {
  if (!start(trial, variant, Needs::an_order)) return false;
  const auto is_reduced = [&](ClassId member) {
    return has_no_redundant_base(trial.state().bases(member), trial.oracle);
  };
  if (!std::ranges::all_of(trial.oracle.keep_first(trial.id()), is_reduced)) return false;
  ClassId id = 0;
  while (id < last(variant) && variant.changed.bases(id).size() < 2) ++id;
  const ClassId added = declare_before(variant, id, variant.changed.bases(id));
  set_bases(variant, id + 1, {added});
  return predict_beside(variant, added, id + 1, 1);
}

}  // namespace c3::check::laws
