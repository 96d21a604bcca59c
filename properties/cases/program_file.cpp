#include "properties/cases/program_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "c3/hierarchy/names.hpp"
#include "c3/text/errors.hpp"
#include "c3/text/syntax.hpp"
#include "properties/cases/python_names.hpp"

namespace c3::check {
namespace {

using Words = std::span<const std::string_view>;

// Each of these is indexed by the value of an enumeration.
constexpr auto kVerbs = std::to_array<std::string_view>(
    {"", "alias", "create", "call", "class-call", "super-call", "order", "type-of"});
constexpr auto kArguments = std::to_array<std::string_view>({"", "T", "int", "Any"});
constexpr auto kRoutes =
    std::to_array<std::string_view>({"", "qualified", "renamed", "module_renamed", "star"});
constexpr auto kSlots =
    std::to_array<std::string_view>({"", "empty", "field", "weakref", "dict", "field-and-weakref"});
constexpr auto kForms =
    std::to_array<std::string_view>({"def", "abstract", "chain", "odd-chain", "class-chain"});
constexpr std::array<std::string_view, kMostModules> kModules{"", "a", "b"};

constexpr auto kFlags = std::to_array<std::pair<std::string_view, bool Step::*>>({
    {"nested", &Step::nested},
    {"type-parameter", &Step::type_parameter},
    {"constant", &Step::constant},
});

constexpr std::string_view kStubModule = "stub";
/// Each step costs time in proportion to the number of its ancestors.
constexpr std::size_t kMostSteps = 1000;

std::string word_for(Words words, auto value) {
  return std::string(words[static_cast<std::size_t>(value)]);
}

bool takes_method(Verb verb) {
  return verb == Verb::call || verb == Verb::class_call || verb == Verb::super_call;
}

class ProgramReader {
 public:
  ProgramReader(std::string_view text, std::string_view source) : text_(text), source_(source) {}

  Program read() && {
    // A stub may use a label before its line, so all labels are gathered first.
    for_each_line([&](const Declaration& line) {
      if (program_.steps.size() == kMostSteps)
        fail(fmt::format("a program has at most {} steps", kMostSteps));
      if (line.name != "_" && !labels_.emplace(line.name, program_.steps.size()).second)
        fail(mention(line.name) + " is declared twice; write [name=...] to use a name again");
      program_.stub |=
          std::ranges::count(line.attributes, Attribute{"module", std::string(kStubModule)}) != 0;
      program_.steps.emplace_back();
    });
    if (program_.steps.empty()) throw InputError(source_, 0, "is empty: it has no step");
    for_each_line([&](const Declaration& line) { read_step(line, program_.steps[index_]); });
    if (dependency_order(program_).size() < program_.steps.size())
      throw InputError(source_, 0, "has a class that is its own ancestor");
    forget_default_names();
    return std::move(program_);
  }

 private:
  void for_each_line(const auto& visit) {
    lines_.emplace(text_, source_);
    Declaration line;
    for (index_ = 0; read_declaration(*lines_, line, Hyphens::refused, Subscripts::allowed);
         ++index_)
      visit(line);
  }

  [[noreturn]] void fail(const std::string& cause) const { lines_->fail(cause); }

  template <typename Enumeration>
  [[nodiscard]] Enumeration choose(Words words, std::string_view word,
                                   std::string_view what) const {
    const auto found = std::ranges::find(words.subspan(1), word);
    if (found == words.end())
      fail(fmt::format("{} is no {}{}", mention(word), what, did_you_mean(word, words.subspan(1))));
    return static_cast<Enumeration>(found - words.begin());
  }

  void read_step(const Declaration& line, Step& step) const {
    std::string name(line.name);
    for (const Attribute& attribute : line.attributes) {
      const bool is_method = std::ranges::count(kForms, attribute.key) != 0;
      if (!is_method && std::ranges::count(line.attributes, attribute.key, &Attribute::key) > 1)
        fail(mention(attribute.key) + " is given twice");
      apply(attribute, step, name);
    }
    for (const std::string_view word : line.words) step.uses.push_back(read_use(word));
    if (step.verb != Verb::define) {
      const std::size_t wanted = step.verb == Verb::super_call ? 2 : 1;
      if (step.uses.size() != wanted)
        fail(fmt::format("{} needs {} after the colon", mention(word_for(kVerbs, step.verb)),
                         wanted == 1 ? "one class" : "two classes"));
      if (step !=
          Step{step.verb, step.name, step.uses, step.is_question() ? std::uint8_t{0} : step.module})
        fail("only a class statement has that attribute");
    }
    if (step.is_question() != (line.name == "_"))
      fail("a question is called '_', and nothing else is");
    if (step.is_question()) return;
    if (!is_free_class_name(name) || find_library_name(line.name))
      fail(mention(name) + " cannot be the name of a class: it is no identifier, or is reserved");
    if (program_.stub && step.module != 1) fail("if one class is in the stub, then all must be");
    step.name = std::move(name);
  }

  void apply(const Attribute& attribute, Step& step, std::string& name) const {
    const auto& [key, value] = attribute;
    const auto require_value = [&](bool is_wanted) {
      if (is_wanted == attribute.value.empty())
        fail(mention(attribute.key) + (is_wanted ? " needs a value" : " takes no value"));
    };
    const auto* const flag = std::ranges::find_if(
        kFlags, [&](const auto& entry) { return entry.first == attribute.key; });
    if (flag != kFlags.end()) {
      require_value(false);
      step.*flag->second = true;
    } else if (std::ranges::count(kVerbs, key) != 0) {
      if (step.verb != Verb::define) fail("a step does one thing");
      step.verb = choose<Verb>(kVerbs, key, "action");
      require_value(takes_method(step.verb));
      if (takes_method(step.verb)) step.name = method_name(value);
    } else if (const auto* const form = std::ranges::find(kForms, key); form != kForms.end()) {
      require_value(true);
      if (step.method(value) != nullptr) fail(mention(value) + " is defined twice");
      step.methods.push_back({method_name(value), static_cast<Form>(form - kForms.begin())});
    } else if (key == "name") {
      require_value(true);
      name = value;
    } else if (key == "metaclass") {
      require_value(true);
      step.metaclass = read_use(value);
    } else if (key == "slots") {
      step.slots = choose<Slots>(
          kSlots, value, "kind of slots: use empty, field, weakref, dict or field-and-weakref");
    } else if (key == "module") {
      step.module = value == kStubModule
                        ? 1
                        : choose<std::uint8_t>(kModules, value, "module: use a, b or stub");
    } else {
      fail("unknown attribute " + mention(key));
    }
  }

  [[nodiscard]] std::string method_name(const std::string& name) const {
    if (!is_method_name(name))
      fail(mention(name) +
           " cannot be a method: use a letter from a to w with any digits, or a special method "
           "that the manual lists");
    return name;
  }

  /// Reads `NAME::route[argument]`.
  [[nodiscard]] Use read_use(std::string_view word) const {
    Use use;
    if (const std::size_t open = word.find('['); open != std::string_view::npos) {
      const std::size_t length = word.ends_with(']') ? word.size() - open - 2 : 0;
      use.argument = choose<TypeArgument>(kArguments, word.substr(open + 1, length),
                                          "type argument: use T, int or Any");
      word = word.substr(0, open);
    }
    if (const std::size_t colons = word.find("::"); colons != std::string_view::npos) {
      use.route = choose<Route>(kRoutes, word.substr(colons + 2),
                                "way to import: use qualified, renamed, module_renamed or star");
      word = word.substr(0, colons);
    }
    if (const auto found = labels_.find(word); found != labels_.end()) {
      if (found->second >= index_ && !program_.stub)
        fail(mention(word) + " is not declared above this line");
      use.target = static_cast<Target>(found->second);
    } else if (const std::optional<Target> target = find_library_name(word)) {
      use.target = *target;
    } else {
      const auto namesake = std::ranges::find(library_names(), word, &LibraryName::name);
      fail(mention(word) + " is not declared, and is no library class that programs can use" +
           (namesake == library_names().end()
                ? ""
                : "; did you mean " + mention(namesake->spelling()) + "?"));
    }
    return use;
  }

  /// Names that are just the default ones are not part of what a case tests.
  void forget_default_names() {
    Program plain = program_;
    std::map<std::string_view, std::size_t> times;
    for (const Step& step : program_.steps) ++times[step.name];
    for (Step& step : plain.steps) {
      if (!step.is_question() && times[step.name] == 1) step.name.clear();
    }
    if (bound_names(plain) == bound_names(program_)) program_ = std::move(plain);
  }

  std::string_view text_;
  std::string_view source_;
  std::optional<TextLines> lines_;
  std::size_t index_ = 0;
  std::map<std::string_view, std::size_t> labels_;
  Program program_;
};

}  // namespace

std::string format_program(const Program& program) {
  const std::vector<std::string> names = bound_names(program);
  const std::vector<std::string> labels = step_labels(program);
  const auto spell = [&](const Use& use) {
    std::string word = use.is_step() ? labels[use.step()] : library_name(use.target).spelling();
    if (use.route != Route::direct) word += "::" + word_for(kRoutes, use.route);
    if (use.argument != TypeArgument::none) word += '[' + word_for(kArguments, use.argument) + ']';
    return word;
  };
  std::string text;
  for (std::size_t index = 0; index < program.steps.size(); ++index) {
    const Step& step = program.steps[index];
    Declaration line{step.is_question() ? "_" : std::string_view(labels[index]), {}, {}};
    const auto add = [&](std::string_view key, std::string value = {}) {
      line.attributes.push_back({std::string(key), std::move(value)});
    };
    if (step.verb != Verb::define)
      add(word_for(kVerbs, step.verb), takes_method(step.verb) ? step.name : "");
    if (labels[index] != names[index]) add("name", names[index]);
    if (step.module != 0)
      add("module", std::string(program.stub ? kStubModule : kModules[step.module]));
    if (step.metaclass) add("metaclass", spell(*step.metaclass));
    if (step.slots != Slots::none) add("slots", word_for(kSlots, step.slots));
    for (const auto& [key, flag] : kFlags) {
      if (step.*flag) add(key);
    }
    for (const MethodDecl& method : step.methods) add(word_for(kForms, method.form), method.name);
    std::vector<std::string> words;
    std::ranges::transform(step.uses, std::back_inserter(words), spell);
    line.words.assign(words.begin(), words.end());
    write_declaration(text, line);
  }
  return text;
}

Program parse_program(std::string_view text, std::string_view source) {
  return ProgramReader(text, source).read();
}

}  // namespace c3::check
