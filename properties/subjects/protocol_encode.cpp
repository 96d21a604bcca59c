// Requests are most of our own work on a fast subject, so they are written directly and only
// free text goes through the JSON library.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "properties/cases/labels.hpp"
#include "properties/cases/program_file.hpp"
#include "properties/oracle/python_program.hpp"
#include "properties/programs/for_checker.hpp"
#include "properties/subjects/protocol.hpp"

namespace c3::check {
namespace {

using nlohmann::json;

std::string dump(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

void append_number(std::string& out, ClassId number) {
  const fmt::format_int digits(number);
  out.append(digits.data(), digits.size());
}

template <typename Items, typename Append>
void append_list(std::string& out, const Items& items, const Append& append) {
  out += '[';
  for (const auto& item : items) {
    append(item);
    out += ',';
  }
  if (out.back() == ',') out.pop_back();
  out += ']';
}

void append_ids(std::string& out, ClassSpan ids) {
  append_list(out, ids, [&](ClassId id) { append_number(out, id); });
}

// These write the members of a case's object, without its braces.
void append_members(std::string& out, const Program& program, std::size_t number) {
  const CheckerFiles files(program, number);
  append_list(out += R"("files":)", files.all(), [&](const SourceFile& file) {
    out += dump({{"name", file.name}, {"text", file.text}});
  });
  out.append(R"(,"steps":)").append(dump(format_program(program)));
}

void append_members(std::string& out, const Scenario& scenario, const Features& features) {
  const std::string program =
      python_program(scenario, execute(scenario, features.python), features.python);
  out.append(R"("program":)")
      .append(dump(program))
      .append(R"(,"scenario":)")
      .append(dump(format_scenario(scenario)));
}

void append_members(std::string& out, const HierarchyCase& asked, const Features& features) {
  const std::vector<std::string> names = labels(asked, features);
  std::size_t id = 0;
  out += R"("classes":)";
  append_list(out, asked.classes, [&](const ClassDecl& declared) {
    out += R"({"name":)";
    if (declared.name.empty() && id > 0) {
      out.append("\"").append(names[id]).append("\"");
    } else {
      out += dump(names[id]);
    }
    out += declared.classic ? R"(,"classic":true,"bases":)" : R"(,"bases":)";
    append_ids(out, declared.implied_root ? ClassSpan() : declared.bases);
    out += '}';
    ++id;
  });
  out += R"(,"ask":)";
  append_ids(out, asked.ask);
  if (!asked.rebases.empty()) {
    out += R"(,"rebase":)";
    append_list(out, asked.rebases, [&](const BasesChange& change) {
      out += fmt::format(R"({{"class":{},"bases":[{}]}})", change.id, fmt::join(change.bases, ","));
    });
  }
  if (asked.lookups.empty()) return;
  out += R"(,"lookups":)";
  append_list(out, asked.lookups, [&](const Lookup& lookup) {
    append_number(out += R"({"class":)", lookup.on);
    if (lookup.after != kNoClass) append_number(out += R"(,"after":)", lookup.after);
    append_ids(out += R"(,"defined_in":)", lookup.defined_in);
    out += '}';
  });
}

/// `number` is the place of the case in its request.
void append_case_members(std::string& out, const Case& asked, std::size_t number,
                         const Features& features) {
  by_kind(
      asked, [&](const Program& program) { append_members(out, program, number); },
      [&](const auto& kind) { append_members(out, kind, features); });
}

json right_result_of(const Program& program, const Features& features) {
  json complaints = json::array();
  for (const Complaint& complaint :
       CheckerFiles(program, 0).right_complaints(predict(program, features.python)))
    complaints.push_back(
        {{"file", complaint.file}, {"line", complaint.line}, {"message", complaint.message}});
  return {{"complaints", std::move(complaints)}};
}

json result_of(const Answer& answer) {
  if (answer.outcome != Outcome::answered)
    return {{answer.outcome == Outcome::unsupported ? "unsupported" : "error", answer.message}};
  if (answer.verdicts.empty()) return {{"trace", answer.trace}};
  json result;
  for (const Verdict& verdict : answer.verdicts) {
    const ClassSpan order = answer.classes(verdict);
    const bool gives_reason = verdict.reason != Status::ok && verdict.reason != Status::bad_base;
    const std::string_view word = verdict.accepted ? "accepted"
                                  : gives_reason   ? to_string(verdict.reason)
                                                   : "rejected";
    result["orders"].push_back(verdict.has_order ? json(ClassList(order.begin(), order.end()))
                                                 : json(word));
  }
  if (!answer.rebased.empty()) result["rebased"] = answer.rebased;
  for (const ClassId found : answer.found)
    result["found"].push_back(found == kNoClass ? json() : json(found));
  return result;
}

}  // namespace

std::string encode_request(std::span<const Case> cases, const Features& features) {
  std::string out = "{";
  if (std::ranges::any_of(
          cases, [](const Case& asked) { return std::holds_alternative<Scenario>(asked); })) {
    static const std::string prelude = dump(python_prelude());
    out.append(R"("prelude":)").append(prelude).append(",");
  }
  append_list(out += R"("cases":)", cases, [&](const Case& asked) {
    append_case_members(out += '{', asked, static_cast<std::size_t>(&asked - cases.data()),
                        features);
    out += '}';
  });
  return out += '}';
}

std::string encode_greeting(const Features& features) {
  json greeting{{"c3check", 1},
                {"name", features.name},
                {"features", json::array()},
                {"python", {features.python.major, features.python.minor}}};
  if (features.root) greeting["root"] = *features.root;
  for (const ProtocolFeature& feature : protocol_features()) {
    // Our own subjects run programs, and the protocol has them only for checkers.
    if (features.*feature.flag && feature.flag != &Features::programs)
      greeting["features"].push_back(feature.name);
  }
  return dump(greeting);
}

std::string encode_reply(std::span<const Answer> answers) {
  json results = json::array();
  for (const Answer& answer : answers) results.push_back(result_of(answer));
  return dump({{"results", std::move(results)}});
}

std::string encode_solved_case(const Case& solved, const Answer& answer, const Features& features) {
  std::string out = "{";
  append_case_members(out, solved, 0, features);
  const auto* const program = std::get_if<Program>(&solved);
  return out.append(",").append(
      dump(program != nullptr ? right_result_of(*program, features) : result_of(answer)), 1);
}

}  // namespace c3::check
