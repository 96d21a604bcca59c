#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "properties/programs/for_checker.hpp"
#include "properties/subjects/controls.hpp"
#include "properties/subjects/protocol.hpp"

namespace c3::check {
namespace {

using nlohmann::json;

[[noreturn]] void expected(std::string_view what) {
  throw ProtocolError(fmt::format("expected {}", what));
}

json parse_object(std::string_view line, std::string_view example) {
  json value = json::parse(line, nullptr, false);
  if (!value.is_object())
    expected(fmt::format("one line holding a JSON object like {} (anything else belongs on stderr)",
                         example));
  return value;
}

/// Null if it is absent.
const json& member(const json& object, std::string_view key) {
  static const json absent;
  const auto found = object.find(key);
  return found == object.end() ? absent : *found;
}

const json& list_of(const json& object, std::string_view key, std::size_t size,
                    std::string_view per) {
  const json& list = member(object, key);
  if (!list.is_array() || list.size() != size)
    expected(fmt::format(R"("{}" to be a list of {}, one for each {})", key, size, per));
  return list;
}

std::vector<std::string> strings_of(const json& object, std::string_view key) {
  const json& list = member(object, key);
  if (list.is_null()) return {};
  if (!list.is_array() || !std::all_of(list.begin(), list.end(), std::mem_fn(&json::is_string)))
    expected(fmt::format(R"("{}" to be a list of strings)", key));
  return list.get<std::vector<std::string>>();
}

std::optional<std::string> string_of(const json& object, std::string_view key) {
  const json& text = member(object, key);
  if (!text.is_null() && !text.is_string()) expected(fmt::format(R"("{}" to be a string)", key));
  return text.is_null() ? std::nullopt : std::optional(text.get<std::string>());
}

ClassId class_index(const json& value, std::size_t class_count) {
  if (!value.is_number_unsigned() || value.get<std::uint64_t>() >= class_count) {
    expected(fmt::format("a class to be given by its index, from 0 to {}", class_count - 1));
  }
  return value.get<ClassId>();
}

ClassList class_indices(const json& list, std::size_t class_count) {
  ClassList ids;
  for (const json& id : list) ids.push_back(class_index(id, class_count));
  return ids;
}

void parse_verdict(const json& entry, const HierarchyCase& asked, const Features& features,
                   Answer& answer) {
  Verdict verdict{.first = static_cast<std::uint32_t>(answer.entries.size())};
  const std::string_view word =
      entry.is_string() ? std::string_view(entry.get_ref<const std::string&>()) : "";
  if (entry.is_array()) {
    for (const json& id : entry) answer.entries.push_back(class_index(id, asked.size()));
    verdict.accepted = verdict.has_order = true;
    const bool lacks_root =
        features.omits_root &&
        std::ranges::count(ClassSpan(answer.entries).subspan(verdict.first), 0) == 0;
    if (lacks_root) answer.entries.push_back(0);
    verdict.count = static_cast<std::uint32_t>(answer.entries.size() - verdict.first);
  } else if (word == "accepted" && features.no_orders) {
    verdict.accepted = true;
  } else if (word != "rejected") {
    const auto* reason = std::ranges::find(kRejections, word, c3::to_string);
    if (reason == kRejections.end() || *reason == Status::bad_base) {
      expected(
          R"(each entry of "orders" to be a list of class indices, "inconsistent", "duplicate-base", "cycle" or "rejected" ("accepted" needs the feature "no-orders"))");
    }
    verdict.reason = *reason;
  }
  answer.verdicts.push_back(verdict);
}

void parse_answer(const json& result, const Scenario& /*asked*/, const Features& /*features*/,
                  Answer& answer) {
  if (member(result, "trace").is_null()) expected(R"("trace" in the result of a scenario)");
  answer.trace = strings_of(result, "trace");
}

void parse_answer(const json& result, const HierarchyCase& asked, const Features& features,
                  Answer& answer) {
  for (const json& entry : list_of(result, "orders", asked.ask.size(), R"(entry of "ask")"))
    parse_verdict(entry, asked, features, answer);
  if (!asked.rebases.empty()) {
    for (const json& made :
         list_of(result, "rebased", asked.rebases.size(), R"(entry of "rebase")")) {
      if (!made.is_boolean()) expected(R"(each entry of "rebased" to be true or false)");
      answer.rebased.push_back(made.get<bool>());
    }
  }
  if (asked.lookups.empty()) return;
  for (const json& found :
       list_of(result, "found", asked.lookups.size(), R"(entry of "lookups")")) {
    answer.found.push_back(found.is_null() ? kNoClass : class_index(found, asked.size()));
  }
}

void parse_complaints(const json& result, CheckerFiles files, Answer& answer) {
  const json& complaints = member(result, "complaints");
  if (!complaints.is_array()) expected(R"("complaints" to be a list in the result of a program)");
  for (const json& complaint : complaints) {
    const json& line = member(complaint, "line");
    const std::string file = string_of(complaint, "file").value_or("");
    if (!line.is_number_unsigned() || std::ranges::count(files.all(), file, &SourceFile::name) == 0)
      expected(
          R"(each complaint to have a "line", and a "file" that is the name of one of the case's files)");
    files.hear({file, line.get<std::size_t>(), string_of(complaint, "message").value_or("")});
  }
  answer.steps = files.results();
}

/// `number` is the place of the case in its request.
void parse_result(const json& result, const Case& asked, std::size_t number,
                  const Features& features, Answer& answer) {
  answer.clear();
  if (!result.is_object()) expected(R"(each result to be an object, such as {"orders": [[0]]})");
  if (std::optional<std::string> error = string_of(result, "error"))
    return answer.fail(Outcome::error, std::move(*error));
  if (std::optional<std::string> reason = string_of(result, "unsupported"))
    return answer.fail(Outcome::unsupported, std::move(*reason));
  by_kind(
      asked, [&](const Program& program) { parse_complaints(result, {program, number}, answer); },
      [&](const auto& kind) { parse_answer(result, kind, features, answer); });
}

types::Version python_version(const json& version) {
  const auto is_small = [](const json& part) { return part.is_number_unsigned() && part < 100; };
  if (version.is_array() && version.size() == 2 && is_small(version[0]) && is_small(version[1])) {
    const types::Version parsed{version[0].get<int>(), version[1].get<int>()};
    if (parsed == types::Version{2, 7} || (parsed.major == 3 && parsed.minor >= 6)) return parsed;
  }
  expected(R"("python" to be [2, 7], or [3, 6] or later)");
}

}  // namespace

Features parse_greeting(std::string_view line) {
  constexpr std::string_view kExample = R"({"c3check": 1, "name": "mine 1.2"})";
  const json object = parse_object(line, kExample);
  if (member(object, "c3check") != 1)
    expected(fmt::format(R"(the protocol version "c3check": 1, as in {})", kExample));
  Features features;
  if (member(object, "name").is_null()) expected(fmt::format(R"(a "name", as in {})", kExample));
  features.name = string_of(object, "name").value_or("");
  std::ranges::replace_if(features.name, [](unsigned char letter) { return letter < ' '; }, ' ');
  features.language = string_of(object, "language").value_or("python");
  features.root = string_of(object, "root");
  if (features.root && (features.root->empty() || features.root->find('\0') != std::string::npos))
    expected(R"("root" to be the name of a class)");
  features.reserved = strings_of(object, "reserved");
  for (const std::string& word : strings_of(object, "features")) {
    const auto feature = std::ranges::find(protocol_features(), word, &ProtocolFeature::name);
    if (feature == protocol_features().end()) {
      features.unknown.push_back(word);
    } else {
      features.*feature->flag = true;
    }
  }
  if (features.omits_root && (!features.root || features.classic))
    expected(R"(a "root", and no "classic", with the feature "omits-root")");
  const json& version = member(object, "python");
  const bool has_version = features.scenarios || (features.programs && !version.is_null());
  if (has_version) follow_version(features, python_version(version));
  if (features.programs)
    prepare_for_checker(features, has_version ? std::optional(features.python) : std::nullopt);
  if (const json& most = member(object, "max_batch"); !most.is_null()) {
    if (!most.is_number_unsigned() || most == 0)
      expected(R"("max_batch" to be a whole number above 0)");
    features.max_batch = std::min(features.max_batch, most.get<std::size_t>());
  }
  return features;
}

void parse_reply(std::string_view line, std::span<const Case> cases, const Features& features,
                 std::span<Answer> answers) {
  const json object = parse_object(line, R"({"results": [{"orders": [[0]]}]})");
  const json& results = list_of(object, "results", cases.size(), "case");
  for (std::size_t i = 0; i < cases.size(); ++i) {
    try {
      parse_result(results[i], cases[i], i, features, answers[i]);
    } catch (const ProtocolError& error) {
      throw ProtocolError(error.what(), i);
    }
  }
}

std::vector<Case> parse_request(std::string_view line, const Features& features) {
  const json object = parse_object(line, R"({"cases": []})");
  std::vector<Case> cases;
  for (const json& entry : member(object, "cases")) {
    if (const std::optional<std::string> scenario = string_of(entry, "scenario")) {
      cases.emplace_back(parse_scenario(*scenario, "request"));
      continue;
    }
    HierarchyCase& asked = make_hierarchy(cases.emplace_back());
    const std::size_t count = member(entry, "classes").size();
    asked.rooted = features.root.has_value();
    for (const json& given : member(entry, "classes")) {
      ClassDecl declared{class_indices(member(given, "bases"), count),
                         string_of(given, "name").value_or(""), member(given, "classic") == true};
      declared.implied_root =
          asked.rooted && asked.size() > 0 && declared.bases.empty() && !declared.classic;
      if (declared.implied_root) declared.bases = {0};
      asked.classes.push_back(std::move(declared));
    }
    asked.ask = class_indices(member(entry, "ask"), count);
    for (const json& step : member(entry, "rebase"))
      asked.rebases.push_back(
          {class_index(member(step, "class"), count), class_indices(member(step, "bases"), count)});
    for (const json& lookup : member(entry, "lookups")) {
      const json& after = member(lookup, "after");
      asked.lookups.push_back({class_index(member(lookup, "class"), count),
                               after.is_null() ? kNoClass : class_index(after, count),
                               class_indices(member(lookup, "defined_in"), count)});
    }
  }
  return cases;
}

}  // namespace c3::check
