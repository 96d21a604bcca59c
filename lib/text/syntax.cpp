#include "c3/text/syntax.hpp"

#include <array>
#include <charconv>

namespace c3 {
namespace {

constexpr auto kAsciiNameBytes = [] {
  std::array<bool, 256> table{};
  for (std::size_t c = 0; c < 128; ++c) {
    table[c] = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               c == '_' || c == '.';
  }
  return table;
}();

/// A character, and the ASCII one that it stands for.
struct Glyph {
  char meaning;
  std::size_t bytes;
};
constexpr char kLetter = 'a';
constexpr char kStray = '?';

/// Word processors, web pages and CJK keyboards put their own spaces, commas and colons in text.
Glyph first_glyph(std::string_view text) {
  if (text.empty()) return {'\n', 0};
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) {
    if (kAsciiNameBytes[lead]) return {kLetter, 1};
    return {lead == '\t' || lead == '\f' || lead == '\v' ? ' ' : text.front(), 1};
  }
  const std::string_view glyph =
      text.substr(0, 2U + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0));
  const auto within = [&](std::string_view low, std::string_view high) {
    return glyph >= low && glyph <= high;
  };
  char meaning = kLetter;
  if (glyph == "\u00A0" || within("\u2000", "\u200B") || glyph == "\u202F" || glyph == "\u3000" ||
      glyph == "\uFEFF") {
    meaning = ' ';
  } else if (glyph == "\uFF0C" || glyph == "\u3001") {
    meaning = ',';
  } else if (glyph == "\uFF1A") {
    meaning = ':';
  } else if (within("\xC2\x80", "\xC2\x9F") || within("\u200E", "\u203E") ||
             within("\u2060", "\u206F")) {
    meaning = kStray;
  }
  return {meaning, glyph.size()};
}

std::size_t name_length(std::string_view text) {
  std::size_t at = 0;
  while (true) {
    while (at < text.size() && kAsciiNameBytes[static_cast<unsigned char>(text[at])]) ++at;
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("::")) {
      at += 2;
    } else if (const Glyph glyph = first_glyph(rest); glyph.meaning == kLetter) {
      at += glyph.bytes;
    } else {
      return at;
    }
  }
}

std::size_t hyphenated_length(std::string_view text) {
  std::size_t length = name_length(text);
  while (length != 0 && text.substr(length).starts_with('-'))
    length += 1 + name_length(text.substr(length + 1));
  return length;
}

class LineParser {
 public:
  LineParser(const TextLines& lines, Hyphens hyphens, Subscripts subscripts)
      : lines_(lines), rest_(lines.line()), hyphens_(hyphens), subscripts_(subscripts) {}

  bool parse(Declaration& declaration) {
    skip_separators();
    if (rest_.empty()) return false;
    declaration.name = take(word_length());
    declaration.attributes.clear();
    declaration.words.clear();
    if (declaration.name.empty()) unexpected("a name");
    skip_spaces();
    if (accept('[')) {
      for (skip_separators(); !accept(']'); skip_separators())
        declaration.attributes.push_back(attribute());
      skip_spaces();
    }
    if (!accept(':')) missing_colon(declaration.name);
    for (skip_separators(); !rest_.empty(); skip_separators()) {
      const std::size_t mark = rest_.front() == '!' ? 1 : 0;
      const std::size_t length = mark == 0 ? word_length() : 1 + hyphenated_length(rest_.substr(1));
      if (length == mark)
        unexpected("a name (letters, digits, '_', '.' and '::'), a space or a comma");
      declaration.words.push_back(take(length + subscript_length(rest_.substr(length))));
    }
    return true;
  }

 private:
  [[nodiscard]] std::size_t word_length() const {
    return hyphens_ == Hyphens::allowed ? hyphenated_length(rest_) : name_length(rest_);
  }

  [[nodiscard]] std::size_t subscript_length(std::string_view text) const {
    if (subscripts_ == Subscripts::refused || !text.starts_with('[')) return 0;
    const std::size_t inside = name_length(text.substr(1));
    if (!text.substr(1 + inside).starts_with(']'))
      lines_.fail("expected one name and ']' after '['");
    return inside + 2;
  }

  std::string_view take(std::size_t bytes) {
    const std::string_view taken = rest_.substr(0, bytes);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool accept(char meaning) {
    const Glyph glyph = first_glyph(rest_);
    if (glyph.meaning == meaning) take(glyph.bytes);
    return glyph.meaning == meaning;
  }

  void skip_spaces() {
    while (accept(' ')) {
    }
  }

  void skip_separators() {
    for (Glyph glyph = first_glyph(rest_); glyph.meaning == ' ' || glyph.meaning == ',';
         glyph = first_glyph(rest_)) {
      take(glyph.bytes);
    }
  }

  Attribute attribute() {
    Attribute result{std::string(take(hyphenated_length(rest_))), {}};
    if (result.key.empty()) unexpected("an attribute or ']'");
    skip_spaces();
    if (!accept('=')) return result;
    skip_spaces();
    result.value = accept('"') ? quoted_text() : std::string(take(hyphenated_length(rest_)));
    if (result.value.empty())
      lines_.fail("the attribute " + mention(result.key) + " has an empty value");
    return result;
  }

  std::string quoted_text() {
    std::string text;
    while (!accept('"')) {
      if (rest_.empty())
        lines_.fail(R"(a quotation is not closed (inside one, write '#' as \x23))");
      if (!accept('\\')) {
        text += take(1);
        continue;
      }
      const std::string_view escape = take(3);
      const char* const end = escape.data() + escape.size();
      unsigned char byte = 0;
      if (escape.size() < 3 || escape[0] != 'x' ||
          std::from_chars(&escape[1], end, byte, 16).ptr != end || byte == 0 || byte >= 0x80) {
        lines_.fail(R"(a backslash in a quotation must begin one of \x01 to \x7f)");
      }
      text += static_cast<char>(byte);
    }
    return text;
  }

  [[noreturn]] void missing_colon(std::string_view name) const {
    if (name == "class" || name == "import" || name == "from" || name == "def") {
      lines_.fail("this looks like Python source; convert it with 'c3check import'");
    }
    if (rest_.empty() || first_glyph(rest_).meaning == kLetter) {
      lines_.fail("expected ':' after " + mention(name) +
                  ", as in 'Name: Base1 Base2'; a title or remark must start with '#'");
    }
    unexpected("':' after " + mention(name));
  }

  [[noreturn]] void unexpected(const std::string& wanted) const {
    const std::string found =
        rest_.empty() ? "the end of the line" : mention(rest_.substr(0, first_glyph(rest_).bytes));
    const bool control = !rest_.empty() && static_cast<unsigned char>(rest_.front()) < ' ';
    lines_.fail("expected " + wanted + ", but found " +
                (control ? "the control character " + quote(rest_.substr(0, 1)) : found));
  }

  const TextLines& lines_;
  std::string_view rest_;
  Hyphens hyphens_;
  Subscripts subscripts_;
};

}  // namespace

bool read_declaration(TextLines& lines, Declaration& declaration, Hyphens in_names,
                      Subscripts in_words) {
  while (lines.next()) {
    if (LineParser(lines, in_names, in_words).parse(declaration)) return true;
  }
  return false;
}

bool is_plain_name(std::string_view name) {
  return !name.empty() && valid_utf8_prefix(name) == name.size() &&
         name_length(name) == name.size();
}

void write_declaration(std::string& out, const Declaration& declaration) {
  out += declaration.name;
  std::string_view separator = " [";
  for (const auto& [key, value] : declaration.attributes) {
    out.append(separator).append(key);
    if (!value.empty())
      out.append("=").append(hyphenated_length(value) == value.size() ? value : quote(value));
    separator = ", ";
  }
  out += declaration.attributes.empty() ? ":" : "]:";
  for (const std::string_view word : declaration.words) out.append(" ").append(word);
  out += '\n';
}

}  // namespace c3
