#include "properties/subjects/complaints.hpp"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <cctype>
#include <charconv>

namespace c3::check {
namespace {

constexpr auto npos = std::string_view::npos;

bool is_letter(unsigned char letter) { return std::isalpha(letter) != 0; }

/// Without the escape sequences that colour it or make links of it.
std::string without_escapes(std::string_view line) {
  std::string plain;
  for (std::size_t at = line.find('\x1b'); at != npos; at = line.find('\x1b')) {
    plain += line.substr(0, at);
    line.remove_prefix(at + 1);
    const std::size_t end =
        line.starts_with(']') ? line.find_first_of("\a\\") : line.find_first_of("mKB");
    line.remove_prefix(end == npos ? 0 : end + 1);
  }
  return plain.append(line);
}

std::string_view trimmed(std::string_view text, std::string_view from_front = " \t") {
  text.remove_prefix(std::min(text.find_first_not_of(from_front), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

/// Whether the first word of the text marks a remark that goes with some complaint, or with none.
bool is_note(std::string_view text) {
  constexpr auto kMarks =
      std::to_array<std::string_view>({"note", "info", "information", "hint", "help"});
  const auto* const first = std::ranges::find_if(text, is_letter);
  const std::string_view word(first, std::find_if_not(first, text.end(), is_letter));
  return std::ranges::any_of(kMarks,
                             [&](std::string_view mark) { return boost::iequals(word, mark); });
}

struct Place {
  std::string_view before;
  std::string_view file;
  std::size_t line = 0;
  std::string_view after;
};

std::optional<Place> find_place(std::string_view text) {
  for (std::size_t dot = text.find(".py"); dot != npos; dot = text.find(".py", dot + 1)) {
    const std::size_t colon = dot + (text.substr(dot).starts_with(".pyi") ? 4 : 3);
    if (!text.substr(colon).starts_with(':')) continue;
    Place place;
    const auto [end, error] =
        std::from_chars(text.data() + colon + 1, text.data() + text.size(), place.line);
    if (error != std::errc()) continue;
    std::size_t first = dot;
    while (first > 0 && (std::isalnum(static_cast<unsigned char>(text[first - 1])) != 0 ||
                         text[first - 1] == '_'))
      --first;
    place.file = text.substr(first, colon - first);
    place.before = trimmed(text.substr(0, text.find_last_of(" \t", first) + 1));
    place.after =
        trimmed(text.substr(static_cast<std::size_t>(end - text.data())), "0123456789:-,) \t");
    return place;
  }
  return std::nullopt;
}

/// Reads a checker's output line by line. Besides one complaint a line, it knows this layout:
///
///     error[rule]: the heading
///      --> first.py:3:7
///     3 | class A: pass
///       |       - a related place
///     4 | class B(A): pass
///       |         ^ the place of the complaint
///      ::: second.py:1:7
///
/// The arrow gives the first place that is shown, which may be only a related one. So the carets
/// decide, where there are any.
class ComplaintReader {
 public:
  void read(std::string line) {
    if (read_excerpt(trimmed(line))) return;
    const std::optional<Place> place = find_place(line);
    if (!place) {
      // pyrefly puts one space before WARN and INFO, to align them with ERROR.
      const std::size_t start = line.starts_with(' ') ? 1 : 0;
      if (line.size() <= start || !is_letter(line[start])) return;
      heading_ = std::move(line);
      awaits_carets_ = false;
      return;
    }
    shown_ = {std::string(place->file), place->line, ""};
    if (place->before.ends_with(":::")) return;
    const bool has_arrow = place->before.ends_with("-->");
    const std::string_view message = has_arrow              ? trimmed(heading_)
                                     : place->after.empty() ? place->before
                                                            : place->after;
    awaits_carets_ = false;
    if (is_note(place->before) || is_note(message)) return;
    complaints.push_back({shown_.file, shown_.line, std::string(message)});
    awaits_carets_ = has_arrow;
  }

  std::vector<Complaint> complaints;

 private:
  /// Returns whether the line is part of an excerpt of code.
  bool read_excerpt(std::string_view line) {
    std::size_t number = 0;
    const auto [rest, error] = std::from_chars(line.data(), line.data() + line.size(), number);
    const std::string_view text =
        trimmed(line.substr(static_cast<std::size_t>(rest - line.data())));
    if (!text.starts_with('|')) return false;
    if (error == std::errc()) {
      shown_.line = number;
    } else if (awaits_carets_ && trimmed(text, "|- ").starts_with('^')) {
      complaints.back().file = shown_.file;
      complaints.back().line = shown_.line;
      awaits_carets_ = false;
    }
    return true;
  }

  /// The last line that began with a word and named no place.
  std::string heading_;
  /// The last line of code that was shown.
  Complaint shown_;
  bool awaits_carets_ = false;
};

}  // namespace

std::vector<Complaint> find_complaints(std::string_view output) {
  ComplaintReader reader;
  while (!output.empty()) {
    const std::string_view line = output.substr(0, output.find('\n'));
    output.remove_prefix(std::min(line.size() + 1, output.size()));
    reader.read(without_escapes(line));
  }
  return std::move(reader.complaints);
}

bool shows_internal_error(std::string_view output) {
  constexpr auto kSigns = std::to_array<std::string_view>(
      {"Traceback (most recent call last)", "INTERNAL ERROR", "nternal error", "anicked at"});
  return std::ranges::any_of(kSigns,
                             [&](std::string_view sign) { return output.find(sign) != npos; });
}

}  // namespace c3::check
