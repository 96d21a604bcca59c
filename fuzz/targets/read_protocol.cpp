// Whatever a subject sends is either refused with a ProtocolError, or is something the laws can
// judge. The first byte says whether the rest is a greeting or a reply.
#include "fuzz/target.hpp"
#include "properties/findings/describer.hpp"
#include "properties/findings/known_file.hpp"
#include "properties/findings/patterns.hpp"
#include "properties/generators/case_stream.hpp"
#include "properties/laws/judge.hpp"
#include "properties/subjects/protocol.hpp"

namespace c3::fuzzing {
namespace {

using namespace check;

void check_greeting(std::string_view line) {
  const Features features = parse_greeting(line);
  Case made;
  CaseStream(features, 1, {.programs = false}).make(53, made);
  const Case read = parse_request(encode_request({&made, 1}, features), features).at(0);
  require(std::get<HierarchyCase>(read).ask == std::get<HierarchyCase>(made).ask,
          "a request for that subject can be read");
}

void check_reply(std::string_view line) {
  Features features;
  features.rebase = features.lookup = features.no_orders = true;
  HierarchyCase hierarchy;
  hierarchy.classes = {{}, {{0}}, {{1, 0}}};
  hierarchy.rebases = {{2, {1}}};
  hierarchy.ask = {0};
  hierarchy.lookups = {{0, kNoClass, {0}}};
  const auto asked = std::make_shared<const Case>(std::move(hierarchy));
  const auto reply = std::make_shared<Answer>();
  parse_reply(line, {asked.get(), 1}, features, {reply.get(), 1});
  static const LawPlan plan(select_laws(features));
  std::vector<Violation> violations;
  Judge(features).judge(*asked, *reply, plan, violations);
  for (const Violation& violation : violations) {
    const Facts facts = Describer(features).describe({asked, reply, violation});
    require(covers(parse_known(known_line({pattern_for(facts)}), "line").at(0).pattern, facts),
            "the line for a failure covers it");
  }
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
