// A subject whose times are made up, on a clock that only it advances. Tests with it are quick and
// exact, however long the run that they describe.
#pragma once

#include <set>

#include "properties/generators/random.hpp"
#include "properties/runner/search.hpp"
#include "properties/subjects/engines.hpp"

namespace c3::check {

inline constexpr double kForEver = 1e9;

struct Question {
  const HierarchyCase& hierarchy;
  /// The cases before it, in its request and since the subject started.
  std::size_t place_in_request;
  std::size_t earlier_cases;

  [[nodiscard]] double size() const { return hierarchy.size(); }
  [[nodiscard]] std::size_t most_bases() const {
    return std::ranges::max(hierarchy.classes, {},
                            [](const ClassDecl& one) { return one.bases.size(); })
        .bases.size();
  }
  /// The paths upwards from its last class.
  [[nodiscard]] double paths() const {
    std::vector<double> counts;
    for (const ClassDecl& declared : hierarchy.classes) {
      double count = declared.bases.empty() ? 1 : 0;
      for (const ClassId base : declared.bases) count += counts[base];
      counts.push_back(count);
    }
    return counts.back();
  }
};

class Pretence : public Clock {
 public:
  using Trigger = std::function<bool(const Question&)>;

  Pretence() { options.clock = this; }

  [[nodiscard]] double now() const override { return now_; }
  [[nodiscard]] ConnectionFactory connect() {
    return [this] { return std::make_unique<Pretender>(*this); };
  }
  /// A default run of an outside subject, unless `limits` says otherwise.
  Report verify(SearchOptions limits = {.seed = 1, .seconds = Budget::kSearchOfOthers}) {
    return search(connect(), limits, options);
  }

  RunOptions options;
  Features features;
  double start_seconds = 0.05;
  std::function<double()> request_seconds = [] { return 0.001; };
  /// Beyond a small cost that every case has.
  std::function<double(const Question&)> extra_seconds = [](const Question&) { return 0.0; };
  double case_seconds = 0.004;
  Trigger is_wrong = [](const Question&) { return false; };
  Trigger crashes = [](const Question&) { return false; };
  Trigger declines = [](const Question&) { return false; };
  /// If set, it is a busy machine: one request in four takes up to four times as long.
  std::optional<Random> noise;

  /// The hash of each case that was answered, and the size of the largest request.
  std::multiset<std::uint64_t> answered;
  std::size_t largest_request = 0;

 private:
  class Pretender final : public Connection {
   public:
    explicit Pretender(Pretence& plan) : plan_(plan) {}

    Features start(double /*seconds*/) override {
      plan_.now_ += plan_.start_seconds;
      earlier_cases_ = 0;
      return plan_.features;
    }

    std::optional<Answer> exchange(std::span<const Case> cases, std::span<Answer> answers,
                                   double wait) override {
      Answer death;
      double seconds = plan_.request_seconds();
      for (std::size_t i = 0; i < cases.size() && death.outcome == Outcome::answered; ++i) {
        const Question question{std::get<HierarchyCase>(cases[i]), i, earlier_cases_++};
        seconds += plan_.case_seconds + plan_.extra_seconds(question);
        answers[i].clear();
        engine_(cases[i], answers[i]);
        if (plan_.is_wrong(question))
          answers[i].verdicts.back() = {.accepted = true, .has_order = true};
        if (plan_.declines(question)) answers[i].fail(Outcome::unsupported, "not yet");
        if (plan_.crashes(question))
          death.fail(Outcome::crashed, "the subject exited with status 1");
      }
      if (plan_.noise && plan_.noise->one_in(4)) seconds *= plan_.noise->between(1, 4);
      plan_.now_ += std::min(seconds, wait);
      if (seconds > wait) death.fail(Outcome::timed_out, "");
      if (death.outcome != Outcome::answered) return death;
      for (const Case& asked : cases) plan_.answered.insert(content_hash(asked));
      plan_.largest_request = std::max(plan_.largest_request, cases.size());
      return std::nullopt;
    }

   private:
    Pretence& plan_;
    AnswerFunction engine_ = engine_function();
    std::size_t earlier_cases_ = 0;
  };

  double now_ = 0;
};

}  // namespace c3::check
