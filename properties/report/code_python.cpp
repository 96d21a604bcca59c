#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "properties/cases/labels.hpp"
#include "properties/oracle/oracle.hpp"
#include "properties/report/code_writing.hpp"

namespace c3::check::code {
namespace {

/// The oracle's time is quadratic, so it is consulted only up to this many classes.
constexpr ClassId kMostClassesToJudge = 500;

/// Whether a class statement can have that name. A name that is not ASCII is left out because
/// Python would normalize it, and three special names because binding them changes later
/// statements.
bool fits_class_statement(const std::string& name, bool python2) {
  if (name == "print" || name == "exec") return !python2;
  if (name == "__debug__" || name == "__builtins__" || name == "__metaclass__") return false;
  return is_identifier(name) || (name.starts_with('_') && is_word(name));
}

/// The classes whose creation may raise. In a case too large to judge, those are all that have
/// several bases, and their descendants. Bases must come first.
std::vector<bool> find_doubtful_classes(const HierarchyCase& shown) {
  std::vector<bool> doubtful(shown.size());
  const bool judged = shown.size() <= kMostClassesToJudge;
  Oracle oracle;
  if (judged) oracle.judge(shown);
  for (ClassId id = 0; id < shown.size(); ++id) {
    const ClassList& bases = shown.bases(id);
    doubtful[id] = judged ? !oracle.accepts(id)
                          : bases.size() > 1 || (bases.size() == 1 && doubtful[bases[0]]);
  }
  return doubtful;
}

class PythonWriter {
 public:
  explicit PythonWriter(const Question& question)
      : question_(question),
        shown_(question.shown),
        has_classic_(shown_.has_classic()),
        python2_(has_classic_ || question.features.python.major == 2),
        runs_(shown_.bases_come_first()),
        doubtful_(runs_ ? find_doubtful_classes(shown_) : std::vector<bool>(shown_.size())),
        attributes_(shown_.size()) {
    for (ClassId id = 0; id < shown_.size(); ++id) variables_.push_back(variable_for(id));
    for (std::size_t index = 0; index < question.lookups.size(); ++index) {
      for (const ClassId id : question.lookups[index].defined_in)
        attributes_[id].push_back(question.attribute(index));
    }
  }

  std::string write() && {
    for (ClassId id = shown_.rooted ? 1 : 0; id < shown_.size(); ++id) declare(id);
    for (const BasesChange& change : shown_.rebases) {
      body_ += fmt::format("try: {}.__bases__ = {}\n", variables_[change.id], tuple(change.bases));
      catch_refusal();
    }
    if (!question_.prints_only_the_lookup()) {
      for (const ClassId id : shown_.ask) print_order(id);
    }
    for (std::size_t index = 0; index < question_.lookups.size(); ++index) print_lookup(index);

    std::string out;
    if (python2_) out += is_ascii(body_) ? "# Python 2\n" : "# Python 2, coding: utf-8\n";
    if (!runs_)
      out +=
          "# A base is named before it is declared, so this is for a checker and does not run.\n";
    for (const std::string& line : preamble_) out += line;
    return out + body_;
  }

 private:
  /// How the program refers to a built-in. If a class takes its name, it is first saved under
  /// another.
  std::string builtin(const std::string& name) {
    const std::size_t by_root = shown_.rooted && question_.names[0] == name ? 1 : 0;
    if (question_.uses_of(name) == by_root || !fits_class_statement(name, python2_)) return name;
    std::string saved = question_.unused_name("builtin_" + name);
    preamble_.insert(fmt::format("{} = {}\n", saved, name));
    return saved;
  }

  std::string imported(std::string_view module, const std::string& name) {
    std::string local = question_.unused_name(name);
    preamble_.insert(
        fmt::format("from {} import {}{}\n", module, name, local == name ? "" : " as " + local));
    return local;
  }

  /// How the program refers to a class: by its name, unless that is repeated or no identifier.
  std::string variable_for(ClassId id) {
    if (shown_.rooted && id == 0) return builtin("object");
    const std::string& name = question_.names[id];
    if (!fits_class_statement(name, python2_))
      return question_.unused_name(fmt::format("class_{}", id));
    return question_.uses_of(name) == 1 ? name
                                        : question_.unused_name(fmt::format("{}_{}", name, id));
  }

  [[nodiscard]] std::string name_literal(ClassId id) const {
    return literal(question_.names[id], python2_ ? Escapes::bytes : Escapes::unicode);
  }

  [[nodiscard]] std::string tuple(ClassSpan ids) const {
    return fmt::format("({}{})", join(ids, variables_), ids.size() == 1 ? "," : "");
  }

  /// A class that is refused is bound to None, so that the rest of the program still runs.
  void declare(ClassId id) {
    const std::string indent = doubtful_[id] ? "    " : "";
    const std::string& name = question_.names[id];
    if (doubtful_[id]) body_ += "try:\n";
    if (fits_class_statement(name, python2_)) {
      body_ += indent + class_statement(id);
      if (variables_[id] != name) body_ += fmt::format("{}{} = {}\n", indent, variables_[id], name);
    } else {
      body_ += indent + metaclass_call(id);
    }
    if (doubtful_[id]) catch_refusal(variables_[id] + " = None");
  }

  std::string class_statement(ClassId id) {
    const std::string bases = join(question_.listed_bases(id), variables_);
    std::string members;
    const auto add = [&](const std::string& key, const std::string& value) {
      members += fmt::format("{}{} = {}", members.empty() ? "" : "; ", key, value);
    };
    // This is how Python 2 declares a new-style class without naming `object`.
    if (python2_ && bases.empty() && !shown_.classes[id].classic)
      add("__metaclass__", builtin("type"));
    for (const std::string& attribute : attributes_[id]) add(attribute, name_literal(id));
    return fmt::format("class {}{}: {}\n", question_.names[id],
                       bases.empty() ? "" : "(" + bases + ")", members.empty() ? "pass" : members);
  }

  std::string metaclass_call(ClassId id) {
    std::string members;
    for (const std::string& attribute : attributes_[id])
      members +=
          fmt::format("{}\"{}\": {}", members.empty() ? "" : ", ", attribute, name_literal(id));
    return fmt::format(
        "{} = {}({}, {}, {{{}}})\n", variables_[id],
        shown_.classes[id].classic ? imported("types", "ClassType") : builtin("type"),
        name_literal(id), tuple(question_.listed_bases(id)), members);
  }

  /// Ends a `try` block. The handler prints the error, and then runs `recovery` if there is one.
  void catch_refusal(const std::string& recovery = "") {
    body_ += "except " + builtin("TypeError");
    if (question_.prints_only_the_lookup()) {
      body_ += fmt::format(": {}\n", recovery.empty() ? "pass" : recovery);
      return;
    }
    body_ += fmt::format(" as {0}: {1}({0}){2}\n", question_.unused_name("error"), builtin("print"),
                         recovery.empty() ? "" : "; " + recovery);
  }

  void print_order(ClassId id) {
    const std::string& variable = variables_[id];
    if (question_.features.no_orders) return print(variable);
    const std::string order = has_classic_
                                  ? fmt::format("{}({})", imported("inspect", "getmro"), variable)
                                  : variable + ".__mro__";
    print(doubtful_[id] ? fmt::format("{} and {}", variable, order) : order);
  }

  void print_lookup(std::size_t index) {
    const Lookup& lookup = question_.lookups[index];
    const std::string& variable = variables_[lookup.on];
    std::string target = variable + "()";
    std::string condition = doubtful_[lookup.on] ? variable : "";
    if (lookup.after != kNoClass) {
      const std::string& after = variables_[lookup.after];
      target = fmt::format("{}({}, {})", builtin("super"), after, target);
      // If a change of bases is refused, `after` may be no ancestor, and super() would raise.
      if (!shown_.rebases.empty())
        condition += fmt::format("{}{}({}, {})", condition.empty() ? "" : " and ",
                                 builtin("issubclass"), variable, after);
    }
    const std::string found =
        fmt::format("{}({}, \"{}\", None)", builtin("getattr"), target, question_.attribute(index));
    print(condition.empty() ? found : fmt::format("{} if {} else None", found, condition));
  }

  void print(const std::string& value) {
    body_ += fmt::format("{}({})\n", builtin("print"), value);
  }

  const Question& question_;
  const HierarchyCase& shown_;
  bool has_classic_;
  bool python2_;
  /// False if a base is named before it is declared. Such a program catches no errors.
  bool runs_;
  std::vector<bool> doubtful_;
  /// For each class, the attributes that it defines.
  std::vector<Names> attributes_;
  Names variables_;
  /// The imports and saved built-ins that `body_` needs.
  std::set<std::string> preamble_;
  std::string body_;
};

}  // namespace

std::string in_python(const Question& question) { return PythonWriter(question).write(); }

}  // namespace c3::check::code
