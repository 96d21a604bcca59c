#pragma once

#include <mutex>

#include "properties/generators/case_stream.hpp"

namespace c3::check {

/// Keeps large cases from using up a run. A family may double in size only after a quick answer.
/// Thread-safe.
class Pacer {
 public:
  /// `budget` is the time that large cases may take in all. A subject that cannot be interrupted
  /// gets no large case with exponentially many paths until a probe has shown that it can cope.
  Pacer(double budget, bool can_time_out);

  [[nodiscard]] bool admits(const Origin& origin) const;
  void record(const Origin& origin, double seconds);
  /// The probe of `family` found exponential growth, or got well past the sizes where it would
  /// show.
  void record_growth(std::size_t family, bool exponential);

 private:
  struct Range {
    std::size_t quick;
    std::size_t ceiling;
  };

  mutable std::mutex mutex_;
  double budget_;
  std::vector<Range> ranges_;
};

}  // namespace c3::check
