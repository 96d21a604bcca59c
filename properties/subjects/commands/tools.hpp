// Subjects that are ordinary commands and know nothing of us: type checkers and Python runtimes.
#pragma once

#include "properties/subjects/connection.hpp"

namespace c3::check {

struct ToolOptions {
  std::vector<std::string> command;
  /// Whose rules apply. A runtime is asked if this is not given.
  std::optional<types::Version> python = {};
  /// It is added to the error if the command does not start.
  std::string advice = {};
};

/// Of the connections that one factory makes, only the first to be started runs the controls. They
/// must be started one after another.
ConnectionFactory connect_to_checker(ToolOptions options);
ConnectionFactory connect_to_runtime(ToolOptions options);

/// What the tool prints for `--version`. Throws ProtocolError if that shows no version.
std::string version_of_tool(const std::vector<std::string>& command);

}  // namespace c3::check
