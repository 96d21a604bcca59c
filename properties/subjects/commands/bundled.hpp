#pragma once

#include <array>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace c3::check {

/// An adapter that is installed with the program.
struct BundledAdapter {
  std::string_view name;
  std::string_view interpreter;
  std::string_view script;
  /// Passed to a script that serves several implementations.
  std::string_view argument;
  std::string_view how_to_get;
  /// Passed to the interpreter.
  std::array<std::string_view, 2> options = {};

  /// `folder` holds the scripts. An empty `other_interpreter` means the usual one.
  [[nodiscard]] std::vector<std::string> command(const std::filesystem::path& folder,
                                                 const std::string& other_interpreter = {}) const;
  /// Its known deviations; the file need not exist.
  [[nodiscard]] std::filesystem::path known_file(const std::filesystem::path& folder) const;
};

std::span<const BundledAdapter> bundled_adapters();

/// Throws std::invalid_argument if there is none of that name.
const BundledAdapter& find_bundled_adapter(std::string_view name);

}  // namespace c3::check
