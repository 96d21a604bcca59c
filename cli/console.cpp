#include "cli/console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <boost/dll/runtime_symbol_info.hpp>
#include <cerrno>
#include <chrono>
#include <cstdio>

namespace c3::cli {
namespace {

[[noreturn]] void cannot_write() {
  throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) cannot_write();
}

void flush() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) cannot_write();
}

bool wants_colour() {
  const char* const refused = std::getenv("NO_COLOR");
  return ::isatty(STDOUT_FILENO) != 0 && (refused == nullptr || *refused == '\0');
}

std::function<void(double, std::uint64_t)> progress_bar() {
  if (::isatty(STDERR_FILENO) == 0) return {};
  return
      [due = std::chrono::steady_clock::time_point()](double share, std::uint64_t cases) mutable {
        constexpr std::size_t kWidth = 30;
        if (std::chrono::steady_clock::now() < due) return;
        due = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
        fmt::print(stderr, "\r[{:<{}}] {:3.0f}%  {} cases",
                   std::string(static_cast<std::size_t>(share * kWidth), '#'), kWidth, 100 * share,
                   cases);
      };
}

void erase_progress_bar() {
  if (::isatty(STDERR_FILENO) != 0) fmt::print(stderr, "\r{:70}\r", "");
}

std::filesystem::path own_executable() { return boost::dll::program_location().string(); }

std::filesystem::path scripts_folder() {
  return (own_executable().parent_path() / C3CHECK_SCRIPTS_FROM_BIN).lexically_normal();
}

}  // namespace c3::cli
