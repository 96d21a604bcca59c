#include "properties/subjects/commands/child.hpp"

// Older releases of Asio use this without including it.
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>

#include <atomic>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>
#include <boost/process.hpp>
#include <boost/process/extend.hpp>
#include <csignal>
#include <cstring>
#include <mutex>

#include "properties/subjects/protocol.hpp"

namespace c3::check {
namespace {

namespace asio = boost::asio;
namespace process = boost::process;
using Code = boost::system::error_code;

constexpr std::size_t kErrorTailBytes = 2000;

/// The live process groups, where a signal handler can read them.
std::array<std::atomic<pid_t>, 1024> live_groups;

extern "C" void kill_children_and_die(int signal) {
  for (const std::atomic<pid_t>& group : live_groups) {
    if (const pid_t leader = group.load(); leader > 0) ::kill(-leader, SIGKILL);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void install_signal_handlers() {
  // Writing to a child that has died must be an error, not our death.
  std::signal(SIGPIPE, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    if (std::signal(signal, kill_children_and_die) == SIG_IGN && signal == SIGHUP)
      std::signal(signal, SIG_IGN);
  }
}

void replace_group(pid_t from, pid_t to) {
  for (std::atomic<pid_t>& group : live_groups) {
    if (pid_t expected = from; group.compare_exchange_strong(expected, to)) return;
  }
}

}  // namespace

struct Child::State {
  asio::io_context io;
  process::async_pipe input{io};
  process::async_pipe output{io};
  process::async_pipe errors{io};
  process::child child;
  pid_t group = 0;
  bool input_open = true;
  std::string received;
  std::string line;
  std::array<char, 16384> error_chunk{};
  std::string error_tail;
  bool errors_open = true;

  // NOLINTNEXTLINE(misc-no-recursion): each read is started by the completion of the one before
  void drain_errors() {
    errors.async_read_some(asio::buffer(error_chunk), [this](Code code, std::size_t bytes) {
      error_tail.append(error_chunk.data(), bytes);
      error_tail.erase(0, error_tail.size() - std::min(error_tail.size(), kErrorTailBytes));
      errors_open = !code;
      if (errors_open) drain_errors();
    });
  }

  /// Runs until `done()`, or for `seconds`.
  template <typename Done>
  bool run_until(double seconds, const Done& done) {
    const auto deadline =
        std::chrono::steady_clock::now() +
        std::chrono::microseconds(static_cast<std::int64_t>(std::min(seconds, 1e9) * 1e6));
    const auto busy = asio::make_work_guard(io);
    io.restart();
    while (!done() && std::chrono::steady_clock::now() < deadline) {
      io.run_one_until(std::min(deadline, std::chrono::steady_clock::now() +
                                              std::chrono::milliseconds(seconds < 1 ? 2 : 50)));
    }
    return done();
  }

  /// Leaves it unreaped, so that its id cannot be reused before its group is killed.
  [[nodiscard]] bool has_exited() const {
    siginfo_t info{};
    return ::waitid(P_PID, static_cast<id_t>(group), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
  }
};

Child::Child(std::span<const std::string> command) {
  // One at a time, so that no child inherits the pipes of another.
  static std::mutex spawning;
  const std::scoped_lock lock(spawning);
  install_signal_handlers();
  state_ = std::make_unique<State>();
  State& state = *state_;
  for (const process::async_pipe* pipe : {&state.input, &state.output, &state.errors}) {
    for (const int end : {pipe->native_source(), pipe->native_sink()})
      ::fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  const std::string program = command[0].find('/') == std::string::npos
                                  ? process::search_path(command[0]).string()
                                  : command[0];
  if (program.empty())
    throw ProtocolError(fmt::format("cannot start {}: it is not on PATH", mention(command[0])));
  std::error_code error;
  state.child = process::child(
      process::exe = program, process::args = std::vector(command.begin() + 1, command.end()),
      (process::std_in < state.input), (process::std_out > state.output),
      (process::std_err > state.errors),
      process::extend::on_exec_setup =
          [](auto&) {
            ::setpgid(0, 0);
            std::signal(SIGPIPE, SIG_DFL);
          },
      error);
  if (error)
    throw ProtocolError(fmt::format("cannot start {}: {}", mention(command[0]), error.message()));
  state.group = state.child.id();
  replace_group(0, state.group);
  state.drain_errors();
}

Child::~Child() {
  try {
    // End of input asks it to leave, so it gets a moment to clean up after itself.
    Code ignored;
    state_->input.close(ignored);
    if (state_->group != 0 && state_->input_open)
      state_->run_until(0.5, [&] { return state_->has_exited(); });
    finish();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "c3check: while ending the subject: %s\n", error.what());
  }
}

Child::Event Child::exchange(const std::string& request, double seconds, std::size_t most_bytes) {
  State& state = *state_;
  // Shared, since after a timeout the handlers outlive this call.
  struct Progress {
    std::string request;
    bool written = false;
    std::optional<Code> read;
  };
  const auto progress = std::make_shared<Progress>(Progress{request, request.empty(), {}});
  if (!request.empty())
    asio::async_write(state.input, asio::buffer(progress->request),
                      [progress](Code, std::size_t) { progress->written = true; });
  asio::async_read_until(state.output, asio::dynamic_buffer(state.received, most_bytes), '\n',
                         [progress](Code code, std::size_t) { progress->read = code; });
  // If it died, a grandchild may still hold the pipe open, so its death is watched for too.
  state.run_until(seconds, [&] { return progress->read || state.has_exited(); });
  if (!progress->read && state.has_exited())
    state.run_until(0.1, [&] { return progress->read.has_value(); });

  const Code code = progress->read.value_or(asio::error::timed_out);
  if (code) {
    state.input_open = false;
    state.line = progress->read ? state.received : "";
    if (code == asio::error::not_found) return Event::flooded;
    return progress->read || state.has_exited() ? Event::ended : Event::timed_out;
  }
  const std::size_t end = state.received.find('\n');
  state.line.assign(state.received, 0, end);
  state.received.erase(0, end + 1);
  // An answer to a request that it has not read is no answer, and writing on would garble the next.
  if (!state.run_until(std::min(seconds, 1.0), [&] { return progress->written; }))
    return Event::flooded;
  return Event::line;
}

const std::string& Child::output() const { return state_->line; }

std::string Child::finish() {
  State& state = *state_;
  if (state.group == 0) return "";
  const bool exited = state.run_until(0.2, [&] { return state.has_exited(); });
  ::kill(-state.group, SIGKILL);
  ::kill(state.group, SIGKILL);
  replace_group(std::exchange(state.group, 0), 0);
  std::error_code ignored;
  state.child.wait(ignored);
  state.run_until(0.2, [&] { return !state.errors_open; });
  const int status = state.child.native_exit_code();
  if (!exited) return "closed its output";
  return WIFSIGNALED(status) ? fmt::format("was killed by signal {} ({})", WTERMSIG(status),
                                           ::strsignal(WTERMSIG(status)))
                             : fmt::format("exited with status {}", WEXITSTATUS(status));
}

std::string Child::error_tail() const { return state_->error_tail; }

}  // namespace c3::check
