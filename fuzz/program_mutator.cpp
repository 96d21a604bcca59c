// Makes half of the mutations of `.program` text structural, so that the result still parses.
#include <algorithm>

#include "c3/text/errors.hpp"
#include "fuzz/target.hpp"
#include "properties/cases/program_file.hpp"
#include "properties/generators/programs.hpp"
#include "properties/shrink/passes.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace c3::fuzzing {
namespace {

using namespace check;

/// Gives "" if the text is no program.
std::string mutated(std::string_view text, Random& random) try {
  const Features features = Features::of_engine("");
  if (random.one_in(16)) return format_program(generate_program(features, random));
  Program edited = parse_program(text, "text");
  if (random.one_in(3)) {
    Edits<Program> simplifications;
    for (const Pass<Program>& pass : program_passes()) pass.propose(edited, simplifications);
    random.pick(simplifications)(edited);
  } else {
    mutate_program(edited, features, random);
  }
  return format_program(edited);
} catch (const InputError&) {
  return "";
}

}  // namespace
}  // namespace c3::fuzzing

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  c3::check::Random random(seed);
  const std::string text =
      seed % 2 == 0 ? c3::fuzzing::mutated(c3::fuzzing::as_text(data, size), random) : "";
  if (text.empty() || text.size() > most) return LLVMFuzzerMutate(data, size, most);
  std::ranges::copy(text, data);
  return text.size();
}
