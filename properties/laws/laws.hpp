// Every law, once. docs/laws.md has the exact statements.
//
//   brute force ──checks──▶ merge-free oracle ──┐
//        └────────checks──▶ reference C3 ───────┴──check──▶ optimized engine, or any subject
#pragma once

#include <bitset>

#include "properties/laws/trial.hpp"

namespace c3::check {

/// A changed case, and what a subject that gave the original answer must say of it.
struct Variant {
  /// It asks about one class.
  HierarchyCase changed;
  /// Empty for a rejection.
  ClassList predicted;
  /// Anything but `predicted` is right.
  bool must_differ = false;
};

/// What one call of a law judges.
enum class Scope : std::uint8_t {
  /// Any reply, answered or not. Such a law is on whenever any other is.
  reply,
  /// The change of bases that Trial::item gives.
  each_rebase,
  /// The class in focus.
  each_class,
  /// The lookup that Trial::item gives.
  each_lookup,
  /// A hierarchy in which no class was answered wrongly.
  whole_hierarchy,
  scenario,
  /// The step of a program that Trial::item gives.
  each_step,
  whole_program,
  /// Nothing by itself: it derives a Variant, about which the subject is asked in turn.
  relation,
};

struct Law {
  std::string_view name;
  Scope scope = Scope::each_class;
  Ruling (*check)(Trial&) = nullptr;
  bool (*derive)(Trial&, Variant&) = nullptr;
  /// Whether a subject's features let it apply at all. Null means always.
  bool (*suits)(const Features&) = nullptr;
  /// Too costly for every case of a search, so such laws take turns.
  bool occasional = false;
  /// What the subject must be asked for, if the orders are not enough.
  bool Inspections::* needs = nullptr;
};

/// The most telling first: a finding names the first law that its case breaks.
std::span<const Law> all_laws();

inline constexpr std::size_t kMostLaws = 64;
/// By index in `all_laws()`.
using LawSet = std::bitset<kMostLaws>;

/// Whether `name` matches one of the shell patterns; true if there are none.
bool matches(std::span<const std::string> globs, std::string_view name);

/// The laws that match and suit the subject, and with them those of Scope::reply.
LawSet select_laws(const Features& features, std::span<const std::string> globs = {});

/// The laws of one scope.
LawSet laws_of(Scope scope);

/// The index of the law of that name, if there is one.
std::optional<std::size_t> find_law(std::string_view name);

namespace laws {

Ruling subject_answers(Trial& trial);
Ruling rebase_accepted_iff_valid(Trial& trial);

Ruling rejects_cycles(Trial& trial);
Ruling rejects_duplicate_bases(Trial& trial);
Ruling rejected_iff_constraints_cycle(Trial& trial);
Ruling reason_applies(Trial& trial);

Ruling each_ancestor_once(Trial& trial);
Ruling local_precedence(Trial& trial);
Ruling monotonic(Trial& trial);
Ruling precedence_graph(Trial& trial);
Ruling least_admissible(Trial& trial);
Ruling brute_force(Trial& trial);
Ruling python27_rule(Trial& trial);

Ruling trees_agree(Trial& trial);
Ruling keep_first_iff_admissible(Trial& trial);
Ruling keep_last_iff_least(Trial& trial);

Ruling lookup_finds_first(Trial& trial);
Ruling super_finds_next(Trial& trial);

Ruling equals_reference(Trial& trial);
Ruling equals_one_at_a_time(Trial& trial);
Ruling conflict_is_a_cycle(Trial& trial);
Ruling cures_work(Trial& trial);

bool rename(Trial& trial, Variant& variant);
bool redeclare(Trial& trial, Variant& variant);
bool add_unrelated_class(Trial& trial, Variant& variant);
bool add_common_root(Trial& trial, Variant& variant);
bool add_base_in_its_place(Trial& trial, Variant& variant);
bool list_whole_order(Trial& trial, Variant& variant);
bool append_ancestor(Trial& trial, Variant& variant);
bool add_fresh_base(Trial& trial, Variant& variant);
bool insert_pass_through(Trial& trial, Variant& variant);
bool move_bases_up(Trial& trial, Variant& variant);

Ruling trace_matches_model(Trial& trial);
Ruling cache_equals_walk(Trial& trial);
Ruling cooperative_super(Trial& trial);
Ruling metaclass_derives(Trial& trial);
Ruling refusal_changes_nothing(Trial& trial);

Ruling statement_runs_iff_valid(Trial& trial);
Ruling call_finds_method(Trial& trial);
Ruling class_has_order_and_metaclass(Trial& trial);
Ruling model_orders_are_c3(Trial& trial);

}  // namespace laws
}  // namespace c3::check
