#include "properties/subjects/commands/process_subject.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <istream>
#include <ostream>

#include "properties/subjects/commands/child.hpp"
#include "properties/subjects/protocol.hpp"

namespace c3::check {
namespace {

constexpr double kStartSeconds = 15;
constexpr double kLargeCaseSeconds = 3;
constexpr std::size_t kMostGreetingBytes = std::size_t{1} << 20;

/// Far above the longest right reply.
std::size_t most_reply_bytes(std::span<const Case> cases) {
  std::size_t bytes = std::size_t{16} << 20;
  for (const Case& asked : cases) bytes += 16 * asked.ask.size() * asked.size();
  return bytes;
}

class ProcessSubject final : public Subject {
 public:
  ProcessSubject(std::vector<std::string> command, double timeout)
      : command_(std::move(command)), timeout_(timeout) {
    greeting_ = start();
  }

  [[nodiscard]] const Features& features() const override { return greeting_.features; }
  [[nodiscard]] std::size_t batch_size() const override { return batch_size_; }
  [[nodiscard]] bool can_time_out() const override { return true; }

  std::size_t answer(std::span<const Case> cases, std::span<Answer> answers,
                     Patience patience) override {
    // A large case goes alone, so that its slowness is not blamed on a small one.
    cases = cases.first(std::min(cases.size(), batch_size_));
    const auto is_large = [](const Case& asked) { return asked.size() > kSmallCase; };
    std::size_t end = std::max<std::size_t>(
        1, static_cast<std::size_t>(std::ranges::find_if(cases, is_large) - cases.begin()));

    std::optional<Answer> death;
    for (std::size_t done = 0, width = end; done < end;) {
      const std::size_t count = std::min(width, end - done);
      std::optional<Answer> failure =
          ask(cases.subspan(done, count), answers.subspan(done, count), patience);
      if (!failure) {
        done += count;
        continue;
      }
      death = std::move(failure);
      end = done + count;
      width = count / 2;
      if (count > 1) continue;
      answers[done] = std::move(*death);
      if (!is_large(cases[done])) batch_size_ = std::clamp<std::size_t>(end, 1, batch_size_);
      return end;
    }
    // No single case repeats the crash. Someone has to report it, and it will show as flaky.
    if (death && death->outcome == Outcome::crashed) answers[end - 1] = std::move(*death);
    return end;
  }

 private:
  [[noreturn]] void give_up(const std::string& what) {
    const std::string said =
        child_->output().empty() ? "" : "\n  it sent: " + mention(child_->output());
    child_->finish();
    std::string errors = child_->error_tail();
    errors.erase(errors.find_last_not_of('\n') + 1);
    child_.reset();
    throw ProtocolError(fmt::format("the subject {} {}{}{}", mention(command_[0]), what, said,
                                    errors.empty() ? "" : "\n  its stderr ends with:\n" + errors));
  }

  Greeting start() {
    child_ = std::make_unique<Child>(command_);
    is_warm_ = false;
    const double seconds = std::max(kStartSeconds, timeout_);
    constexpr std::string_view kWanted =
        R"(expected a first line like {"c3check": 1, "name": "mine 1.2"})";
    switch (child_->exchange("", seconds, kMostGreetingBytes)) {
      case Child::Event::ended:
        give_up(fmt::format("{} before its greeting; {}", child_->finish(), kWanted));
      case Child::Event::timed_out:
        give_up(fmt::format("sent no greeting within {} s; {}, flushed", seconds, kWanted));
      case Child::Event::flooded:
        give_up(fmt::format("sent a flood of output; {}", kWanted));
      case Child::Event::line:
        break;
    }
    try {
      return parse_greeting(child_->output());
    } catch (const ProtocolError& error) {
      give_up(fmt::format("sent a bad greeting: {}", error.what()));
    }
  }

  [[nodiscard]] double seconds_allowed(std::span<const Case> cases, Patience patience) const {
    if (patience == Patience::full || !first_seconds_) return timeout_;
    const double usual = 0.7 + (4 * recent_seconds_) + (is_warm_ ? 0 : 3 * *first_seconds_);
    return std::min(timeout_,
                    cases[0].size() > kSmallCase ? std::max(usual, kLargeCaseSeconds) : usual);
  }

  /// Returns how the subject died, if it did.
  std::optional<Answer> ask(std::span<const Case> cases, std::span<Answer> answers,
                            Patience patience) {
    if (!child_) start();
    const std::string request = encode_request(cases, features()) + '\n';
    const double allowed = seconds_allowed(cases, patience);
    const Stopwatch stopwatch;
    const Child::Event event = child_->exchange(request, allowed, most_reply_bytes(cases));
    const double seconds = stopwatch.seconds();
    add_busy_seconds(seconds);
    if (event == Child::Event::flooded)
      give_up("sent a flood of output; expected one line of JSON after each request");
    if (event != Child::Event::line) {
      Answer death;
      const std::string ending = child_->finish();
      if (event == Child::Event::ended) {
        death.fail(Outcome::crashed, "the subject " + ending);
      } else {
        death.fail(Outcome::timed_out,
                   fmt::format("no answer within {:.3g} s{}", allowed,
                               first_seconds_ ? "" : " (is each reply flushed?)"));
      }
      death.diagnostics = child_->error_tail();
      child_.reset();
      return death;
    }
    try {
      parse_reply(child_->output(), cases, features(), answers);
    } catch (const ProtocolError& error) {
      give_up(fmt::format("broke the protocol: {}", error.what()));
    }
    if (!first_seconds_) first_seconds_ = seconds;
    if (cases[0].size() <= kSmallCase &&
        (std::exchange(is_warm_, true) || patience == Patience::full))
      learn(cases.size(), seconds);
    return std::nullopt;
  }

  /// Sizes batches so that the cost of a request is small beside that of its cases.
  void learn(std::size_t cases, double seconds) {
    recent_seconds_ = std::max(seconds, 0.9 * recent_seconds_);
    quickest_seconds_ = std::min(quickest_seconds_, seconds);
    const double target = std::min({std::max(0.05, 5 * quickest_seconds_),
                                    std::max(2.0, 2 * quickest_seconds_), timeout_ / 3});
    const double fitting = static_cast<double>(cases) * std::min(4.0, target / seconds);
    const std::size_t size = std::clamp<std::size_t>(static_cast<std::size_t>(std::lround(fitting)),
                                                     1, greeting_.max_batch);
    // A small batch that was quick says nothing against larger ones.
    batch_size_ = seconds < target ? std::max(batch_size_, size) : std::max(size, batch_size_ / 2);
  }

  std::vector<std::string> command_;
  double timeout_;
  Greeting greeting_;
  std::unique_ptr<Child> child_;
  std::size_t batch_size_ = 1;
  /// Whether this process has answered yet; a first answer is often slow.
  bool is_warm_ = false;
  std::optional<double> first_seconds_;
  double recent_seconds_ = 0;
  double quickest_seconds_ = 1e9;
};

}  // namespace

std::unique_ptr<Subject> make_process_subject(std::vector<std::string> command, double timeout) {
  return std::make_unique<ProcessSubject>(std::move(command), timeout);
}

void serve(Subject& subject, std::istream& in, std::ostream& out) {
  out << encode_greeting(subject.features()) << '\n' << std::flush;
  for (std::string line; std::getline(in, line);) {
    const std::vector<Case> cases = parse_request(line, subject.features());
    std::vector<Answer> answers(cases.size());
    subject.answer(cases, answers, Patience::full);
    out << encode_reply(answers) << '\n' << std::flush;
  }
}

}  // namespace c3::check
