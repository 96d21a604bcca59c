// Saved cases, and the answers that a real runtime was recorded to give to them.
#pragma once

#include <filesystem>

#include "properties/cases/case.hpp"
#include "properties/laws/violation.hpp"

namespace c3::check {

struct RecordedCase {
  Case saved;
  /// How the `.mro` or `.trace` file beside it differs from the oracle, if it does.
  std::optional<Violation> mismatch;
};

/// Throws InputError or LimitError.
RecordedCase read_with_record(const std::filesystem::path& file);

}  // namespace c3::check
