#include "properties/report/code_writing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "properties/cases/labels.hpp"

namespace c3::check::code {
namespace {

struct Character {
  unsigned code_point;
  std::size_t bytes;
};

/// The first character of UTF-8 `text`. A byte that starts no whole character is taken alone.
Character first_character(std::string_view text) {
  const unsigned lead = static_cast<unsigned char>(text[0]);
  const std::size_t bytes = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC0 ? 2 : 1;
  if (bytes == 1 || bytes > text.size()) return {lead, 1};
  unsigned code_point = lead & (0x7FU >> bytes);
  for (const char next : text.substr(1, bytes - 1)) {
    const unsigned byte = static_cast<unsigned char>(next);
    if ((byte & 0xC0U) != 0x80) return {lead, 1};
    code_point = (code_point << 6U) | (byte & 0x3FU);
  }
  return {code_point, bytes};
}

/// Control characters, line separators, marks of direction, the byte-order mark and non-characters.
bool is_invisible(unsigned code_point) {
  const auto within = [&](unsigned first, unsigned last) {
    return code_point >= first && code_point <= last;
  };
  return within(0, 0x1F) || within(0x7F, 0x9F) || within(0x200E, 0x200F) ||
         within(0x2028, 0x202E) || within(0x2066, 0x2069) || code_point == 0xFEFF ||
         within(0xFFFE, 0xFFFF);
}

}  // namespace

Question::Question(const HierarchyCase& hierarchy, const Features& subject,
                   std::span<const Lookup> made)
    : shown(hierarchy), features(subject), lookups(made), names(labels(hierarchy, subject)) {
  for (const std::string& name : names) ++uses_[name];
}

ClassSpan Question::listed_bases(ClassId id) const {
  return shown.classes[id].implied_root ? ClassSpan() : shown.bases(id);
}

std::string Question::attribute(std::size_t index) const {
  return lookups.size() == 1 ? "x" : fmt::format("x{}", index + 1);
}

std::size_t Question::uses_of(const std::string& name) const {
  const auto found = uses_.find(name);
  return found == uses_.end() ? 0 : found->second;
}

std::string Question::unused_name(std::string stem) const {
  while (uses_.contains(stem)) stem += '_';
  return stem;
}

Names Question::distinct_names() const {
  std::unordered_set<std::string_view> seen;
  Names distinct = names;
  for (std::size_t id = 0; id < names.size(); ++id) {
    if (!seen.insert(names[id]).second)
      distinct[id] = unused_name(fmt::format("{}_{}", names[id], id));
  }
  return distinct;
}

std::string literal(std::string_view text, Escapes escapes) {
  const std::string_view need_backslash = escapes == Escapes::perl ? "\"\\$@" : "\"\\";
  std::string out = "\"";
  while (!text.empty()) {
    const auto [code_point, bytes] = first_character(text);
    if (!is_invisible(code_point)) {
      if (need_backslash.find(text[0]) != std::string_view::npos) out += '\\';
      out += text.substr(0, bytes);
    } else if (escapes == Escapes::perl) {
      out += fmt::format("\\x{{{:x}}}", code_point);
    } else if (escapes == Escapes::unicode && bytes > 1) {
      out += fmt::format("\\u{:04x}", code_point);
    } else {
      for (const char byte : text.substr(0, bytes))
        out += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
    }
    text.remove_prefix(bytes);
  }
  return out + '"';
}

std::string real_name_comment(std::string_view marker, const std::string& written,
                              const std::string& real) {
  return written == real ? "" : fmt::format("  {} Its real name is {}.", marker, literal(real));
}

bool is_word(std::string_view name, std::string_view punctuation) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  return !name.empty() && !is_digit(name[0]) && std::ranges::all_of(name, [&](char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
           punctuation.find(c) != std::string_view::npos;
  });
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

std::string join(ClassSpan ids, const Names& names) {
  std::string out;
  for (const ClassId id : ids) out.append(out.empty() ? "" : ", ").append(names[id]);
  return out;
}

}  // namespace c3::check::code
