#include "properties/subjects/function.hpp"

#include "properties/budget/budget.hpp"
#include "properties/cases/packing.hpp"
#include "properties/subjects/forked_process.hpp"

namespace c3::check {
namespace {

/// Few enough that a batch and its answers stay in the processor's cache.
constexpr std::size_t kLargestBatch = 256;

void answer_safely(const AnswerFunction& function, const Case& asked, Answer& answer) {
  answer.clear();
  try {
    function(asked, answer);
  } catch (const std::exception& error) {
    answer.fail(Outcome::error, error.what());
  } catch (const std::string& text) {
    answer.fail(Outcome::error, text);
  } catch (const char* text) {
    answer.fail(Outcome::error, text == nullptr ? "" : text);
  } catch (...) {
    answer.fail(Outcome::error, "Unknown: it threw something that is no std::exception");
  }
  const std::size_t classes = class_count(asked);
  if (std::ranges::any_of(answer.entries, [&](ClassId id) { return id >= classes; }))
    answer.fail(Outcome::error, "an order holds an id that is no class of the hierarchy");
}

class DirectConnection : public Connection {
 public:
  DirectConnection(Features features, AnswerFunction function)
      : features_(std::move(features)), function_(std::move(function)) {
    features_.max_batch = std::min(features_.max_batch, kLargestBatch);
  }

  Features start(double /*seconds*/) override { return features_; }
  std::optional<Answer> exchange(std::span<const Case> cases, std::span<Answer> answers,
                                 double /*seconds*/) override {
    for (std::size_t i = 0; i < cases.size(); ++i) answer_safely(function_, cases[i], answers[i]);
    return std::nullopt;
  }
  [[nodiscard]] bool can_time_out() const override { return false; }

 private:
  Features features_;
  AnswerFunction function_;
};

class ChildConnection final : public Connection {
 public:
  explicit ChildConnection(std::unique_ptr<Connection> inner) : inner_(std::move(inner)) {}

  Features start(double seconds) override {
    child_.reset();
    child_.emplace([this](Channel& parent) { serve(parent); });
    return inner_->start(seconds);
  }

  std::optional<Answer> exchange(std::span<const Case> cases, std::span<Answer> answers,
                                 double seconds) override {
    pack(cases, bytes_);
    const Channel::Event event = child_->exchange(bytes_, seconds);
    Answer death;
    if (event == Channel::Event::timed_out) {
      child_->kill();
      death.outcome = Outcome::timed_out;
    } else if (event == Channel::Event::ended) {
      death.fail(Outcome::crashed, "the subject " + child_->finish());
    } else {
      unpack(bytes_, answers.first(cases.size()));
      return std::nullopt;
    }
    return death;
  }

 private:
  /// Runs in the child.
  void serve(Channel& parent) {
    std::vector<Case> cases;
    std::vector<Answer> answers;
    while (parent.receive(bytes_, Budget::kUnlimited) == Channel::Event::done) {
      unpack(bytes_, cases);
      answers.resize(std::max(answers.size(), cases.size()));
      inner_->exchange(cases, answers, Budget::kUnlimited);
      // What the function printed would be lost when the child is killed.
      std::fflush(nullptr);
      pack(std::span(answers).first(cases.size()), bytes_);
      parent.send(bytes_, Budget::kUnlimited);
    }
  }

  std::unique_ptr<Connection> inner_;
  std::optional<ForkedProcess> child_;
  std::string bytes_;
};

}  // namespace

std::unique_ptr<Connection> connect_directly(Features features, AnswerFunction function) {
  return std::make_unique<DirectConnection>(std::move(features), std::move(function));
}

std::unique_ptr<Connection> connect_in_child(Features features, AnswerFunction function) {
  return std::make_unique<ChildConnection>(
      connect_directly(std::move(features), std::move(function)));
}

}  // namespace c3::check
