#include "properties/cases/history_file.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>

#include "c3/text/errors.hpp"
#include "properties/cases/case_file.hpp"

namespace c3::check {
namespace {

constexpr std::string_view kMark = "---";

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpaces = " \t";
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

class HistoryReader {
 public:
  HistoryReader(std::string_view text, std::string_view source, const Case& failing)
      : lines_(text, source), source_(source), failing_(failing) {}

  History read() && {
    while (lines_.next()) {
      const std::string_view line = trimmed(lines_.line());
      if (line.starts_with(kMark)) {
        finish_case();
        const std::string mark = boost::replace_all_copy(std::string(line), "\u00A0", " ");
        follow_mark(trimmed(std::string_view(mark).substr(kMark.size())));
      } else if (!kind_.empty()) {
        case_text_.append(line).push_back('\n');
      } else if (!line.empty()) {
        lines_.fail("expected a line that starts with '---'");
      }
    }
    finish_case();
    if (!has_failing_) throw InputError(source_, 0, "has no line '--- this case'");
    return std::move(history_);
  }

 private:
  void follow_mark(std::string_view word) {
    if (word == "request") {
      if (has_failing_) lines_.fail("'--- this case' must be in the last request");
      if (history_.requests.empty() || !history_.requests.back().empty())
        history_.requests.emplace_back();
    } else if (history_.requests.empty()) {
      lines_.fail("expected '--- request' first");
    } else if (word == "this case" && !has_failing_) {
      has_failing_ = true;
      history_.position = history_.requests.back().size();
      history_.requests.back().push_back(failing_);
    } else if (is_case_extension(word)) {
      kind_ = word;
      mark_line_ = lines_.number();
    } else {
      lines_.fail(
          "expected 'request', 'hier', 'scenario', 'program' or one 'this case' after '---'");
    }
  }

  void finish_case() {
    if (kind_.empty()) return;
    const std::string place = fmt::format("{}:{}: in the case below, line", source_, mark_line_);
    history_.requests.back().push_back(parse_case(kind_, case_text_, place));
    kind_.clear();
    case_text_.clear();
  }

  TextLines lines_;
  std::string_view source_;
  const Case& failing_;
  History history_;
  bool has_failing_ = false;
  /// The case being read, if `kind_` is not empty.
  std::string kind_;
  std::size_t mark_line_ = 0;
  std::string case_text_;
};

}  // namespace

std::filesystem::path history_beside(std::filesystem::path case_file) {
  return case_file.replace_extension(".history");
}

std::string format_history(const History& history, const Features& features) {
  std::string text =
      "# What a fresh subject must be asked for the case beside this file to fail.\n";
  for (const std::vector<Case>& request : history.requests) {
    text += "--- request\n";
    for (const Case& asked : request) {
      text += &asked == &history.failing()
                  ? "--- this case\n"
                  : fmt::format("--- {}\n{}", extension_of(asked), format_case(asked, features));
    }
  }
  return text;
}

History parse_history(std::string_view text, std::string_view source, const Case& failing) {
  return HistoryReader(text, source, failing).read();
}

}  // namespace c3::check
