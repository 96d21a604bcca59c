#include "properties/runner/known.hpp"

#include <fmt/format.h>

#include <charconv>

#include "c3/hierarchy/names.hpp"
#include "properties/runner/mistakes.hpp"

namespace c3::check {
namespace {

template <typename Names>
std::size_t index_in(const Names& names, std::string_view name) {
  return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
}

void apply_condition(const Attribute& condition, KnownEntry& entry, const TextLines& lines) {
  Signature& pattern = entry.pattern;
  const auto& [key, value] = condition;
  if (const std::size_t trait = index_in(kTraitNames, key); trait < kTraitNames.size()) {
    if (!value.empty()) lines.fail(mention(key) + " takes no value");
    pattern.traits[trait] = true;
    return;
  }
  std::vector<std::string_view> choices{"like", "says", "name", "uses", "subject"};
  choices.insert(choices.end(), kMeasureNames.begin(), kMeasureNames.end());
  if (index_in(choices, key) == choices.size()) {
    choices.insert(choices.end(), kTraitNames.begin(), kTraitNames.end());
    lines.fail("unknown condition " + mention(key) + did_you_mean(key, choices));
  }
  if (value.empty()) lines.fail(mention(key) + " needs a value");
  if (key == "name") {
    pattern.names.insert(value);
  } else if (key == "uses") {
    pattern.uses.insert(value);
  } else if (key == "subject") {
    entry.subject = value;
  } else if (key == "says") {
    pattern.says = value;
  } else if (key == "like") {
    choices.clear();
    for (const Mistake& mistake : known_mistakes()) choices.push_back(mistake.name);
    if (index_in(choices, value) == choices.size())
      lines.fail("unknown algorithm " + mention(value) + did_you_mean(value, choices));
    pattern.like = value;
  } else {
    const char* const end = value.data() + value.size();
    if (const auto [stop, error] =
            std::from_chars(value.data(), end, pattern.measures[index_in(kMeasureNames, key)]);
        stop != end || error != std::errc()) {
      lines.fail(mention(key) + " needs a whole number, not " + mention(value));
    }
  }
}

}  // namespace

std::vector<KnownEntry> parse_known(std::string_view text, std::string_view source) {
  std::vector<KnownEntry> entries;
  TextLines lines(text, source);
  for (Declaration line; read_declaration(lines, line, Hyphens::allowed);) {
    const std::size_t symptom = index_in(kSymptomNames, line.name);
    if (symptom == kSymptomNames.size())
      lines.fail("unknown symptom " + mention(line.name) + did_you_mean(line.name, kSymptomNames));
    KnownEntry entry{{},
                     fmt::format("{}", fmt::join(line.words, " ")),
                     fmt::format("{}:{}", source, lines.number())};
    entry.pattern.symptom = static_cast<Symptom>(symptom);
    for (const Attribute& condition : line.attributes) apply_condition(condition, entry, lines);
    entries.push_back(std::move(entry));
  }
  return entries;
}

std::vector<KnownEntry> read_known(const std::filesystem::path& path) {
  return parse_known(read_file(path), source_name(path));
}

std::string known_line(const Signature& pattern, std::string_view label) {
  Declaration line{to_string(pattern.symptom), {}, {}};
  if (!pattern.like.empty()) line.attributes.push_back({"like", pattern.like});
  if (!pattern.says.empty()) line.attributes.push_back({"says", pattern.says});
  for (std::size_t i = 0; i < kTraitNames.size(); ++i) {
    if (pattern.traits[i]) line.attributes.push_back({std::string(kTraitNames[i]), ""});
  }
  for (const std::string& used : pattern.uses) line.attributes.push_back({"uses", used});
  for (const std::string& name : pattern.names) line.attributes.push_back({"name", name});
  for (std::size_t i = 0; i < kMeasureNames.size(); ++i) {
    if (pattern.measures[i] != 0)
      line.attributes.push_back(
          {std::string(kMeasureNames[i]), std::to_string(pattern.measures[i])});
  }
  if (!label.empty()) line.words.push_back(label);
  std::string text;
  write_declaration(text, line);
  text.pop_back();
  return text;
}

}  // namespace c3::check
