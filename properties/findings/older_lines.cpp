#include "properties/findings/older_lines.hpp"

namespace c3::check {
namespace {

std::optional<Facts> with_any_metaclass(Facts pattern) {
  if (pattern.has.erase({"uses", "class-as-metaclass"}) == 0 || !pattern.has_any("uses"))
    return std::nullopt;
  pattern.add("uses", "metaclass");
  return pattern;
}

std::optional<Facts> without_repeats(Facts pattern) {
  const bool is_about_the_repeat =
      pattern.symptom == Symptom::accepts_duplicate || pattern.symptom == Symptom::wrong_reason;
  if (is_about_the_repeat || pattern.has.erase({"duplicate-base"}) == 0) return std::nullopt;
  // A class that lists itself is smaller still.
  if (pattern.measure_of("min-classes") == 1) {
    pattern.has.erase({"cycle"});
    pattern.has.erase({"forward"});
  }
  pattern.measure("min-bases", 2);
  if (is_too_broad(pattern)) pattern.add("inconsistent");
  return pattern;
}

}  // namespace

std::optional<Facts> older_reading_of(const Facts& pattern, std::span<const Attribute> written) {
  const auto is_written = [&](std::string_view key) {
    return std::ranges::count(written, key, &Attribute::key) != 0;
  };
  // It always wrote the first of these conditions, and had none of the others.
  if (is_written("scenario") && !is_written("expected")) return with_any_metaclass(pattern);
  if (is_written("min-classes") && !is_written("min-order") && !is_written("how") &&
      !is_written("ending"))
    return without_repeats(pattern);
  return std::nullopt;
}

}  // namespace c3::check
