#include "properties/subjects/subject.hpp"

#include <fmt/core.h>

#include "properties/budget/interruption.hpp"

namespace c3::check {

Subject::Subject(std::unique_ptr<Connection> connection, const Budget& budget)
    : connection_(std::move(connection)),
      budget_(budget),
      features_(connection_->start(budget.greeting_wait())),
      cost_(features_.max_batch, features_.support.has_hierarchies_as_programs) {
  const ProgramSupport& support = features_.support;
  if (!support.has_hierarchies_as_programs || support.control_cases == 0) return;
  // The controls spare the first few tiny requests. They are much smaller than real cases, to which
  // a compiler is sensitive. So a runtime's first batch is bold only if it is slow to start.
  constexpr double kSlowStart = 4;
  const double boldness =
      std::clamp(support.control_seconds / kSlowStart, support.runs_code ? 0.25 : 1.0, 4.0);
  cost_.learn(static_cast<std::size_t>(boldness * static_cast<double>(support.control_cases)),
              support.control_seconds, false);
}

void Subject::restart() {
  const double wait = std::min(budget_.greeting_wait(), budget_.until_deadline());
  if (wait <= 0) throw OutOfTime();
  try {
    if (connection_->start(wait).root != features_.root)
      throw ProtocolError("the subject named another root when it was restarted");
  } catch (const ProtocolError&) {
    if (budget_.until_deadline() <= 0) throw OutOfTime();
    throw;
  }
  recording_.reset();
  is_running_ = true;
}

double Subject::expected(std::span<const Case> cases) const {
  // Callers put large cases together only as far as they predict them to fit in one request.
  return cost_.expected(cases.size()) +
         (std::ranges::any_of(cases, is_large) ? Budget::work_per_request(cost_.fixed()) : 0);
}

/// Returns how long to wait for the request.
double Subject::begin_call(std::span<const Case> cases, std::span<Answer> answers,
                           std::optional<double> patience) {
  if (postponed_) std::rethrow_exception(postponed_);
  cases_ = cases;
  answers_ = answers;
  reply_ = {};
  marks_.clear();
  has_ruled_out_cases_ = false;
  return patience.value_or(cases.size() == 1 ? budget_.timeout()
                                             : budget_.batch_wait(expected(cases)));
}

std::optional<Answer> Subject::ask_once(std::span<const Case> cases, std::span<Answer> answers,
                                        std::optional<double> patience) {
  return exchange(cases.size(), begin_call(cases, answers, patience));
}

Subject::Reply Subject::ask(std::span<const Case> cases, std::span<Answer> answers,
                            std::optional<double> patience) {
  const double wait = begin_call(cases, answers, patience);
  const double busy_before = busy_seconds_;
  try {
    if (std::optional<Answer> death = exchange(cases.size(), wait); death && cases.size() == 1) {
      answers_[reply_.answered++] = std::move(*death);
    } else if (death) {
      find_culprit(std::move(*death), wait);
    }
  } catch (const OutOfTime&) {
    // With no time to tell a hang from a slow request, neither can be claimed.
    const bool is_open = reply_.incident && reply_.incident->death.outcome == Outcome::timed_out;
    postponed_ =
        is_open
            ? std::make_exception_ptr(OutOfTime(fmt::format(
                  "a request of {} cases got {}, and the time was up before the cause was found",
                  cases.size(), reply_.incident->death.message)))
            : std::current_exception();
    if (is_open && !has_ruled_out_cases_) reply_.incident.reset();
    if (reply_.answered == 0 && !reply_.incident) std::rethrow_exception(postponed_);
  } catch (const std::runtime_error&) {
    if (reply_.answered == 0 && !reply_.incident) throw;
    postponed_ = std::current_exception();
  }
  reply_.seconds = busy_seconds_ - busy_before;
  return std::move(reply_);
}

/// Sends the next `count` unanswered cases. Returns how the subject died, if it did.
std::optional<Answer> Subject::exchange(std::size_t count, double wait) {
  throw_if_interrupted();
  if (!is_running_) restart();
  const bool cold = !is_warm();
  // Each request to a tool is a new process, so the earlier ones are no part of its history.
  if (features_.support.has_hierarchies_as_programs) recording_.reset();
  if (cold && wait < budget_.timeout())
    wait = std::min(wait + (2 * cost_.warm_up()), budget_.timeout());
  const double allowed = std::min(wait, budget_.until_deadline());
  if (allowed <= 0) throw OutOfTime();

  const std::span<const Case> request = cases_.subspan(reply_.answered, count);
  marks_.emplace_back(reply_.answered, recording_.add(request));
  const double start = budget_.now();
  std::optional<Answer> death;
  // Until the request is answered, the subject is in no state for another.
  is_running_ = false;
  try {
    death = connection_->exchange(request, answers_.subspan(reply_.answered, count), allowed);
  } catch (const ProtocolError& error) {
    reply_.answered += error.answered;
    throw;
  }
  const double seconds = budget_.now() - start;
  busy_seconds_ += seconds;
  if (!death) {
    is_running_ = true;
    reply_.answered += count;
    if (std::ranges::none_of(request, is_large)) cost_.learn(count, seconds, cold);
    last_work_ = std::max(0.0, seconds - cost_.fixed() - (cold ? cost_.warm_up() : 0));
  } else if (death->outcome == Outcome::timed_out) {
    if (allowed < wait) throw OutOfTime();
    if (wait < budget_.timeout()) death->outcome = Outcome::too_slow;
    death->message = fmt::format("no answer within {:.3g} s{}", wait,
                                 cost_.is_known() ? "" : " (is each reply flushed?)");
  }
  return death;
}

// Bisects the request. The search ends in one of three ways:
//  - One case crashes by itself, or takes the whole timeout. That is its answer.
//  - The pieces take so long that the request was merely slow.
//  - All pieces are answered. Then the death needed the batch or what came before: an incident,
//    unless the subject had only paused.
// A piece of several cases gets only a brief wait, since giving up on it costs nothing but time.
void Subject::find_culprit(Answer death, double waited) {
  const auto blame_request = [&](std::size_t end, Answer how) {
    return Incident{std::move(how), end - 1, mark_of(end - 1)};
  };
  // The death is a failure as it stands, even if a signal or an error cuts this search short.
  reply_.incident = blame_request(cases_.size(), std::move(death));
  const auto has_crashed = [&] { return reply_.incident->death.outcome == Outcome::crashed; };

  double work = 0;
  for (std::size_t end = cases_.size(); reply_.answered < end;) {
    const std::size_t count = (end - reply_.answered + 1) / 2;
    std::optional<Answer> again = exchange(
        count, count == 1 ? budget_.timeout()
                          : budget_.brief_wait(expected(cases_.subspan(reply_.answered, count))));
    if (again && count == 1) {
      if (again->outcome == Outcome::crashed || !has_crashed()) reply_.incident.reset();
      answers_[reply_.answered++] = std::move(*again);
      return;
    }
    if (again) {
      end = reply_.answered + count;
      if (again->outcome == Outcome::crashed)
        reply_.incident = blame_request(end, std::move(*again));
      continue;
    }
    if (has_crashed()) continue;
    work += last_work_;
    if (Budget::explains_wait(cost_.fixed() + work, waited)) {
      reply_.incident.reset();
      return cost_.learn(std::max<std::size_t>(reply_.answered, 2), cost_.fixed() + work, false);
    }
    // The suspected piece was not to blame, so the rest of the request may be.
    if (reply_.answered == end) end = cases_.size();
  }
  has_ruled_out_cases_ = true;
  if (has_crashed()) return;
  const std::optional<History> history = reply_.incident->mark.history();
  if (!history || !was_only_slow(*history, waited)) return;
  reply_.incident.reset();
  cost_.learn(cases_.size(), waited, false);
}

// A subject may pause now and then, say to collect garbage, and several pauses can add up to more
// than the wait for a batch. Bisecting does not meet them, since it starts fresh copies. So this
// asks one copy the whole history again, with the last request in pieces that each get the timeout.
// The answers are not needed: all of these cases have been judged.
bool Subject::was_only_slow(const History& history, double waited) {
  constexpr std::size_t kPieces = 8;
  restart();
  // It will have been asked what the recording does not hold.
  is_running_ = false;
  std::vector<Answer> answers;
  const auto is_answered = [&](std::span<const Case> request) {
    const double wait = std::min(budget_.batch_wait(expected(request)), budget_.until_deadline());
    answers.resize(request.size());
    return wait > 0 && !connection_->exchange(request, answers, wait);
  };
  if (!std::ranges::all_of(std::span(history.requests).first(history.requests.size() - 1),
                           is_answered))
    return false;
  std::span<const Case> rest = history.requests.back();
  const std::size_t length = (rest.size() + kPieces - 1) / kPieces;
  double work = 0;
  for (; !rest.empty(); rest = rest.subspan(std::min(length, rest.size()))) {
    const double start = budget_.now();
    if (!is_answered(rest.first(std::min(length, rest.size())))) return false;
    work += budget_.now() - start - cost_.fixed();
  }
  return Budget::explains_wait(work, waited);
}

Recording::Mark Subject::mark_of(std::size_t index) const {
  const auto request = std::ranges::find_if(marks_.rbegin(), marks_.rend(),
                                            [&](const auto& made) { return made.first <= index; });
  return request->second.advanced(index - request->first);
}

}  // namespace c3::check
