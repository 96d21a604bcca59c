// Any text is either refused with an InputError, or survives being written and read again.
#include <algorithm>

#include "c3/text/errors.hpp"
#include "fuzz/target.hpp"
#include "properties/cases/history_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace c3::check;
  const Case failing;
  History history;
  try {
    history = parse_history(c3::fuzzing::as_text(data, size), "text", failing);
  } catch (const c3::InputError&) {
    return 0;
  }
  const History again = parse_history(format_history(history, {}), "text", failing);
  c3::fuzzing::require(again.position == history.position &&
                           std::ranges::equal(again.requests, history.requests, {},
                                              &std::vector<Case>::size, &std::vector<Case>::size),
                       "the requests survive");
  return 0;
}
