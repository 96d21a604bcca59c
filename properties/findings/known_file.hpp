// Known-findings files: one accepted deviation a line, as `symptom [conditions]: label`.
#pragma once

#include <optional>
#include <vector>

#include "properties/findings/facts.hpp"

namespace c3::check {

struct KnownEntry {
  Facts pattern;
  std::string label = {};
  /// "FILE:LINE"
  std::string place = {};
  /// It applies only to subjects whose name starts with this.
  std::string subject = {};
  /// For a line that release 0.1.0 printed: what else it stands for.
  std::optional<Facts> older_reading = {};
};

/// Whether the entry excuses a failure with these facts.
inline bool excuses(const KnownEntry& entry, const Facts& failure) {
  return !is_too_broad(entry.pattern) &&
         (covers(entry.pattern, failure) ||
          (entry.older_reading && covers(*entry.older_reading, failure)));
}

/// Throws InputError.
std::vector<KnownEntry> parse_known(std::string_view text, std::string_view source);

/// The entry as a line, without a newline.
std::string known_line(const KnownEntry& entry);

}  // namespace c3::check
