// What a law says when it is broken.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

namespace c3::check {

/// How a failure looks from outside, whichever law saw it. Shrinking keeps it the same.
enum class Symptom : std::uint8_t {
  wrong_order,
  rejects_valid,
  accepts_inconsistent,
  accepts_duplicate,
  accepts_cycle,
  accepts_metaclass_conflict,
  accepts_layout_conflict,
  accepts_final_base,
  accepts_bad_slots,
  accepts_bad_protocol,
  accepts_bad_generic,
  accepts_bad_enum,
  accepts_bad_named_tuple,
  accepts_bad_typed_dict,
  accepts_abstract,
  accepts_invalid,
  refuses_instance,
  wrong_metaclass,
  wrong_reason,
  wrong_lookup,
  wrong_super,
  refuses_rebase,
  accepts_rebase,
  wrong_trace,
  error,
  crash,
  hang,
  exponential,
  recorded_answer,
};

struct SymptomName {
  Symptom symptom;
  std::string_view name;
};

inline constexpr auto kSymptoms = std::to_array<SymptomName>({
    {Symptom::wrong_order, "wrong-order"},
    {Symptom::rejects_valid, "rejects-valid"},
    {Symptom::accepts_inconsistent, "accepts-inconsistent"},
    {Symptom::accepts_duplicate, "accepts-duplicate"},
    {Symptom::accepts_cycle, "accepts-cycle"},
    {Symptom::accepts_metaclass_conflict, "accepts-metaclass-conflict"},
    {Symptom::accepts_layout_conflict, "accepts-layout-conflict"},
    {Symptom::accepts_final_base, "accepts-final-base"},
    {Symptom::accepts_bad_slots, "accepts-bad-slots"},
    {Symptom::accepts_bad_protocol, "accepts-bad-protocol"},
    {Symptom::accepts_bad_generic, "accepts-bad-generic"},
    {Symptom::accepts_bad_enum, "accepts-bad-enum"},
    {Symptom::accepts_bad_named_tuple, "accepts-bad-named-tuple"},
    {Symptom::accepts_bad_typed_dict, "accepts-bad-typed-dict"},
    {Symptom::accepts_abstract, "accepts-abstract"},
    {Symptom::accepts_invalid, "accepts-invalid"},
    {Symptom::refuses_instance, "refuses-instance"},
    {Symptom::wrong_metaclass, "wrong-metaclass"},
    {Symptom::wrong_reason, "wrong-reason"},
    {Symptom::wrong_lookup, "wrong-lookup"},
    {Symptom::wrong_super, "wrong-super"},
    {Symptom::refuses_rebase, "refuses-rebase"},
    {Symptom::accepts_rebase, "accepts-rebase"},
    {Symptom::wrong_trace, "wrong-trace"},
    {Symptom::error, "error"},
    {Symptom::crash, "crash"},
    {Symptom::hang, "hang"},
    {Symptom::exponential, "exponential"},
    {Symptom::recorded_answer, "recorded-answer"},
});

constexpr std::string_view to_string(Symptom symptom) {
  return std::ranges::find(kSymptoms, symptom, &SymptomName::symptom)->name;
}

/// The part of a case that was answered wrongly.
struct Blame {
  enum class Part : std::uint8_t { whole_case, asked_class, lookup, rebase, statement, step };
  Part part = Part::whole_case;
  /// Its index in the case's `ask`, `lookups` or `rebases`, or in the scenario or program.
  std::size_t position = 0;
};

struct Violation {
  std::string law = {};
  Symptom symptom = Symptom::wrong_order;
  std::string detail = {};
  std::string expected = {};
  std::string actual = {};
  Blame blame = {};
};

}  // namespace c3::check
