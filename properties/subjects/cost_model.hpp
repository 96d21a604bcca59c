#pragma once

#include <cstddef>
#include <optional>

namespace c3::check {

/// What a subject's requests cost, in seconds: a fixed part, and a part for each small case. From
/// those it chooses the size of a batch.
class CostModel {
 public:
  /// `starts_a_process` if each request does.
  explicit CostModel(std::size_t max_batch, bool starts_a_process = false)
      : max_batch_(max_batch), starts_a_process_(starts_a_process) {}

  /// A request of so many small cases was answered. `cold` if it was the first since a start.
  void learn(std::size_t cases, double seconds, bool cold);

  /// Whether the subject has ever answered.
  [[nodiscard]] bool is_known() const { return fixed_.has_value(); }
  /// The quickest request so far.
  [[nodiscard]] double fixed() const { return fixed_.value_or(0); }
  /// Whether fewer requests are worth more cases.
  [[nodiscard]] bool has_costly_requests() const;
  [[nodiscard]] double per_case() const { return per_case_; }
  [[nodiscard]] double expected(std::size_t cases) const {
    return fixed() + (per_case_ * static_cast<double>(cases));
  }
  /// How much longer the first request after a start may take.
  [[nodiscard]] double warm_up() const { return first_ - fixed(); }
  [[nodiscard]] std::size_t batch_size() const { return batch_size_; }

 private:
  std::size_t max_batch_;
  bool starts_a_process_;
  std::size_t batch_size_ = 1;
  std::optional<double> fixed_;
  double per_case_ = 0;
  double first_ = 0;
};

}  // namespace c3::check
