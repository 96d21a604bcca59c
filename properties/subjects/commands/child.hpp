#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace c3::check {

/// A child process that exchanges lines with us. It leads a ProcessGroup, so nothing that it starts
/// outlives this object.
class Child {
 public:
  enum class Event : std::uint8_t { line, ended, timed_out, flooded };

  /// The program is looked up on PATH; no shell sees the arguments. Throws ProtocolError.
  explicit Child(std::span<const std::string> command);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// Sends `request`, which may be empty, and waits for one line of at most `most_bytes`.
  /// After any other event than `line` the child is of no more use. Throws Interrupted.
  Event exchange(const std::string& request, double seconds, std::size_t most_bytes);
  /// The line without its newline, or whatever came instead.
  [[nodiscard]] const std::string& output() const;
  /// Kills it if need be, and says how it ended.
  std::string finish();
  /// The last lines of its standard error.
  [[nodiscard]] std::string error_tail() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace c3::check
