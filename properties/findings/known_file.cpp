#include "properties/findings/known_file.hpp"

#include <fmt/format.h>

#include <charconv>
#include <functional>

#include "c3/hierarchy/names.hpp"
#include "c3/text/syntax.hpp"
#include "properties/cases/python_names.hpp"
#include "properties/findings/older_lines.hpp"
#include "properties/oracle/mistakes.hpp"

namespace c3::check {
namespace {

/// The item of `table` with that name. If there is none, the line is refused.
const auto& choose(const auto& table, auto name_of, std::string_view name, std::string_view what,
                   const TextLines& lines) {
  const auto found = std::ranges::find(table, name, name_of);
  if (found != table.end()) return *found;
  std::vector<std::string_view> names;
  std::ranges::transform(table, std::back_inserter(names), name_of);
  lines.fail(fmt::format("unknown {} {}{}", what, mention(name), did_you_mean(name, names)));
}

void apply_condition(const Attribute& given, KnownEntry& entry, const TextLines& lines) {
  const auto& [key, value] = given;
  if (key == "subject") {
    if (value.empty()) lines.fail(mention(key) + " needs a value");
    entry.subject = value;
    return;
  }
  const Condition& condition = choose(all_conditions(), &Condition::key, key, "condition", lines);
  const bool is_flag = condition.form == Condition::Form::flag;
  if (is_flag != value.empty())
    lines.fail(mention(key) + (is_flag ? " takes no value" : " needs a value"));
  if (key == "like") choose(known_mistakes(), &Mistake::name, value, "algorithm", lines);
  if (key == "with")
    choose(kTraitNames, [](std::string_view name) { return name; }, value, "trait", lines);
  if (key == "base" && !find_library_name(value))
    lines.fail(mention(value) + " is no library class that programs use");
  if (is_flag || condition.form == Condition::Form::text) return entry.pattern.add(key, value);

  std::size_t bound = 0;
  const char* const end = value.data() + value.size();
  const auto [stop, error] = std::from_chars(value.data(), end, bound);
  if (stop != end || error != std::errc())
    lines.fail(mention(key) + " needs a whole number, not " + mention(value));
  if (bound > 0 || condition.form == Condition::Form::most)
    entry.pattern.measures[condition.key] = bound;
}

}  // namespace

std::vector<KnownEntry> parse_known(std::string_view text, std::string_view source) {
  std::vector<KnownEntry> entries;
  TextLines lines(text, source);
  for (Declaration line; read_declaration(lines, line, Hyphens::allowed);) {
    KnownEntry entry{{},
                     fmt::format("{}", fmt::join(line.words, " ")),
                     fmt::format("{}:{}", source, lines.number())};
    entry.pattern.symptom =
        choose(kSymptoms, &SymptomName::name, line.name, "symptom", lines).symptom;
    for (const Attribute& condition : line.attributes) apply_condition(condition, entry, lines);
    entry.older_reading = older_reading_of(entry.pattern, line.attributes);
    entries.push_back(std::move(entry));
  }
  return entries;
}

std::string known_line(const KnownEntry& entry) {
  const Facts& pattern = entry.pattern;
  Declaration line{to_string(pattern.symptom), {}, {}};
  if (!entry.subject.empty()) line.attributes.push_back({"subject", entry.subject});
  for (const Condition& condition : all_conditions()) {
    const std::string key(condition.key);
    if (std::ranges::any_of(pattern.has,
                            [&](const Fact& fact) { return fact.condition().implies == key; }))
      continue;
    for (const Fact& fact : pattern.has) {
      if (fact.key == key) line.attributes.push_back({key, fact.text});
    }
    if (pattern.measures.contains(key))
      line.attributes.push_back({key, std::to_string(pattern.measures.at(key))});
  }
  if (!entry.label.empty()) line.words.push_back(entry.label);
  std::string text;
  write_declaration(text, line);
  text.pop_back();
  return text;
}

}  // namespace c3::check
