#pragma once

#include <chrono>

namespace c3::check {

/// The runner reads the time only from here, so that tests can replace it.
class Clock {
 public:
  virtual ~Clock() = default;
  /// In seconds, from any fixed moment.
  [[nodiscard]] virtual double now() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
  }
};

inline const Clock& real_clock() {
  static const Clock clock;
  return clock;
}

}  // namespace c3::check
