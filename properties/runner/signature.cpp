#include "properties/runner/signature.hpp"

#include <cctype>
#include "properties/oracle/execution.hpp"

namespace c3::check {
namespace {

enum Measure : std::uint8_t { kClasses, kDepth, kBases, kOrder };

/// No fault of shape alone is known to need more classes than this.
constexpr std::size_t kLargestShape = 12;

void mark(Signature& signature, Trait trait, bool present = true) {
  if (present) signature.traits[static_cast<std::size_t>(trait)] = true;
}

/// The two situations in which CPython mishandles a change of bases that it refuses.
void describe_step(const Failure& failure, std::size_t step, Signature& signature) {
  Case earlier = failure.failing;
  earlier.rebases.resize(step);
  Case state;
  Oracle oracle;
  apply_rebases(earlier, &failure.answer.rebased, state, oracle);
  const BasesChange& change = failure.failing.rebases[step];
  mark(signature, Trait::rebase_root,
       signature.symptom == Symptom::refuses_rebase && state.rooted &&
           (state.bases(change.id)[0] == 0) != (change.bases[0] == 0));
  const auto is_affected = [&](ClassId id) {
    return std::ranges::count(oracle.keep_first(id), change.id) != 0;
  };
  for (const ClassDecl& declared : state.classes)
    mark(signature, Trait::rebase_diamond, std::ranges::count_if(declared.bases, is_affected) > 1);
}

void describe_hierarchy(const Case& failing, Signature& signature) {
  Oracle oracle;
  oracle.judge(failing);
  std::vector<std::size_t> depth(failing.size());
  auto& measures = signature.measures;
  const auto measure = [&](ClassId id) {
    for (const ClassId base : failing.bases(id)) depth[id] = std::max(depth[id], depth[base]);
    measures[kDepth] = std::max(measures[kDepth], ++depth[id]);
  };
  for (const ClassList& component : components_bases_first(failing))
    std::ranges::for_each(component, measure);
  for (ClassId id = 0; id < failing.size(); ++id) {
    const ClassDecl& declared = failing.classes[id];
    measures[kBases] = std::max(measures[kBases], declared.bases.size());
    measures[kOrder] = std::max(measures[kOrder], oracle.keep_first(id).size());
    mark(signature, Trait::duplicate_base,
         std::set(declared.bases.begin(), declared.bases.end()).size() < declared.bases.size());
    mark(signature, Trait::bad_bases, oracle.status(id) == Status::bad_base);
    mark(signature, Trait::cycle, oracle.status(id) == Status::cycle);
    mark(signature, Trait::classic, declared.classic);
    mark(signature, Trait::names, !declared.name.empty());
    mark(signature, Trait::same_names,
         !declared.name.empty() && !signature.names.insert(declared.name).second);
  }
  mark(signature, Trait::forward, !failing.bases_come_first());
  mark(signature, Trait::rebase, !failing.rebases.empty());
  mark(signature, Trait::several_rebases, failing.rebases.size() > 1);
}

void describe_scenario(const Scenario& scenario, Signature& signature) {
  mark(signature, Trait::scenario);
  mark(signature, Trait::several_rebases,
       std::ranges::count(scenario, Action::rebase, &Statement::action) > 1);
  std::vector<bool> derives_from_type;
  const auto is_metaclass = [&](Reference reference) {
    return reference < 0 ? reference == kType
                         : derives_from_type[static_cast<std::size_t>(reference)];
  };
  const auto is_plain_class = [&](Reference reference) {
    return reference >= 0 && !is_metaclass(reference) &&
           scenario[static_cast<std::size_t>(reference)].action <= Action::make;
  };
  const auto is_instance = [&](Reference reference) {
    return reference >= 0 && scenario[static_cast<std::size_t>(reference)].action == Action::call;
  };
  for (const Statement& statement : scenario) {
    const bool declares = statement.action <= Action::make;
    derives_from_type.push_back(declares && std::ranges::any_of(statement.operands, is_metaclass));
    if (statement.action != Action::define) signature.uses.emplace(to_string(statement.action));
    if (statement.action == Action::call && !statement.argument.empty())
      signature.uses.emplace("arguments");
    if (statement.metaclass)
      signature.uses.emplace(is_plain_class(*statement.metaclass) ? "class-as-metaclass"
                                                                  : "metaclass");
    if (derives_from_type.back() && std::ranges::any_of(statement.operands, is_plain_class))
      signature.uses.emplace("metaclass-mixin");
    if (declares && std::ranges::any_of(statement.operands, is_instance))
      signature.uses.emplace("instance-as-base");
    if (declares && statement.operands.size() > 1) signature.uses.emplace("several-bases");
    for (const auto& [key, behaviour] : statement.members) {
      const bool is_attribute = std::ranges::count(kAttributeNames, key) != 0;
      // Any descriptor can stand in for the plainest one, and any hook for one that only forwards.
      signature.uses.insert(is_attribute ? behaviour : key);
      if (is_attribute && behaviour != "value" && behaviour != "chain" &&
          !behaviour.ends_with("method"))
        signature.uses.emplace("getter");
      if (!is_attribute && !behaviour.empty() && behaviour != "forward")
        signature.uses.insert(std::string(key).append(".").append(behaviour));
    }
  }
}

}  // namespace

bool Signature::is_large() const { return std::ranges::max(measures) > kLargestShape; }

bool Signature::covers(const Signature& failure) const {
  for (std::size_t i = 0; i < measures.size(); ++i) {
    if (failure.measures[i] < measures[i]) return false;
  }
  return symptom == failure.symptom && (traits & ~failure.traits).none() &&
         (like.empty() || like == failure.like) && (says.empty() || says == failure.says) &&
         std::ranges::includes(failure.names, names) && std::ranges::includes(failure.uses, uses);
}

bool Signature::explains(const Signature& shrunk) const {
  if (!covers(shrunk)) return false;
  // A wrong algorithm, or the one name that a failure needs, is the cause whatever else it takes.
  if (!like.empty() || !names.empty()) return true;
  Signature implied = *this;
  mark(implied, Trait::names, has(Trait::same_names));
  mark(implied, Trait::rebase, has(Trait::several_rebases));
  mark(implied, Trait::scenario, !uses.empty());
  mark(implied, Trait::several_rebases, uses.contains("rebase"));
  mark(implied, Trait::forward, has(Trait::cycle));
  mark(implied, Trait::duplicate_base, symptom == Symptom::accepts_duplicate);
  // Either way of being refused accounts for the refusal, as a rebase or within a scenario.
  if (has(Trait::rebase_root) || has(Trait::rebase_diamond)) {
    for (const Trait trait : {Trait::rebase, Trait::several_rebases, Trait::rebase_root,
                              Trait::rebase_diamond, Trait::scenario})
      mark(implied, trait);
  }
  const bool size_accounted_for =
      is_large() || !shrunk.is_large() || symptom == Symptom::exponential;
  return (shrunk.traits & ~implied.traits).none() && size_accounted_for;
}

Signature describe(const Failure& failure, const Features& features, std::string_view like) {
  Signature signature;
  signature.symptom = failure.violation.symptom;
  signature.like = like;
  signature.measures[kClasses] = class_count(failure.failing);
  if (signature.symptom == Symptom::error) {
    const std::string& message = failure.answer.message;
    signature.says.assign(message.begin(), std::ranges::find_if(message, [](unsigned char letter) {
                            return std::isalpha(letter) == 0;
                          }));
  }
  const bool about_step = signature.symptom == Symptom::refuses_rebase;
  if (!failure.failing.is_scenario()) {
    describe_hierarchy(failure.failing, signature);
    for (std::size_t step = 0; step < failure.answer.rebased.size(); ++step) {
      // A wrong order may be what any refused step left behind.
      if (about_step ? step == failure.violation.position
                     : signature.symptom == Symptom::wrong_order && !failure.answer.rebased[step])
        describe_step(failure, step, signature);
    }
    return signature;
  }
  describe_scenario(failure.failing.scenario, signature);
  if (about_step) {
    const StatementFacts facts =
        execute(failure.failing.scenario, features.python).facts[failure.violation.position];
    mark(signature, Trait::rebase_root, facts.swaps_root);
    mark(signature, Trait::rebase_diamond, facts.above_diamond);
  }
  return signature;
}

Signature generalize(Signature shrunk) {
  if (!shrunk.like.empty()) {
    Signature pattern;
    pattern.symptom = shrunk.symptom;
    pattern.like = shrunk.like;
    return pattern;
  }
  // What the symptom or another condition implies need not be said.
  if (shrunk.symptom == Symptom::accepts_duplicate)
    shrunk.traits.reset(static_cast<std::size_t>(Trait::duplicate_base));
  for (const std::string& used : std::set(shrunk.uses)) {
    if (const std::size_t dot = used.find('.'); dot != std::string::npos)
      shrunk.uses.erase(used.substr(0, dot));
  }
  if (shrunk.names.size() != 1 || shrunk.has(Trait::same_names) ||
      shrunk.names.begin()->size() > 32)
    shrunk.names.clear();
  auto& measures = shrunk.measures;
  if (shrunk.has(Trait::rebase_root) || shrunk.has(Trait::rebase_diamond)) {
    // The trait is the whole cause, in a hierarchy and in a scenario alike.
    const Trait cause = shrunk.has(Trait::rebase_root) ? Trait::rebase_root : Trait::rebase_diamond;
    shrunk.traits.reset();
    shrunk.uses.clear();
    mark(shrunk, cause);
    measures = {};
  } else if (shrunk.symptom == Symptom::exponential || shrunk.has(Trait::scenario)) {
    measures = {};
  } else if (shrunk.is_large()) {
    // Keep the one measure that accounts for the size.
    const auto dominates = [&](Measure measure) {
      return 4 * measures[measure] > 3 * measures[kClasses];
    };
    const Measure kept = dominates(kBases)   ? kBases
                         : dominates(kDepth) ? kDepth
                         : dominates(kOrder) ? kOrder
                                             : kClasses;
    const std::size_t least = std::max(measures[kept], kLargestShape + 1);
    measures = {};
    measures[kept] = least;
  } else {
    measures = {measures[kClasses], 0, measures[kBases] > 2 ? measures[kBases] : 0, 0};
  }
  return shrunk;
}

bool same_fault(const Signature& left, const Signature& right) {
  if (!left.like.empty() || !right.like.empty()) return left.like == right.like;
  if (left.has(Trait::scenario) && right.has(Trait::scenario)) {
    return std::ranges::includes(left.uses, right.uses) ||
           std::ranges::includes(right.uses, left.uses);
  }
  if (left.has(Trait::names) && right.has(Trait::names))
    return left.has(Trait::same_names) == right.has(Trait::same_names);
  const bool wrong_answers =
      left.symptom <= Symptom::wrong_super && right.symptom <= Symptom::wrong_super;
  // Two faults would hardly share their exact threshold.
  if (wrong_answers && left.is_large() && left.measures == right.measures) return true;
  if (left.traits != right.traits || left.is_large() != right.is_large()) return false;
  // A fault in the handling of a rare trait shows through many symptoms, and is still one fault.
  if (wrong_answers && (left.traits.any() || left.is_large())) return true;
  return left.symptom == right.symptom && left.says == right.says;
}

}  // namespace c3::check
