#include "properties/budget/interruption.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstring>
#include <string>
#include <vector>

#include "properties/budget/clock.hpp"

namespace c3::check {
namespace {

/// `timeout` and terminals can deliver one signal twice in a moment, which is not impatience.
constexpr double kEchoSeconds = 0.5;

std::atomic<int> noted_signal = 0;
std::atomic<double> noted_at = 0;
std::atomic<int> crash_signal = 0;
std::vector<int> caught;

void die_of(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

extern "C" void note_ending(int signal, siginfo_t* /*info*/, void* /*context*/) {
  const double now = Clock().now();
  if (int none = 0; noted_signal.compare_exchange_strong(none, signal)) noted_at = now;
  if (now - noted_at > kEchoSeconds) die_of(signal);
}

extern "C" void note_crash(int signal, siginfo_t* info, void* /*context*/) {
  if (info->si_code != SI_USER || info->si_pid == ::getpid()) return die_of(signal);
  crash_signal = signal;
}

void install(std::initializer_list<int> signals, void (*handler)(int, siginfo_t*, void*)) {
  for (const int signal : signals) {
    struct sigaction action{};
    ::sigaction(signal, nullptr, &action);
    // Under nohup, a hang-up must stay ignored.
    if (signal == SIGHUP && action.sa_handler == SIG_IGN) continue;
    action.sa_sigaction = handler;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    ::sigaction(signal, &action, nullptr);
    caught.push_back(signal);
  }
}

}  // namespace

Interrupted::Interrupted(int signal)
    : std::runtime_error("the run was ended by signal " + std::to_string(signal) + " (" +
                         ::strsignal(signal) + ")") {}

void catch_ending_signals() { install({SIGINT, SIGTERM, SIGHUP, SIGQUIT}, note_ending); }

void catch_crash_signals() { install({SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL}, note_crash); }

int take_crash_signal() { return crash_signal == 0 ? 0 : crash_signal.exchange(0); }

void release_signals() {
  for (const int signal : caught) std::signal(signal, SIG_DFL);
  noted_signal = 0;
}

int caught_signal() { return noted_signal; }

void throw_if_interrupted() {
  if (const int signal = noted_signal; signal != 0) throw Interrupted(signal);
}

}  // namespace c3::check
