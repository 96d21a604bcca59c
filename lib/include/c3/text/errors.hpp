#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace c3 {

/// Input that cannot be read. `what()` is "SOURCE:LINE: cause", without the line when it is 0.
class InputError : public std::runtime_error {
 public:
  InputError(std::string_view source, std::size_t line, const std::string& cause)
      : std::runtime_error(std::string(source) +
                           (line == 0 ? "" : std::string(":").append(std::to_string(line))) + ": " +
                           cause) {}
};

/// A job past one of the limits below.
class LimitError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline constexpr std::size_t kMaxFileBytes = std::size_t{512} << 20;

/// Bounds on hierarchies whose orders are quadratic in their size.
struct Limits {
  /// Order entries held, at eight bytes each. A suffix that orders share counts once.
  std::size_t stored_entries = std::size_t{1} << 27;
  /// Order entries read by the long merges of one `linearize` call.
  std::size_t merged_entries = std::size_t{1} << 28;
};

}  // namespace c3
