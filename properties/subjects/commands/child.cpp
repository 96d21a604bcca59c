#include "properties/subjects/commands/child.hpp"

// Older releases of Asio use this without including it.
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>

#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>
#include <csignal>

#include "properties/budget/budget.hpp"
#include "properties/budget/interruption.hpp"
#include "properties/subjects/commands/spawn.hpp"

namespace c3::check {
namespace {

namespace asio = boost::asio;
namespace process = boost::process;
using Code = boost::system::error_code;

constexpr std::size_t kErrorTailBytes = 2000;

}  // namespace

struct Child::State {
  asio::io_context io;
  process::async_pipe input{io};
  process::async_pipe output{io};
  process::async_pipe errors{io};
  std::optional<ProcessGroup> group;
  /// It is between requests, so the end of its input should make it leave.
  bool is_idle = false;
  bool is_dying = false;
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
    const double deadline = real_clock().now() + seconds;
    const auto busy = asio::make_work_guard(io);
    io.restart();
    // A short wait is for the child's exit, which nothing signals, so it looks up more often.
    const double slice = std::min(Budget::kPoll, seconds / 200);
    while (!done() && real_clock().now() < deadline)
      io.run_one_for(std::chrono::microseconds(static_cast<std::int64_t>(1e6 * slice) + 1));
    return done();
  }

  [[nodiscard]] bool has_exited() const { return !group || group->has_exited(); }
};

Child::Child(std::span<const std::string> command) {
  const auto spawning = ProcessGroup::lock_for_spawning();
  // Writing to a child that has died must be an error, not our death.
  std::signal(SIGPIPE, SIG_IGN);
  state_ = std::make_unique<State>();
  State& state = *state_;
  for (const process::async_pipe* pipe : {&state.input, &state.output, &state.errors}) {
    for (const int end : {pipe->native_source(), pipe->native_sink()})
      ::fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  spawn(command, state.group, (process::std_in < state.input), (process::std_out > state.output),
        (process::std_err > state.errors));
  state.drain_errors();
}

Child::~Child() {
  try {
    // End of input asks it to leave, so it gets a moment to clean up after itself.
    Code ignored;
    state_->input.close(ignored);
    if (state_->is_idle) state_->run_until(Budget::kFarewell, [&] { return state_->has_exited(); });
    finish();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "c3check: while ending the subject: %s\n", error.what());
  }
}

Child::Event Child::exchange(const std::string& request, double seconds, std::size_t most_bytes) {
  State& state = *state_;
  state.is_idle = false;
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
  state.run_until(seconds,
                  [&] { return progress->read || state.has_exited() || caught_signal() != 0; });
  if (!progress->read) throw_if_interrupted();
  if (!progress->read && state.has_exited())
    state.run_until(Budget::kLastWords, [&] { return progress->read.has_value(); });

  const Code code = progress->read.value_or(asio::error::timed_out);
  if (code) {
    state.is_dying = progress->read.has_value();
    state.line = progress->read ? state.received : "";
    if (code == asio::error::not_found) return Event::flooded;
    return progress->read || state.has_exited() ? Event::ended : Event::timed_out;
  }
  const std::size_t end = state.received.find('\n');
  state.line.assign(state.received, 0, end);
  state.received.erase(0, end + 1);
  // An answer to a request that it has not read is no answer, and writing on would garble the next.
  if (!state.run_until(2 * Budget::kFarewell, [&] { return progress->written; }))
    return Event::flooded;
  state.is_idle = true;
  return Event::line;
}

const std::string& Child::output() const { return state_->line; }

std::string Child::finish() {
  State& state = *state_;
  if (!state.group) return "";
  if (state.is_dying) state.run_until(Budget::kLastWords, [&] { return state.has_exited(); });
  std::string ending = state.group->kill();
  state.group.reset();
  state.run_until(Budget::kLastWords, [&] { return !state.errors_open; });
  return ending;
}

std::string Child::error_tail() const { return state_->error_tail; }

}  // namespace c3::check
