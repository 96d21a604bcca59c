// Known-findings files: one accepted deviation a line, as `symptom [conditions]: label`.
#pragma once

#include <filesystem>

#include "properties/runner/signature.hpp"

namespace c3::check {

struct KnownEntry {
  Signature pattern;
  std::string label;
  /// "FILE:LINE"
  std::string place;
  /// It applies only to subjects whose name starts with this.
  std::string subject = {};
};

/// These throw InputError.
std::vector<KnownEntry> parse_known(std::string_view text, std::string_view source);
std::vector<KnownEntry> read_known(const std::filesystem::path& path);

/// The line, without a newline, that accepts the failures that `pattern` covers.
std::string known_line(const Signature& pattern, std::string_view label = {});

}  // namespace c3::check
