// Any text is either refused with an InputError, or survives being written and read again.
#include "c3/text/errors.hpp"
#include "fuzz/target.hpp"
#include "properties/findings/known_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace c3::check;
  std::vector<KnownEntry> entries;
  try {
    entries = parse_known(c3::fuzzing::as_text(data, size), "text");
  } catch (const c3::InputError&) {
    return 0;
  }
  for (const KnownEntry& entry : entries) {
    c3::fuzzing::require(
        parse_known(known_line({entry.pattern}), "line").at(0).pattern == entry.pattern,
        "an entry survives");
  }
  return 0;
}
