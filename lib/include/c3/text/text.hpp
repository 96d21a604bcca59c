#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace c3 {

/// The bytes of a file, or of standard input for "-". Throws InputError, also past kMaxFileBytes.
std::string read_file(const std::filesystem::path& path);

/// How messages name `path`.
std::string source_name(const std::filesystem::path& path);

/// The length of the longest prefix that is valid UTF-8.
std::size_t valid_utf8_prefix(std::string_view bytes);

/// Splits UTF-8 text at LF, CRLF or CR, and drops a byte-order mark and `#` comments.
class TextLines {
 public:
  /// Throws InputError for UTF-16 and binary data.
  TextLines(std::string_view text, std::string_view source);

  /// Moves to the next line; false at the end. Throws InputError if it is not UTF-8.
  bool next();
  [[nodiscard]] std::string_view line() const { return line_; }
  [[nodiscard]] std::size_t number() const { return number_; }
  /// Throws InputError for the current line.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  std::string_view rest_;
  std::string_view line_;
  std::string_view source_;
  std::size_t number_ = 0;
  bool has_carriage_returns_;
};

/// `text` in double quotes, with `\xNN` for control characters and for all that the line syntax
/// treats specially.
std::string quote(std::string_view text);

/// `word` in single quotes for a message, cut short if it is long.
std::string mention(std::string_view word);

}  // namespace c3
