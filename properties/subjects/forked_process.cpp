#include "properties/subjects/forked_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <system_error>

#include "properties/budget/budget.hpp"
#include "properties/budget/interruption.hpp"

namespace c3::check {

Channel::~Channel() { ::close(socket_); }

Channel::Event Channel::transfer(short direction, char* data, std::size_t size, double deadline) {
  while (size > 0) {
    const ssize_t moved = direction == POLLOUT
                              ? ::send(socket_, data, size, MSG_DONTWAIT | MSG_NOSIGNAL)
                              : ::recv(socket_, data, size, MSG_DONTWAIT);
    if (moved > 0) {
      data += moved;
      size -= static_cast<std::size_t>(moved);
      continue;
    }
    if (moved == 0 || (errno != EAGAIN && errno != EINTR)) return Event::ended;
    throw_if_interrupted();
    const double left = deadline - real_clock().now();
    if (left <= 0) return Event::timed_out;
    pollfd watched{socket_, direction, 0};
    const auto milliseconds = static_cast<int>(std::ceil(1000 * std::min(left, Budget::kPoll)));
    if (::poll(&watched, 1, milliseconds) == 0 && is_abandoned() && ::poll(&watched, 1, 0) == 0)
      return Event::ended;
  }
  return Event::done;
}

Channel::Event Channel::send(std::string& message, double seconds) {
  const double deadline = real_clock().now() + seconds;
  const std::uint64_t size = message.size();
  // One write, so that the other side is woken once.
  message.insert(0, reinterpret_cast<const char*>(&size), sizeof size);
  return transfer(POLLOUT, message.data(), message.size(), deadline);
}

Channel::Event Channel::receive(std::string& message, double seconds) {
  const double deadline = real_clock().now() + seconds;
  std::uint64_t size = 0;
  const Event event = transfer(POLLIN, reinterpret_cast<char*>(&size), sizeof size, deadline);
  if (event != Event::done) return event;
  message.resize(size);
  return transfer(POLLIN, message.data(), message.size(), deadline + Budget::kLastWords);
}

ForkedProcess::ForkedProcess(const std::function<void(Channel& parent)>& work) {
  auto spawning = ProcessGroup::lock_for_spawning();
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot make a socket");
  for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
  socket_ = ends[0];
  Channel parent;
  parent.socket_ = ends[1];
  // The child would print a second time what is still in our buffers.
  std::fflush(nullptr);
  const pid_t child = ::fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot fork");
  // Both sides do this, so that it holds before either goes on.
  ::setpgid(child, 0);
  if (child > 0) {
    group_.emplace(child);
    return;
  }
  spawning.unlock();
  ::close(socket_);
  ProcessGroup::disown_in_child();
  release_signals();
  // It must never return or unwind into the code that it shares with its parent.
  try {
    work(parent);
  } catch (...) {
    std::terminate();
  }
  ::_exit(0);
}

void ForkedProcess::pass_on_crash_signal() const {
  if (const int signal = take_crash_signal(); signal != 0) group_->signal_leader(signal);
}

Channel::Event ForkedProcess::exchange(std::string& message, double seconds) {
  pass_on_crash_signal();
  const double deadline = real_clock().now() + seconds;
  const Event event = send(message, seconds);
  return event == Event::done ? receive(message, deadline - real_clock().now()) : event;
}

std::string ForkedProcess::finish() {
  const double deadline = real_clock().now() + Budget::kLastWords;
  while (!group_->has_exited() && real_clock().now() < deadline) ::usleep(100);
  return group_->kill();
}

}  // namespace c3::check
