#include "properties/laws/laws.hpp"

#include <fnmatch.h>

namespace c3::check {
namespace {

using namespace laws;

bool gives_orders(const Features& features) { return !features.no_orders; }
bool checks_itself(const Features& features) { return features.self_checks && features.scenarios; }
bool is_given_programs(const Features& features) {
  return features.programs && !features.self_checks;
}
bool rejects(const Features& features) { return !features.never_rejects; }
template <bool Features::* feature>
bool has(const Features& features) {
  return features.*feature;
}

constexpr Law on_order(std::string_view name, Ruling (*check)(Trial&), bool occasional = false) {
  return {name, Scope::each_class, check, nullptr, gives_orders, occasional};
}

constexpr Law relation(std::string_view name, bool (*derive)(Trial&, Variant&),
                       bool (*suits)(const Features&) = gives_orders) {
  return {name, Scope::relation, nullptr, derive, suits, true};
}

constexpr Law inspecting(std::string_view name, Ruling (*check)(Trial&), bool Inspections::* needs,
                         bool occasional = false) {
  return {name, Scope::whole_hierarchy, check, nullptr, has<&Features::inspections>, occasional,
          needs};
}

constexpr std::array kLaws{
    Law{"subject/answers", Scope::reply, subject_answers},
    Law{"rebase/accepted-iff-valid", Scope::each_rebase, rebase_accepted_iff_valid, nullptr,
        has<&Features::rebase>},
    Law{"rejection/cycle", Scope::each_class, rejects_cycles, nullptr,
        [](const Features& features) { return features.forward && features.takes_cycles; }},
    Law{"rejection/duplicate-base", Scope::each_class, rejects_duplicate_bases, nullptr,
        [](const Features& features) {
          return rejects(features) && features.takes_repeated_bases;
        }},
    Law{"rejection/iff-constraints-cycle", Scope::each_class, rejected_iff_constraints_cycle},
    Law{"rejection/reason", Scope::each_class, reason_applies, nullptr, rejects},
    on_order("order/each-ancestor-once", each_ancestor_once),
    on_order("order/local-precedence", local_precedence),
    on_order("order/monotonic", monotonic),
    on_order("order/precedence-graph", precedence_graph),
    on_order("depth-first/trees", trees_agree),
    on_order("depth-first/keep-first", keep_first_iff_admissible),
    on_order("depth-first/keep-last", keep_last_iff_least),
    on_order("order/least-admissible", least_admissible),
    on_order("order/brute-force", brute_force, true),
    Law{"classic/python27-rule", Scope::each_class, python27_rule, nullptr,
        has<&Features::classic>},
    Law{"lookup/first-definition", Scope::each_lookup, lookup_finds_first, nullptr,
        has<&Features::lookup>},
    Law{"lookup/super", Scope::each_lookup, super_finds_next, nullptr, has<&Features::super>},
    inspecting("engine/equals-reference", equals_reference, &Inspections::reference),
    inspecting("engine/one-at-a-time", equals_one_at_a_time, &Inspections::one_at_a_time),
    inspecting("explain/cycle", conflict_is_a_cycle, &Inspections::conflict, true),
    inspecting("explain/cure", cures_work, &Inspections::cures, true),
    relation("relation/renaming", laws::rename),
    relation("relation/declaration-order", redeclare),
    relation("relation/unrelated-class", add_unrelated_class),
    relation("relation/common-root", add_common_root,
             [](const Features& features) { return gives_orders(features) && !features.root; }),
    relation("relation/base-in-its-place", add_base_in_its_place),
    relation("relation/whole-order-as-bases", list_whole_order),
    relation("relation/appended-ancestor", append_ancestor),
    relation("relation/fresh-base", add_fresh_base),
    relation("relation/pass-through", insert_pass_through),
    relation("relation/bases-moved-up", move_bases_up),
    Law{"types/cached-lookup", Scope::scenario, cache_equals_walk, nullptr, checks_itself},
    Law{"types/cooperative-super", Scope::scenario, cooperative_super, nullptr, checks_itself},
    Law{"types/metaclass-derives", Scope::scenario, metaclass_derives, nullptr, checks_itself},
    Law{"types/refusal-changes-nothing", Scope::scenario, refusal_changes_nothing, nullptr,
        checks_itself},
    Law{"types/trace", Scope::scenario, trace_matches_model, nullptr,
        [](const Features& features) { return features.scenarios && !features.self_checks; }},
    Law{"programs/class-statement", Scope::each_step, statement_runs_iff_valid, nullptr,
        is_given_programs},
    Law{"programs/call", Scope::each_step, call_finds_method, nullptr, is_given_programs},
    Law{"programs/order-and-metaclass", Scope::each_step, class_has_order_and_metaclass, nullptr,
        [](const Features& features) {
          return is_given_programs(features) && features.support.runs_code;
        }},
    Law{"programs/model-orders", Scope::whole_program, model_orders_are_c3, nullptr,
        [](const Features& features) { return features.programs && features.self_checks; }},
};
static_assert(kLaws.size() <= kMostLaws);

}  // namespace

std::span<const Law> all_laws() { return kLaws; }

bool matches(std::span<const std::string> globs, std::string_view name) {
  const std::string text(name);
  return globs.empty() || std::ranges::any_of(globs, [&](const std::string& glob) {
           return ::fnmatch(glob.c_str(), text.c_str(), 0) == 0;
         });
}

LawSet select_laws(const Features& features, std::span<const std::string> globs) {
  LawSet selected;
  for (std::size_t i = 0; i < kLaws.size(); ++i) {
    selected[i] =
        matches(globs, kLaws[i].name) && (kLaws[i].suits == nullptr || kLaws[i].suits(features));
  }
  return selected.any() ? selected | laws_of(Scope::reply) : selected;
}

LawSet laws_of(Scope scope) {
  LawSet selected;
  for (std::size_t i = 0; i < kLaws.size(); ++i) selected[i] = kLaws[i].scope == scope;
  return selected;
}

std::optional<std::size_t> find_law(std::string_view name) {
  const auto* const found = std::ranges::find(kLaws, name, &Law::name);
  return found == kLaws.end() ? std::nullopt : std::optional<std::size_t>(found - kLaws.begin());
}

}  // namespace c3::check
