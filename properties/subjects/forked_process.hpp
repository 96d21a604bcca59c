#pragma once

#include <functional>
#include <optional>

#include "properties/subjects/process_group.hpp"

namespace c3::check {

/// One end of a socket that carries whole messages. Waits throw Interrupted.
class Channel {
 public:
  enum class Event : std::uint8_t { done, ended, timed_out };

  Channel() = default;
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  virtual ~Channel();

  /// After any other event than `done`, only a `receive` that got no byte yet may be repeated.
  Event send(std::string& message, double seconds);
  Event receive(std::string& message, double seconds);

 private:
  friend class ForkedProcess;

  /// The other end is dead, although a process that it started may still hold the socket open.
  [[nodiscard]] virtual bool is_abandoned() const { return false; }
  Event transfer(short direction, char* data, std::size_t size, double deadline);

  int socket_ = -1;
};

/// A forked copy of this process that runs one function, and our end of the channel to it. Only the
/// calling thread exists in the copy.
class ForkedProcess final : public Channel {
 public:
  explicit ForkedProcess(const std::function<void(Channel& parent)>& work);

  /// Sends `message` and replaces it by the reply.
  Event exchange(std::string& message, double seconds);
  /// If a crash signal was sent to us, this child gets it instead.
  void pass_on_crash_signal() const;
  /// For after `ended`: waits a moment for it to exit, and says how it did.
  std::string finish();
  void kill() { group_->kill(); }

 private:
  [[nodiscard]] bool is_abandoned() const override { return group_->has_exited(); }

  std::optional<ProcessGroup> group_;
};

}  // namespace c3::check
