#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "properties/cases/answer.hpp"
#include "properties/cases/features.hpp"

namespace c3::check {

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// A search waits only briefly for an answer. A hang is reported only after the full timeout.
enum class Patience : std::uint8_t { brief, full };

/// Anything that answers cases. One thread uses it at a time.
class Subject {
 public:
  Subject() = default;
  Subject(const Subject&) = delete;
  Subject& operator=(const Subject&) = delete;
  virtual ~Subject() = default;

  [[nodiscard]] virtual const Features& features() const = 0;
  /// Answers a prefix of `cases`, at least one, and returns its length.
  virtual std::size_t answer(std::span<const Case> cases, std::span<Answer> answers,
                             Patience patience) = 0;
  [[nodiscard]] virtual std::size_t batch_size() const = 0;
  /// Whether a question that takes too long can be abandoned.
  [[nodiscard]] virtual bool can_time_out() const = 0;
  /// The time it has spent answering, without start-up.
  [[nodiscard]] double busy_seconds() const { return busy_seconds_; }

 protected:
  void add_busy_seconds(double seconds) { busy_seconds_ += seconds; }

 private:
  double busy_seconds_ = 0;
};

using SubjectFactory = std::function<std::unique_ptr<Subject>()>;

/// Fills a cleared Answer. An exception becomes an error answer.
using AnswerFunction = std::function<void(const Case&, Answer&)>;

/// A subject in this process.
std::unique_ptr<Subject> make_function_subject(Features features, AnswerFunction function);

/// The optimized engine and the object model.
AnswerFunction engine_function();
std::unique_ptr<Subject> make_engine_subject();

}  // namespace c3::check
