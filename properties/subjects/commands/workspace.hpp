// Running a command to its end on some files, in a folder that holds nothing else.
#pragma once

#include <filesystem>
#include <future>

#include "properties/programs/source_writing.hpp"

namespace c3::check {

struct CommandResult {
  bool timed_out = false;
  /// As in "exited with status 1".
  std::string ending;
  std::string output;
  std::string errors;

  [[nodiscard]] bool succeeded() const { return ending == "exited with status 0"; }
  [[nodiscard]] bool was_killed() const { return ending.starts_with("was killed"); }
  /// The last lines of each stream, for a report.
  [[nodiscard]] std::string tail() const;
};

/// A temporary folder, which is removed with this object.
class Workspace {
 public:
  Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  /// Writes the files into a fresh folder, and returns it. The folder before is removed. With
  /// `caches`, the folder starts with a copy of what was moved there.
  std::filesystem::path lay_out(std::span<const SourceFile> files,
                                const Workspace* caches = nullptr);
  /// Moves the caches that a tool has left in the last folder: the folders with a CACHEDIR.TAG.
  void move_caches_to(const Workspace& caches) const;

  /// Runs the command in `folder` with no input, for at most `seconds`. Nothing that it starts
  /// outlives the call. Throws ProtocolError if it does not start or floods its output, and
  /// Interrupted.
  CommandResult run(std::span<const std::string> command, const std::filesystem::path& folder,
                    double seconds);

 private:
  std::filesystem::path root_;
  std::filesystem::path folder_;
  std::size_t folders_made_ = 0;
  /// Removing thousands of files takes a while, so that goes on beside the next command.
  std::future<void> removal_;
};

}  // namespace c3::check
