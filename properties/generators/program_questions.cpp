#include <algorithm>

#include "properties/cases/python_names.hpp"
#include "properties/generators/program_parts.hpp"
#include "properties/programs/prediction.hpp"

namespace c3::check {
namespace {

class QuestionWriter {
 public:
  QuestionWriter(Program& program, const Features& features, Random& random)
      : program_(program), features_(features), random_(random) {}

  void write() {
    if (!choose_class()) return;
    // Many programs ask about ordinary methods, and the rest about one other thing. A class
    // that has a choice of metaclasses is mostly asked about that.
    const std::size_t topic = random_.below(10);
    const bool is_about_metaclass =
        metaclasses_.size() > 1 ? !random_.one_in(4) : !metaclasses_.empty() && topic == 4;
    if (is_about_metaclass && allows(Trait::class_call)) {
      ask_class();
    } else if (topic < 2 && allows(Trait::init)) {
      // `object` has one too, so a single definition is already a choice between two.
      define("__init__", random_.one_in(2) ? ancestors_ : std::vector{random_.pick(ancestors_)});
      ask(Verb::create);
    } else if ((topic == 2 || topic == 5) && allows(Trait::special_method)) {
      ask_special();
    } else if (topic == 3 && allows(Trait::abstract_method)) {
      ask_abstract();
    } else if (allows(Trait::call)) {
      ask_methods();
    }
    if (allows(Trait::order) && !random_.one_in(4)) ask(Verb::order);
    if (allows(Trait::type_of) && random_.one_in(2)) ask(Verb::metaclass);
  }

 private:
  [[nodiscard]] bool allows(Trait trait) const { return !features_.support.left_out.has(trait); }

  [[nodiscard]] std::vector<Target> classes_in(const std::vector<bool>& flags) const {
    std::vector<Target> classes;
    for (std::size_t index = 0; index < flags.size(); ++index) {
      if (flags[index] && program_.steps[index].verb == Verb::define)
        classes.push_back(static_cast<Target>(index));
    }
    return classes;
  }

  /// Takes the valid class that needs the most others.
  bool choose_class() {
    const Prediction prediction = predict(program_, features_.python);
    std::vector<Target> needed;
    for (std::size_t index = 0; index < program_.steps.size(); ++index) {
      if (program_.steps[index].verb != Verb::define ||
          prediction[index].result.kind != StepResult::Kind::ran)
        continue;
      std::vector<Target> classes = classes_in(needed_by(program_, index));
      if (classes.size() < needed.size()) continue;
      asked_ = static_cast<Target>(index);
      needed = std::move(classes);
    }
    if (needed.empty()) return false;
    ancestors_ = classes_in(ancestry_of(program_, static_cast<std::size_t>(asked_)));
    std::ranges::set_difference(needed, ancestors_, std::back_inserter(metaclasses_));
    // The class's own definition would win whatever its order is.
    if (ancestors_.size() > 1 && !random_.one_in(6)) ancestors_.pop_back();
    return true;
  }

  void add_method(Target owner, const std::string& name, Form form) {
    Step& step = program_.steps[static_cast<std::size_t>(owner)];
    if (step.method(name) == nullptr) step.methods.push_back({name, form});
  }

  /// Two definitions show which of two classes comes first. A chain of `super()` calls shows more.
  void define(const std::string& name, std::vector<Target> owners) {
    random_.shuffle(owners);
    const bool chains = allows(Trait::chain) && random_.one_in(2);
    if (!chains || random_.one_in(3))
      owners.resize(std::min<std::size_t>(owners.size(), random_.one_in(8) ? 1 : 2));
    Form form = chains ? Form::chain : Form::plain;
    if (chains && random_.one_in(5)) form = Form::odd_chain;
    if (chains && !name.starts_with("__") && random_.one_in(6)) form = Form::class_chain;
    for (const Target owner : owners)
      add_method(owner, name, form != Form::class_chain && random_.one_in(5) ? Form::plain : form);
  }

  void ask(Verb verb, const std::string& method = {}) {
    program_.steps.push_back({verb, method, {{asked_}}});
  }

  /// Each method is defined in all ancestors but one, or in two, so that three methods compare
  /// three ancestors in every way.
  void ask_methods() {
    random_.shuffle(ancestors_);
    const std::size_t count = ancestors_.size() > 2 ? 3 : 1;
    for (std::size_t at = 0; at < count; ++at) {
      const std::string name(1, "mnp"[at]);
      std::vector<Target> owners = ancestors_;
      if (count > 1) owners.erase(owners.begin() + static_cast<std::ptrdiff_t>(at));
      define(name, std::move(owners));
      const bool is_super = allows(Trait::super_call) && random_.one_in(4);
      ask(is_super ? Verb::super_call : Verb::call, name);
      if (is_super) program_.steps.back().uses.push_back({random_.pick(ancestors_)});
    }
  }

  /// A runtime may find each of these in a way of its own, so it is asked about most at once.
  void ask_special() {
    for (const SpecialMethod& special : special_methods()) {
      if (features_.support.runs_code ? random_.one_in(4) || !allows(special.trait)
                                      : !special.is_for_checkers)
        continue;
      define(std::string(special.name), ancestors_);
      ask(Verb::call, std::string(special.name));
    }
  }

  /// Whether the class is abstract then depends on which of the two definitions comes first.
  void ask_abstract() {
    const Target owner = random_.pick(ancestors_);
    Step& step = program_.steps[static_cast<std::size_t>(owner)];
    if (step.uses.empty() && allows(Trait::abc)) step.uses.push_back({library("abc.ABC")});
    add_method(owner, "m", Form::abstract);
    add_method(random_.pick(ancestors_), "m", Form::plain);
    ask(Verb::create);
  }

  /// A method of the metaclass shows which metaclass the class has.
  void ask_class() {
    for (const Target owner : metaclasses_) add_method(owner, "k", Form::plain);
    ask(Verb::class_call, "k");
  }

  Program& program_;
  const Features& features_;
  Random& random_;
  Target asked_ = 0;
  /// The classes that may be given methods.
  std::vector<Target> ancestors_;
  /// The metaclasses of the class and of its ancestors, with their own ancestors.
  std::vector<Target> metaclasses_;
};

}  // namespace

void add_questions(Program& edited, const Features& features, Random& random) {
  QuestionWriter(edited, features, random).write();
}

}  // namespace c3::check
