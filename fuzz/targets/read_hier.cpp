// Any text is either refused with an InputError, or survives being written and read again.
#include "c3/c3.hpp"
#include "fuzz/target.hpp"
#include "properties/cases/case_file.hpp"
#include "properties/cases/labels.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace c3::check;
  HierarchyCase first;
  try {
    first = to_case(c3::parse_document(c3::fuzzing::as_text(data, size)), "text");
  } catch (const c3::InputError&) {
    return 0;
  }
  HierarchyCase second = to_case(c3::parse_document(format_case(first, {})), "text");
  c3::fuzzing::require(labels(first, {}) == labels(second, {}), "names survive");
  for (c3::ClassId id = 0; id < first.size(); ++id)
    second.classes[id].name = first.classes[id].name;
  c3::fuzzing::require(first == second, "the case survives");
  return 0;
}
