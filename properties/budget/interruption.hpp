// Signals end a run in an orderly way, so that what it has found is still reported.
#pragma once

#include <stdexcept>

namespace c3::check {

/// Thrown where a run would otherwise wait for its subject, once a signal has arrived.
class Interrupted : public std::runtime_error {
 public:
  explicit Interrupted(int signal);
};

/// From now on SIGINT, SIGTERM, SIGHUP and SIGQUIT are only noted. A second one has its usual
/// effect.
void catch_ending_signals();
/// The signal that was noted, or 0.
int caught_signal();
void throw_if_interrupted();

/// For a run of our own engines, which live in child processes. From now on a signal that stands
/// for a crash, such as SIGABRT, is kept for one of those if another process sent it.
void catch_crash_signals();
/// The signal that was kept, or 0. It is given once.
int take_crash_signal();

/// Undoes both kinds of catching, in a forked child or before dying of the signal.
void release_signals();

}  // namespace c3::check
