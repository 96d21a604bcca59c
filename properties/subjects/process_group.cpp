// A process cannot act on its own SIGKILL. So each group has a guardian: a shell that reads from a
// pipe to which only we hold the writing end. When we die, its input ends and it kills the group.
#include "properties/subjects/process_group.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <optional>
#include <system_error>
#include <utility>

namespace c3::check {
namespace {

/// The reading and the writing end, made with the first group.
std::array<int, 2> lifeline{-1, -1};

pid_t start_guardian(pid_t leader) {
  if (lifeline[0] < 0) {
    if (::pipe(lifeline.data()) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    for (const int end : lifeline) ::fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  posix_spawn_file_actions_t files;
  ::posix_spawn_file_actions_init(&files);
  ::posix_spawn_file_actions_adddup2(&files, lifeline[0], STDIN_FILENO);
  ::posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  ::posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  // In a group of its own, it is out of reach of a signal to ours.
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::array<std::string, 3> words{"sh", "-c",
                                   fmt::format("read line; kill -s KILL -- -{0} {0}", leader)};
  const std::array<char*, 4> arguments{words[0].data(), words[1].data(), words[2].data(), nullptr};
  pid_t guardian = 0;
  const int error =
      ::posix_spawn(&guardian, "/bin/sh", &files, &attributes, arguments.data(), &arguments.back());
  ::posix_spawn_file_actions_destroy(&files);
  ::posix_spawnattr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start /bin/sh");
  return guardian;
}

/// The status is lost if the program that embeds us ignores SIGCHLD.
std::optional<int> wait_for(pid_t child) {
  int status = 0;
  while (::waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) return std::nullopt;
  }
  return status;
}

}  // namespace

std::unique_lock<std::mutex> ProcessGroup::lock_for_spawning() {
  static std::mutex spawning;
  return std::unique_lock(spawning);
}

void ProcessGroup::disown_in_child() {
  for (int& end : lifeline) ::close(std::exchange(end, -1));
}

ProcessGroup::ProcessGroup(pid_t leader) : leader_(leader) {
  try {
    guardian_ = start_guardian(leader);
  } catch (...) {
    kill();
    throw;
  }
}

// It leaves the leader unreaped, so that its id cannot be reused before its group is killed.
bool ProcessGroup::has_exited() const {
  siginfo_t info{};
  return leader_ == 0 ||
         ::waitid(P_PID, static_cast<id_t>(leader_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

void ProcessGroup::signal_leader(int signal) const {
  if (leader_ != 0) ::kill(leader_, signal);
}

std::string ProcessGroup::kill() {
  if (leader_ == 0) return "";
  const bool exited = has_exited();
  ::kill(-leader_, SIGKILL);
  ::kill(leader_, SIGKILL);
  if (guardian_ != 0) {
    ::kill(guardian_, SIGKILL);
    wait_for(guardian_);
  }
  const std::optional<int> known = wait_for(std::exchange(leader_, 0));
  if (!exited) return "closed its output";
  if (!known) return "ended";
  const int status = *known;
  return WIFSIGNALED(status) ? fmt::format("was killed by signal {} ({})", WTERMSIG(status),
                                           ::strsignal(WTERMSIG(status)))
                             : fmt::format("exited with status {}", WEXITSTATUS(status));
}

}  // namespace c3::check
