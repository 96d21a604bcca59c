#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace c3::check {

/// How a command is spoken to.
enum class SubjectKind : std::uint8_t { adapter, checker, runtime };

/// An adapter that is installed with the program, as `adapters/NAME/manifest.json` in the scripts
/// folder describes it. properties/adapters/README.md gives the format.
struct BundledAdapter {
  std::string name;
  SubjectKind kind = SubjectKind::adapter;
  /// The shell command that installs its subject.
  std::string how_to_get;
  /// Its known deviations. Empty if it has none.
  std::filesystem::path known_file;
  /// The manifest's command, with its files resolved against the manifest's folder.
  std::vector<std::string> usual_command;

  /// The words that start the adapter. A non-empty `other_interpreter` replaces the first.
  [[nodiscard]] std::vector<std::string> command(const std::string& other_interpreter = {}) const;
};

/// Every adapter, sorted by name. Throws InputError, with the file and the cause, if the adapters'
/// folder cannot be read or a manifest is bad.
std::vector<BundledAdapter> bundled_adapters(const std::filesystem::path& scripts_folder);

/// Reads that adapter's manifest alone. Throws std::invalid_argument if there is none of that name,
/// and otherwise as `bundled_adapters` does.
BundledAdapter find_bundled_adapter(const std::filesystem::path& scripts_folder,
                                    std::string_view name);

}  // namespace c3::check
