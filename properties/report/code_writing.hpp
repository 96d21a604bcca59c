// What the writers of each language share. Only source_code.cpp and code_*.cpp use this.
#pragma once

#include <unordered_map>

#include "properties/cases/case.hpp"
#include "properties/cases/features.hpp"

namespace c3::check::code {

/// One piece of text for each class.
using Names = std::vector<std::string>;

/// A hierarchy and the lookups to make in it.
class Question {
 public:
  Question(const HierarchyCase& hierarchy, const Features& subject, std::span<const Lookup> made);

  /// The bases that the subject was told of, which leaves out an implied root.
  [[nodiscard]] ClassSpan listed_bases(ClassId id) const;
  /// The name of the attribute that lookup number `index` reads.
  [[nodiscard]] std::string attribute(std::size_t index) const;
  /// A program with a single lookup prints its result and nothing else.
  [[nodiscard]] bool prints_only_the_lookup() const { return lookups.size() == 1; }

  /// How many classes have that name.
  [[nodiscard]] std::size_t uses_of(const std::string& name) const;
  /// `stem`, followed by as many underscores as it takes to differ from every class's name.
  [[nodiscard]] std::string unused_name(std::string stem) const;
  /// The real names, except that each later class with a name already used gets a number after it.
  [[nodiscard]] Names distinct_names() const;

  const HierarchyCase& shown;
  const Features& features;
  std::span<const Lookup> lookups;
  /// The name of each class as the subject was given it.
  Names names;

 private:
  std::unordered_map<std::string, std::size_t> uses_;
};

/// How a language writes a character that cannot stand for itself in a string literal.
enum class Escapes : std::uint8_t {
  unicode,  ///< by code point, as Python 3 and JavaScript do
  bytes,    ///< by UTF-8 bytes, as Python 2 does
  perl,     ///< by code point in braces; `$` and `@` need a backslash too
};

/// `text` as a string literal on one line. Letters of every script stay readable. Characters that
/// could end a line or change the direction of the text are escaped, so it is safe in a comment
/// too.
std::string literal(std::string_view text, Escapes escapes = Escapes::unicode);

/// A comment for the end of a line that gives a class's real name, or "" if `written` is that name.
std::string real_name_comment(std::string_view marker, const std::string& written,
                              const std::string& real);

/// Whether `name` is made of ASCII letters, digits and `punctuation`, and starts with no digit.
bool is_word(std::string_view name, std::string_view punctuation = "_");
bool is_ascii(std::string_view text);

/// The names of those classes, with commas between.
std::string join(ClassSpan ids, const Names& names);

std::string in_python(const Question& question);
std::string in_perl(const Question& question);
std::string in_solidity(const Question& question);
std::string in_javascript(const Question& question);

}  // namespace c3::check::code
