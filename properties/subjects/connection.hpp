#pragma once

#include <functional>
#include <memory>

#include "properties/cases/answer.hpp"
#include "properties/cases/features.hpp"

namespace c3::check {

/// A subject would not start, or did not follow the protocol.
class ProtocolError : public std::runtime_error {
 public:
  explicit ProtocolError(const std::string& what, std::size_t answered_before = 0)
      : std::runtime_error(what), answered(answered_before) {}
  /// How many cases of the request got a well-formed answer before that.
  std::size_t answered;
};

/// The plain way to one kind of subject: start it, send a request, stop it. It never retries;
/// Subject does that for every kind. Waits throw Interrupted once a signal has come.
class Connection {
 public:
  Connection() = default;
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  virtual ~Connection() = default;

  /// Starts a fresh copy in place of any that is running, waiting at most `seconds`. Throws
  /// ProtocolError.
  virtual Features start(double seconds) = 0;
  /// Fills one answer for each case. If the subject dies or `seconds` pass first, it returns an
  /// answer that says so, and must be started again. Throws ProtocolError.
  virtual std::optional<Answer> exchange(std::span<const Case> cases, std::span<Answer> answers,
                                         double seconds) = 0;
  /// False if `exchange` cannot give up on the subject, and so ignores `seconds`.
  [[nodiscard]] virtual bool can_time_out() const { return true; }
};

using ConnectionFactory = std::function<std::unique_ptr<Connection>()>;

}  // namespace c3::check
