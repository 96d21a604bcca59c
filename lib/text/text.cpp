#include "c3/text/text.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <locale>
#include <memory>
#include <system_error>

#include "c3/text/errors.hpp"

namespace c3 {

std::string source_name(const std::filesystem::path& path) {
  return path == "-" ? "<stdin>" : path.string();
}

std::string read_file(const std::filesystem::path& path) {
  const auto fail = [&](const std::string& cause) {
    throw InputError(source_name(path), 0, cause);
  };
  const auto check_size = [&](std::uintmax_t bytes) {
    if (bytes > kMaxFileBytes)
      fail("larger than the limit of " + std::to_string(kMaxFileBytes >> 20) + " MiB");
  };
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };
  std::unique_ptr<std::FILE, Close> opened;
  std::size_t chunk = std::size_t{1} << 16;
  if (path != "-") {
    std::error_code unknown;
    if (std::filesystem::is_directory(path, unknown)) fail("is a folder, not a file");
    if (const std::uintmax_t bytes = std::filesystem::file_size(path, unknown); !unknown) {
      check_size(bytes);
      chunk = bytes + 1;
    }
    opened.reset(std::fopen(path.string().c_str(), "rb"));
    if (!opened) fail("cannot open: " + std::generic_category().message(errno));
  }
  std::FILE* const file = opened ? opened.get() : stdin;
  std::string bytes;
  while (std::feof(file) == 0) {
    const std::size_t filled = bytes.size();
    bytes.resize(filled + chunk);
    bytes.resize(filled + std::fread(bytes.data() + filled, 1, chunk, file));
    if (std::ferror(file) != 0) fail("cannot read: " + std::generic_category().message(errno));
    check_size(bytes.size());
    chunk = std::size_t{1} << 16;
  }
  return bytes;
}

std::size_t valid_utf8_prefix(std::string_view bytes) {
  unsigned char seen = 0;
  for (const char byte : bytes) seen |= static_cast<unsigned char>(byte);
  if (seen < 0x80) return bytes.size();
  // The standard library lets encoded surrogates through.
  const auto surrogate = std::ranges::adjacent_find(
      bytes, [](unsigned char lead, unsigned char next) { return lead == 0xED && next >= 0xA0; });
  bytes.remove_suffix(bytes.end() - surrogate);
  static const auto& utf8 =
      std::use_facet<std::codecvt<char16_t, char8_t, std::mbstate_t>>(std::locale::classic());
  std::mbstate_t state{};
  const auto* begin = reinterpret_cast<const char8_t*>(bytes.data());
  return static_cast<std::size_t>(utf8.length(state, begin, begin + bytes.size(), bytes.size()));
}

TextLines::TextLines(std::string_view text, std::string_view source)
    : rest_(text),
      source_(source),
      has_carriage_returns_(text.find('\r') != std::string_view::npos) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    fail("is UTF-16 or UTF-32 text; save it as UTF-8");
  if (text.find('\0') != std::string_view::npos) {
    fail("holds NUL bytes, so it is a binary file or UTF-16; expected UTF-8 text");
  }
  if (text.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
}

bool TextLines::next() {
  if (rest_.empty()) return false;
  ++number_;
  const std::size_t end =
      has_carriage_returns_
          ? static_cast<std::size_t>(
                std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; }) -
                rest_.begin())
          : std::min(rest_.find('\n'), rest_.size());
  line_ = rest_.substr(0, end);
  line_ = line_.substr(0, line_.find('#'));
  rest_.remove_prefix(end);
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
  if (const std::size_t valid = valid_utf8_prefix(line_); valid < line_.size()) {
    fail("byte " + std::to_string(valid + 1) + " of the line is not UTF-8; save the file as UTF-8");
  }
  return true;
}

void TextLines::fail(const std::string& cause) const { throw InputError(source_, number_, cause); }

std::string quote(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  constexpr std::string_view kSpecial = "\"\\#:[]\x7F";
  std::string quoted = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < ' ' || kSpecial.find(letter) != std::string_view::npos) {
      quoted += {'\\', 'x', kDigits[byte >> 4U], kDigits[byte & 15U]};
    } else {
      quoted += letter;
    }
  }
  return quoted + '"';
}

std::string mention(std::string_view word) {
  constexpr std::size_t kLongest = 120;
  const std::string_view shown = word.substr(0, valid_utf8_prefix(word.substr(0, kLongest)));
  std::string text = "'";
  for (const char letter : shown) text += static_cast<unsigned char>(letter) < ' ' ? '?' : letter;
  return text + (shown.size() < word.size() ? "...'" : "'");
}

}  // namespace c3
