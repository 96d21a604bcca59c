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
  enum class Part : std::uint8_t { whole_case, asked_class, lookup, rebase, statement };
  Part part = Part::whole_case;
  /// Its index in the case's `ask`, `lookups` or `rebases`, or in the scenario.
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
