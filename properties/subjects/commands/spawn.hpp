// The one way in which a command is started. Only the files that talk to commands include it.
#pragma once

// Older releases of Asio use this without including it.
#include <utility>

#include <fmt/core.h>

#include <boost/process.hpp>
#include <boost/process/extend.hpp>
#include <csignal>
#include <optional>
#include <span>

#include "c3/text/text.hpp"
#include "properties/subjects/connection.hpp"
#include "properties/subjects/process_group.hpp"

namespace c3::check {

/// Starts the command as the leader of `group`, with the Boost.Process `options`. The program is
/// looked up on PATH; no shell sees the arguments. The caller holds the lock for spawning. Throws
/// ProtocolError.
void spawn(std::span<const std::string> command, std::optional<ProcessGroup>& group,
           auto&&... options) {
  namespace process = boost::process;
  const boost::filesystem::path program =
      command[0].find('/') == std::string::npos ? process::search_path(command[0]) : command[0];
  if (program.empty())
    throw ProtocolError(fmt::format("cannot start {}: it is not on PATH", mention(command[0])));
  std::error_code error;
  process::child child(
      process::exe = boost::filesystem::absolute(program).string(),
      process::args = std::vector(command.begin() + 1, command.end()), options...,
      process::extend::on_exec_setup =
          [](auto&) {
            ::setpgid(0, 0);
            std::signal(SIGPIPE, SIG_DFL);
          },
      error);
  if (error)
    throw ProtocolError(fmt::format("cannot start {}: {}", mention(command[0]), error.message()));
  child.detach();
  group.emplace(child.id());
}

}  // namespace c3::check
