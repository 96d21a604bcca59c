#include "properties/runner/triggers.hpp"

namespace c3::check {

/// With `needs_proof`, an entry counts only once it has excused a failure, so that one which is out
/// of date is noticed.
bool Triggers::is_covered(const Case& asked, Symptom symptom, bool needs_proof) {
  std::optional<Facts> facts;
  const auto is_met = [&](const Facts& whole) {
    if (whole.symptom != symptom) return false;
    // How a crash would end cannot be told from the case.
    Facts pattern = whole;
    std::erase_if(pattern.has, [](const Fact& fact) { return fact.key == "ending"; });
    if (is_too_broad(pattern)) return false;
    if (!facts) (facts = describer_.describe(asked))->symptom = symptom;
    return covers(pattern, *facts);
  };
  return std::ranges::any_of(report_.known,
                             [&](const KnownResult& known) {
                               return (known.failures > 0 || !needs_proof) &&
                                      is_met(known.entry.pattern);
                             }) ||
         std::ranges::any_of(report_.findings, [&](const Finding& finding) {
           return std::ranges::any_of(finding.patterns, is_met);
         });
}

bool Triggers::would_hang(const Case& asked) {
  return is_covered(asked, Symptom::hang, true) ||
         (report_.features.support.has_hierarchies_as_programs &&
          is_covered(asked, Symptom::crash, true));
}

bool Triggers::would_explode(const Case& asked) {
  return is_covered(asked, Symptom::exponential, false);
}

void Triggers::note(const Case& asked) {
  met_.resize(report_.known.size());
  std::optional<Facts> facts;
  for (std::size_t i = 0; i < met_.size(); ++i) {
    const KnownResult& known = report_.known[i];
    const Facts& pattern = known.entry.pattern;
    // Only a measurement of growth can meet an entry about growth.
    if (met_[i] || known.failures > 0 || pattern.symptom == Symptom::exponential) continue;
    if (is_too_broad(pattern)) continue;
    if (!facts) facts = describer_.describe(asked);
    met_[i] = meets_trigger(pattern, *facts);
  }
}

void Triggers::write_to(std::span<KnownResult> known) const {
  for (std::size_t i = 0; i < met_.size(); ++i) known[i].trigger_met |= met_[i];
}

}  // namespace c3::check
