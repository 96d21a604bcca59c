#include "properties/programs/for_checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>

namespace c3::check {
namespace {

constexpr std::string_view kClassesStem = "case";
constexpr std::string_view kQuestionsStem = "calls";

std::string ones(std::size_t count) {
  std::string text;
  for (; count > 0; --count) text += count > 1 ? "1, " : "1";
  return text;
}

}  // namespace

/// Writes one of the two renderings.
class CheckerFiles::Writer {
 public:
  Writer(const Program& program, std::size_t number, bool has_questions, CheckerFiles& out)
      : program_(program),
        has_questions_(has_questions),
        stem_(fmt::format("{}{}", has_questions ? kQuestionsStem : kClassesStem, number)),
        linking_(link(program, stem_)),
        out_(out) {
    for (std::size_t index = 0; index < program.steps.size() && has_questions; ++index) {
      for (const MethodDecl& method : program.steps[index].methods)
        definers_[method.name].push_back(index);
    }
  }

  void write() {
    for (std::size_t module = 0; module < kMostModules; ++module) {
      const std::span<const LinkedStep> steps = linking_.modules[module];
      const bool is_stub = program_.stub && module != 0;
      if (steps.empty() && (module != 0 || program_.stub)) continue;
      out_.files_.push_back({module_name(stem_, module) + (is_stub ? ".pyi" : ".py"), ""});
      line_ = 0;
      for (const std::string& line : opening_lines(steps)) add(line);
      for (const LinkedStep& linked : steps) write_step(linked);
      if (module == 0)
        std::ranges::for_each(linking_.last_imports, [&](const auto& line) { add(line); });
    }
  }

 private:
  void add(std::string_view line) {
    out_.files_.back().text.append(line).push_back('\n');
    ++line_;
  }

  void add_judged(std::string_view line, std::size_t step, JudgedLine::Role role,
                  std::string fits = {}) {
    add(line);
    out_.lines_.push_back({out_.files_.size() - 1, line_, step, role, std::move(fits)});
  }

  /// The first definition of a name has one parameter after `self`, the second two, and so on.
  [[nodiscard]] std::size_t parameters_of(std::size_t step, const std::string& method) const {
    const std::vector<std::size_t>& definers = definers_.at(method);
    return 1 +
           static_cast<std::size_t>(std::ranges::lower_bound(definers, step) - definers.begin());
  }

  [[nodiscard]] std::vector<std::string> member_lines(std::size_t step) const {
    std::vector<std::string> lines;
    for (const MethodDecl& method : program_.steps[step].methods) {
      if (method.form == Form::abstract) lines.emplace_back("@abstractmethod");
      std::string line = fmt::format("def {}(self", method.name);
      for (std::size_t number = 1; number <= parameters_of(step, method.name); ++number)
        line += fmt::format(", a{}: object", number);
      // A checker takes a method of a protocol for abstract if its body does nothing.
      line += program_.stub ? ") -> None: ..."
                            : fmt::format(R"() -> None: print("{}"))",
                                          method_label(linking_.labels[step], method.name));
      lines.push_back(std::move(line));
    }
    return lines;
  }

  void write_step(const LinkedStep& linked) {
    const Step& step = program_.steps[linked.step];
    // The imports of a question stay in both renderings, so that the modules run in one order.
    for (const std::string& line : linked.imports) add(line);
    if (step.is_question()) {
      if (has_questions_) write_question(step, linked);
      return;
    }
    for (const std::string& line :
         statement_lines(program_, linking_, linked,
                         has_questions_ ? member_lines(linked.step) : std::vector<std::string>())) {
      if (has_questions_ || step.verb == Verb::alias) {
        add(line);
      } else {
        add_judged(line, linked.step, JudgedLine::Role::statement);
      }
    }
  }

  void write_question(const Step& step, const LinkedStep& linked) {
    const std::string method(step.asked_method());
    const std::string& asked = linked.expressions[0];
    // An instance is assigned, and to an annotated name, or some checkers would complain of that.
    const auto assigned = [&](const std::string& arguments) {
      return fmt::format("_x{}: object = {}({})", line_ + 1, asked, arguments);
    };
    const auto call = [&](std::size_t count) {
      if (step.verb == Verb::create) return assigned(ones(count));
      if (step.verb == Verb::class_call)
        return fmt::format("{}.{}({})", asked, method, ones(count));
      if (step.verb == Verb::super_call)
        return fmt::format("super({}, {}()).{}({})", linked.expressions[1], asked, method,
                           ones(count));
      return fmt::format("{}(){}({})", asked, method == "__call__" ? "" : "." + method,
                         ones(count));
    };
    std::vector<std::size_t> definers =
        definers_.contains(method) ? definers_.at(method) : std::vector<std::size_t>();
    if (step.verb == Verb::create) {
      // A built-in ancestor may take arguments too, so only the ancestors' definitions are tried.
      const std::vector<bool> is_ancestor = ancestry_of(program_, step.uses[0].step());
      std::erase_if(definers, [&](std::size_t definer) { return !is_ancestor[definer]; });
    } else if (step.verb != Verb::class_call) {
      add_judged(assigned(""), linked.step, JudgedLine::Role::instance);
    }
    for (const std::size_t definer : definers)
      add_judged(call(parameters_of(definer, method)), linked.step, JudgedLine::Role::call,
                 method_label(linking_.labels[definer], method));
    // This fits `object.__init__`. Otherwise it is there for the checker to show that it looks.
    if (step.verb == Verb::create || definers.size() < 2)
      add_judged(call(0), linked.step, JudgedLine::Role::call);
    // A lone call that fits nothing needs a second, or silence about it would seem an answer.
    if (step.verb != Verb::create && definers.empty())
      add_judged(call(1), linked.step, JudgedLine::Role::call);
  }

  const Program& program_;
  bool has_questions_;
  std::string stem_;
  Linking linking_;
  CheckerFiles& out_;
  std::map<std::string_view, std::vector<std::size_t>> definers_;
  /// The number of the last line of the file in progress.
  std::size_t line_ = 0;
};

CheckerFiles::CheckerFiles(const Program& program, std::size_t number)
    : steps_(program.steps.size()) {
  Writer(program, number, false, *this).write();
  class_files_ = files_.size();
  if (std::ranges::any_of(program.steps, &Step::is_question))
    Writer(program, number, true, *this).write();
}

std::optional<std::size_t> CheckerFiles::number_of(std::string_view file) {
  for (const std::string_view stem : {kClassesStem, kQuestionsStem}) {
    std::size_t number = 0;
    if (file.starts_with(stem) &&
        std::from_chars(file.data() + stem.size(), file.data() + file.size(), number).ec ==
            std::errc())
      return number;
  }
  return std::nullopt;
}

void CheckerFiles::hear(const Complaint& complaint) {
  const auto file = static_cast<std::size_t>(
      std::ranges::find(files_, complaint.file, &SourceFile::name) - files_.begin());
  const auto place = [](const JudgedLine& judged) { return std::pair(judged.file, judged.line); };
  const auto found = std::ranges::lower_bound(lines_, std::pair(file, complaint.line), {}, place);
  if (found != lines_.end() && place(*found) == std::pair(file, complaint.line) &&
      !found->complaint)
    found->complaint = complaint.message;
}

bool CheckerFiles::has_complaint() const {
  return std::ranges::any_of(lines_,
                             [](const JudgedLine& line) { return line.complaint.has_value(); });
}

std::vector<Complaint> CheckerFiles::right_complaints(const Prediction& prediction) const {
  std::vector<Complaint> complaints;
  for (const JudgedLine& line : lines_) {
    const StepResult& expected = prediction[line.step].result;
    const bool raises = expected.kind == StepResult::Kind::raised;
    if (line.role != JudgedLine::Role::instance && (raises || line.fits != expected.output))
      complaints.push_back({files_[line.file].name, line.line,
                            raises ? expected.message : "wrong number of arguments"});
  }
  return complaints;
}

std::vector<StepResult> CheckerFiles::results() const {
  std::vector<StepResult> results(steps_);
  std::vector<const JudgedLine*> of_step;
  for (auto line = lines_.begin(); line != lines_.end(); ++line) {
    of_step.push_back(&*line);
    if (line + 1 != lines_.end() && (line + 1)->step == line->step) continue;
    results[line->step] = result_of(of_step);
    of_step.clear();
  }
  return results;
}

StepResult CheckerFiles::result_of(std::span<const JudgedLine* const> lines) {
  using Kind = StepResult::Kind;
  const auto has_complaint = [](const JudgedLine* line) { return line->complaint.has_value(); };
  if (lines[0]->role == JudgedLine::Role::statement) {
    const auto first = std::ranges::find_if(lines, has_complaint);
    if (first == lines.end()) return {Kind::ran};
    return {.kind = Kind::raised, .message = *(*first)->complaint};
  }
  if (lines[0]->role == JudgedLine::Role::instance) {
    if (lines[0]->complaint) return {};
    lines = lines.subspan(1);
  }
  if (lines.size() > 1 && std::ranges::none_of(lines, has_complaint)) return {};
  StepResult result{Kind::raised};
  for (const JudgedLine* const line : lines) {
    if (line->complaint) {
      result.message.append(result.message.empty() ? "" : "; ").append(*line->complaint);
      continue;
    }
    result.output.append(result.kind == Kind::ran ? " or " : "").append(line->fits);
    result.kind = Kind::ran;
  }
  return result;
}

}  // namespace c3::check
