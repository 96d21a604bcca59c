// Any text is either refused with an InputError, or survives being written and read again.
#include "c3/c3.hpp"
#include "fuzz/target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const c3::Document document = c3::parse_document("A: object\nB: A\n");
  std::vector<c3::Resolution> read;
  try {
    read = c3::parse_mro(c3::fuzzing::as_text(data, size), "text", document);
  } catch (const c3::InputError&) {
    return 0;
  }
  std::string written;
  for (c3::ClassId id = 0; id < read.size(); ++id)
    append_mro_line(written, document.hierarchy, id, read[id].status, read[id].classes);
  c3::fuzzing::require(c3::parse_mro(written, "text", document) == read, "the answers survive");
  return 0;
}
