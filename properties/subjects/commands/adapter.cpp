#include "properties/subjects/commands/adapter.hpp"

#include <fmt/core.h>

#include <istream>
#include <ostream>

#include "properties/budget/budget.hpp"
#include "properties/subjects/commands/child.hpp"
#include "properties/subjects/controls.hpp"
#include "properties/subjects/protocol.hpp"

namespace c3::check {
namespace {

constexpr std::size_t kMostGreetingBytes = std::size_t{1} << 20;

/// Far above the longest right reply.
std::size_t most_reply_bytes(std::span<const Case> cases) {
  std::size_t bytes = std::size_t{16} << 20;
  for (const Case& asked : cases) {
    if (const auto* const hierarchy = std::get_if<HierarchyCase>(&asked))
      bytes += 16 * hierarchy->ask.size() * hierarchy->size();
  }
  return bytes;
}

class AdapterConnection final : public Connection {
 public:
  AdapterConnection(std::vector<std::string> command, std::string advice)
      : command_(std::move(command)), advice_(std::move(advice)) {}

  Features start(double seconds) override {
    Features greeted = start_child(seconds);
    // The controls are run once, and a restart needs only its root to be compared.
    if (std::exchange(has_started_, true)) return greeted;
    features_ = std::move(greeted);
    if (features_.programs) run_program_controls(seconds);
    return features_;
  }

  std::optional<Answer> exchange(std::span<const Case> cases, std::span<Answer> answers,
                                 double seconds) override {
    const Child::Event event =
        child_->exchange(encode_request(cases, features_) + '\n', seconds, most_reply_bytes(cases));
    if (event == Child::Event::flooded)
      give_up("sent a flood of output; expected one line of JSON after each request");
    if (event != Child::Event::line) {
      Answer death;
      death.fail(event == Child::Event::ended ? Outcome::crashed : Outcome::timed_out,
                 "the subject " + child_->finish());
      death.diagnostics = child_->error_tail();
      child_.reset();
      return death;
    }
    try {
      parse_reply(child_->output(), cases, features_, answers);
    } catch (const ProtocolError& error) {
      give_up(fmt::format("broke the protocol: {}", error.what()), error.answered);
    }
    return std::nullopt;
  }

  /// Starts a fresh copy, and returns what its greeting says.
  Features start_child(double seconds) {
    child_.reset();
    try {
      child_ = std::make_unique<Child>(command_);
      Features greeted = read_greeting(seconds);
      advice_.clear();
      return greeted;
    } catch (const ProtocolError& error) {
      throw ProtocolError(error.what() + advice_);
    }
  }

 private:
  void run_program_controls(double seconds) {
    const auto ask = [&](std::span<const Case> cases, std::span<Answer> answers) {
      for (std::size_t done = 0; done < cases.size(); done += features_.max_batch) {
        const std::size_t count = std::min(features_.max_batch, cases.size() - done);
        if (!child_) start_child(seconds);
        if (exchange(cases.subspan(done, count), answers.subspan(done, count),
                     Budget::control_wait(seconds)))
          return false;
      }
      return true;
    };
    try {
      run_controls(features_, ask);
    } catch (const ProtocolError& error) {
      throw ProtocolError(
          fmt::format("with the feature 'programs', {} {}", features_.name, error.what()));
    }
    // The search must begin with a copy that has been asked nothing.
    start_child(seconds);
  }

  [[noreturn]] void give_up(const std::string& what, std::size_t answered = 0) {
    const std::string said =
        child_->output().empty() ? "" : "\n  it sent: " + mention(child_->output());
    child_->finish();
    std::string errors = child_->error_tail();
    errors.erase(errors.find_last_not_of('\n') + 1);
    child_.reset();
    throw ProtocolError(fmt::format("the subject {} {}{}{}", mention(command_[0]), what, said,
                                    errors.empty() ? "" : "\n  its stderr ends with:\n" + errors),
                        answered);
  }

  Features read_greeting(double seconds) {
    constexpr std::string_view kWanted =
        R"(expected a first line like {"c3check": 1, "name": "mine 1.2"})";
    switch (child_->exchange("", seconds, kMostGreetingBytes)) {
      case Child::Event::ended:
        give_up(fmt::format("{} before its greeting; {}", child_->finish(), kWanted));
      case Child::Event::timed_out:
        give_up(fmt::format("sent no greeting within {:.3g} s; {}, flushed", seconds, kWanted));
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

  std::vector<std::string> command_;
  std::string advice_;
  bool has_started_ = false;
  Features features_;
  std::unique_ptr<Child> child_;
};

}  // namespace

std::unique_ptr<Connection> connect_to_adapter(std::vector<std::string> command,
                                               std::string advice) {
  return std::make_unique<AdapterConnection>(std::move(command), std::move(advice));
}

std::string name_of_adapter(std::vector<std::string> command, double seconds) {
  return AdapterConnection(std::move(command), "").start_child(seconds).name;
}

void serve(Connection& subject, std::istream& in, std::ostream& out) {
  const Features features = subject.start(Budget::kUnlimited);
  out << encode_greeting(features) << '\n' << std::flush;
  for (std::string line; std::getline(in, line);) {
    const std::vector<Case> cases = parse_request(line, features);
    std::vector<Answer> answers(cases.size());
    subject.exchange(cases, answers, Budget::kUnlimited);
    out << encode_reply(answers) << '\n' << std::flush;
  }
}

}  // namespace c3::check
