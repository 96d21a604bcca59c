// Whatever a subject sends is either refused with a ProtocolError, or is something the laws can
// judge. The first byte says whether the rest is a greeting or a reply.
#include "fuzz/target.hpp"
#include "properties/generators/case_stream.hpp"
#include "properties/runner/checker.hpp"
#include "properties/subjects/protocol.hpp"

namespace c3::fuzzing {
namespace {

using namespace check;

void check_greeting(std::string_view line) {
  const Features features = parse_greeting(line).features;
  Case made;
  CaseStream(features, 1).make(53, made);
  require(parse_request(encode_request({&made, 1}, features), features).at(0).ask == made.ask,
          "a request for that subject can be read");
}

void check_reply(std::string_view line) {
  static Answer reply;
  static const std::unique_ptr<Subject> subject = [] {
    Features features;
    features.rebase = features.lookup = features.no_orders = true;
    return make_function_subject(features, [](const Case&, Answer& answer) { answer = reply; });
  }();
  static Checker checker(*subject, select_laws(subject->features()));
  Case asked;
  asked.classes = {{}, {{0}}, {{1, 0}}};
  asked.rebases = {{2, {1}}};
  asked.ask = {0};
  asked.lookups = {{0, kNoClass, {0}}};
  parse_reply(line, {&asked, 1}, subject->features(), {&reply, 1});
  checker.check(asked);
}

}  // namespace
}  // namespace c3::fuzzing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 1) return 0;
  try {
    (data[0] % 2 == 0 ? c3::fuzzing::check_greeting
                      : c3::fuzzing::check_reply)(c3::fuzzing::as_text(data + 1, size - 1));
  } catch (const c3::check::ProtocolError&) {
    return 0;
  }
  return 0;
}
