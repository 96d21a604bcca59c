#include "properties/programs/for_runtime.hpp"

#include <fmt/format.h>

#include <charconv>

#include "properties/cases/python_names.hpp"
#include "properties/oracle/python_program.hpp"

namespace c3::check {
namespace {

constexpr std::string_view kMark = "@c3 ";
/// In place of a step's number: an entry of a scenario's trace follows.
constexpr std::string_view kTraceEntry = "trace ";
constexpr std::string_view kEnd = "end";

constexpr std::string_view kReport =
    "def _report(mark, error): print(mark + \" \" + type(error).__name__ + \" \" + str(error))\n";

using Lines = std::vector<std::string>;

Lines method_lines(const Step& step, std::string_view label) {
  Lines lines;
  for (const MethodDecl& method : step.methods) {
    const SpecialMethod* const special = find_special_method(method.name);
    const std::string_view rest = special == nullptr ? "" : special->parameters;
    if (method.form == Form::abstract) lines.emplace_back("@abstractmethod");
    if (method.form == Form::class_chain) lines.emplace_back("@classmethod");
    const char* const first = method.form == Form::class_chain ? "cls"
                              : method.form == Form::odd_chain ? "this"
                                                               : "self";
    std::string& line =
        lines.emplace_back(fmt::format(R"(def {}({}{}): print("{}"))", method.name, first, rest,
                                       method_label(label, method.name)));
    if (method.chains()) {
      line +=
          fmt::format("; return super().{}({})", method.name, rest.substr(rest.empty() ? 0 : 2));
    } else if (method.name == "__len__") {
      line += "; return 0";
    }
  }
  return lines;
}

Lines step_lines(const Program& program, const Linking& linking, const LinkedStep& linked) {
  const Step& step = program.steps[linked.step];
  if (step.is_question()) return {question_line(step, linked)};
  return statement_lines(program, linking, linked, method_lines(step, linking.labels[linked.step]));
}

void append(std::string& text, std::span<const std::string> lines, std::string_view indent = "") {
  for (const std::string& line : lines) text.append(indent).append(line).push_back('\n');
}

/// Takes a number and the space after it off the front of `text`.
std::optional<std::size_t> take_number(std::string_view& text) {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(std::min<std::size_t>(end - text.data() + 1, text.size()));
  return number;
}

}  // namespace

void RuntimeBatch::add(const Program& program) {
  const std::size_t number = step_counts_.size();
  step_counts_.push_back(program.steps.size());
  const std::string stem = fmt::format("case{}", number);
  const Linking linking = link(program, stem);
  for (std::size_t module = 0; module < kMostModules; ++module) {
    if (linking.modules[module].empty()) continue;
    std::string& text =
        module == 0 ? main_
                    : modules_.emplace_back(SourceFile{module_name(stem, module) + ".py", ""}).text;
    for (const LinkedStep& linked : linking.modules[module]) {
      const std::string mark = fmt::format("{}{} {}", kMark, number, linked.step);
      text += "try:\n";
      // The imports come before the mark, since a module prints the marks of its own steps.
      append(text, linked.library_lines, "    ");
      append(text, linked.imports, "    ");
      text += fmt::format("    print(\"{}\")\n", mark);
      append(text, step_lines(program, linking, linked), "    ");
      text += fmt::format("except Exception as _error: _report(\"{}\", _error)\n", mark);
    }
    if (module != 0) text.insert(0, kReport);
  }
  for (const std::string& line : linking.last_imports)
    main_ += fmt::format("try: {}\nexcept Exception: pass\n", line);
}

void RuntimeBatch::add(const Scenario& scenario, types::Version version) {
  if (!std::exchange(has_prelude_, true)) main_ += python_prelude();
  main_ += "_begin()\n" + python_program(scenario, execute(scenario, version), version);
  main_ += fmt::format("for _each in _trace: print(\"{}{} {}\" + _each)\n", kMark,
                       step_counts_.size(), kTraceEntry);
  step_counts_.push_back(0);
}

std::vector<SourceFile> RuntimeBatch::files() const {
  std::vector<SourceFile> files{
      {"batch.py", fmt::format("{}{}print(\"{}{}\")\n", kReport, main_, kMark, kEnd)}};
  files.insert(files.end(), modules_.begin(), modules_.end());
  return files;
}

bool RuntimeBatch::read(std::string_view output, std::span<Answer> answers) const {
  for (std::size_t number = 0; number < step_counts_.size(); ++number) {
    answers[number].clear();
    answers[number].steps.resize(step_counts_[number]);
  }
  // Where the lines without a mark belong. A message or an entry of a trace may have several lines.
  std::string* target = nullptr;
  std::string_view separator;
  while (!output.empty()) {
    std::string_view line = output.substr(0, output.find('\n'));
    output.remove_prefix(std::min(line.size() + 1, output.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (!line.starts_with(kMark)) {
      if (target != nullptr) target->append(target->empty() ? "" : separator).append(line);
      continue;
    }
    line.remove_prefix(kMark.size());
    if (line == kEnd) return true;
    target = nullptr;
    const std::size_t number = take_number(line).value_or(step_counts_.size());
    if (number >= step_counts_.size()) continue;
    separator = "\n";
    if (line.starts_with(kTraceEntry)) {
      target = &answers[number].trace.emplace_back(line.substr(kTraceEntry.size()));
      continue;
    }
    const std::size_t step = take_number(line).value_or(step_counts_[number]);
    if (step >= step_counts_[number]) continue;
    StepResult& result = answers[number].steps[step];
    result.kind = line.empty() ? StepResult::Kind::ran : StepResult::Kind::raised;
    result.error = line.substr(0, line.find(' '));
    result.message = line.substr(std::min(result.error.size() + 1, line.size()));
    target = line.empty() ? &result.output : &result.message;
    if (line.empty()) separator = ", ";
  }
  return false;
}

std::vector<SourceFile> standalone_files(const Program& program, const Prediction& prediction) {
  constexpr std::string_view kStem = "case0";
  const Linking linking = link(program, kStem);
  std::vector<SourceFile> files;
  for (std::size_t module = 0; module < kMostModules; ++module) {
    const std::span<const LinkedStep> steps = linking.modules[module];
    if (steps.empty() && module != 0) continue;
    std::string& text = files.emplace_back(SourceFile{module_name(kStem, module) + ".py", ""}).text;
    append(text, opening_lines(steps));
    for (const LinkedStep& linked : steps) {
      const StepResult& expected = prediction[linked.step].result;
      const bool is_caught = expected.kind == StepResult::Kind::raised && &linked != &steps.back();
      append(text, linked.imports);
      if (is_caught) text += "try:\n";
      append(text, step_lines(program, linking, linked), is_caught ? "    " : "");
      if (is_caught) text += fmt::format("except {0}: print(\"{0}\")\n", expected.error);
    }
    if (module == 0) append(text, linking.last_imports);
  }
  return files;
}

}  // namespace c3::check
