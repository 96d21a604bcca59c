#include <algorithm>
#include <cctype>

#include "properties/cases/python_names.hpp"
#include "properties/findings/case_facts.hpp"
#include "properties/programs/linking.hpp"

namespace c3::check {
namespace {

/// A hierarchy's lookups and forward references are these already, and must have the same facts.
constexpr Traits kOfHierarchies{Trait::call,    Trait::create, Trait::super_call, Trait::order,
                                Trait::type_of, Trait::stub,   Trait::stub_import};

/// The text without its quotations, which hold names. An apostrophe within a word opens none.
std::string without_quotations(std::string_view text) {
  std::string rest;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_in_word = at > 0 && std::isalpha(static_cast<unsigned char>(text[at - 1])) != 0;
    const std::size_t end =
        std::string_view("\"`'").find(text[at]) == std::string_view::npos || is_in_word
            ? std::string_view::npos
            : text.find(text[at], at + 1);
    rest += end == std::string_view::npos ? text[at] : ' ';
    if (end != std::string_view::npos) at = end;
  }
  return rest;
}

}  // namespace

void add_program_facts(const Program& program, Blame blame, Facts& facts) {
  const bool blames_step = blame.part == Blame::Part::step;
  const std::vector<bool> needed =
      blames_step ? needed_by(program, blame.position) : std::vector(program.steps.size(), true);
  const auto method =
      blames_step ? std::optional(program.steps[blame.position].asked_method()) : std::nullopt;
  traits_of(program, needed, method)
      .without(kOfHierarchies)
      .for_each_name([&](std::string_view name) { facts.add("with", std::string(name)); });
  facts.add_if(program.stub, "forward");
  for (std::size_t index = 0; index < program.steps.size(); ++index) {
    const Step& step = program.steps[index];
    if (!needed[index]) continue;
    if (step.verb == Verb::define) facts.measure("min-bases", step.uses.size());
    for_each_use(step, [&](const Use& use) {
      if (!use.is_step()) facts.add("base", library_name(use.target).spelling());
    });
  }
}

// The first few plain words say which rule a tool has in mind, whichever classes it names.
void add_complaint_fact(std::string_view complaint, Facts& facts) {
  constexpr std::size_t kMostWords = 4;
  constexpr std::size_t kShortestWord = 3;
  std::string words;
  std::string word;
  for (const char letter :
       without_quotations(complaint.substr(0, complaint.find_first_of(";\n"))) + ' ') {
    if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_') {
      word += letter;
      continue;
    }
    const bool is_plain =
        word.size() >= kShortestWord && word != "error" && !find_library_name(word) &&
        std::ranges::all_of(word, [](unsigned char part) { return std::islower(part) != 0; });
    if (is_plain && static_cast<std::size_t>(std::ranges::count(words, ' ')) + 1 < kMostWords)
      words.append(words.empty() ? "" : " ").append(word);
    word.clear();
  }
  if (!words.empty()) facts.add("complaint", words);
}

}  // namespace c3::check
