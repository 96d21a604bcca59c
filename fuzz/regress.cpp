// c3_regress KIND INPUT FOLDER: turns an input that crashes a target into a shrunk, readable case.
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <iostream>
#include <map>

#include "fuzz/case_targets.hpp"
#include "properties/cases/case_file.hpp"
#include "properties/shrink/shrinker.hpp"

namespace c3::fuzzing {
namespace {

using namespace check;

/// Exit statuses from here up stand for symptoms. Sanitizers use lower ones.
constexpr int kFirstSymptom = 100;
constexpr unsigned kHangSeconds = 5;
constexpr double kShrinkSeconds = 120;

/// How a process that checks the case ends; 0 if all is well. A memory fault or a hang is as
/// shrinkable this way as a broken law.
int ending_of(Case& asked) {
  const pid_t child = ::fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot fork");
  if (child == 0) {
    ::dup2(::open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    ::alarm(kHangSeconds);
    const std::optional<Failure> failure = find_failure(asked, true);
    ::_exit(failure ? kFirstSymptom + static_cast<int>(failure->violation.symptom) : 0);
  }
  int status = 0;
  ::waitpid(child, &status, 0);
  return status;
}

int run(const std::string& kind, const std::filesystem::path& input,
        const std::filesystem::path& folder) {
  const std::map<std::string, CaseKind> kinds{{"hierarchy", CaseKind::hierarchy},
                                              {"rebases", CaseKind::rebases},
                                              {"scenario", CaseKind::scenario}};
  const std::string text = read_file(input);
  Case failing;
  decode_case(kinds.at(kind), Bytes(text.begin(), text.end()), failing);
  const int ending = ending_of(failing);
  if (ending == 0) throw std::runtime_error(input.string() + ": does not fail by itself");

  const Features features = Features::of_engine("");
  const double end = real_clock().now() + kShrinkSeconds;
  shrink(failing, features,
         {.pick_failing =
              [&](std::span<Case> candidates) {
                return ending_of(candidates[0]) == ending ? std::optional<std::size_t>(0)
                                                          : std::nullopt;
              },
          .give_up = [&] { return real_clock().now() > end; }});
  const bool broke_a_law = WIFEXITED(ending) && WEXITSTATUS(ending) >= kFirstSymptom;
  const std::string_view symptom = to_string(
      broke_a_law ? static_cast<Symptom>(WEXITSTATUS(ending) - kFirstSymptom) : Symptom::crash);
  std::cout << save_case(folder, symptom, failing, features, "Found by fuzzing.").string() << '\n';
  return 0;
}

}  // namespace
}  // namespace c3::fuzzing

int main(int argc, char** argv) try {
  if (argc != 4)
    throw std::invalid_argument("usage: c3_regress hierarchy|rebases|scenario INPUT FOLDER");
  return c3::fuzzing::run(argv[1], argv[2], argv[3]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
