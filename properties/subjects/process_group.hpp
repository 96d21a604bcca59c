#pragma once

#include <sys/types.h>

#include <mutex>
#include <string>

namespace c3::check {

/// A child of ours that leads a process group, with all that it has started. The group is killed
/// when this object dies, and also when this process does, even by SIGKILL.
class ProcessGroup {
 public:
  /// To be held from making a child's pipes until the child exists, so that no other child
  /// inherits them.
  static std::unique_lock<std::mutex> lock_for_spawning();
  /// For a forked child that runs no other program: lets go of what would keep groups alive.
  static void disown_in_child();

  /// The caller holds the lock for spawning.
  explicit ProcessGroup(pid_t leader);
  ProcessGroup(const ProcessGroup&) = delete;
  ProcessGroup& operator=(const ProcessGroup&) = delete;
  ~ProcessGroup() { kill(); }

  [[nodiscard]] bool has_exited() const;
  void signal_leader(int signal) const;
  /// Kills what is left, and says how the leader ended, as in "exited with status 3".
  std::string kill();

 private:
  pid_t leader_;
  pid_t guardian_ = 0;
};

}  // namespace c3::check
