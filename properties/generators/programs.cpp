// The class statements of random programs. Their questions come from program_questions.cpp, and
// their names and modules from program_dressing.cpp.
#include "properties/generators/programs.hpp"

#include <algorithm>
#include <numeric>

#include "properties/cases/python_names.hpp"
#include "properties/generators/program_parts.hpp"
#include "properties/generators/shapes.hpp"
#include "properties/programs/linking.hpp"

namespace c3::check {
namespace {

using enum Trait;

/// What the classes of a program can be about. One that is listed twice is twice as likely.
constexpr std::array kThemes{explicit_object, explicit_object, builtin,   builtin,     exception,
                             slots,           slots,           metaclass, metaclass,   abc,
                             collection_abc,  generic,         generic,   generic,     typing_alias,
                             type_parameter,  protocol,        protocol,  enumeration, named_tuple,
                             typed_dict};

constexpr std::size_t kTiebreakerOdds = 10;
constexpr std::size_t kDiamondOdds = 7;

constexpr std::array kSlots{Slots::empty, Slots::empty,   Slots::field, Slots::field,
                            Slots::field, Slots::weakref, Slots::dict,  Slots::field_and_weakref};

/// A library class belongs to the theme of the first of these that it has.
constexpr std::array kMostTelling{typing_alias, exception,  enumeration,    collection_abc,
                                  abc,          builtin,    generic,        protocol,
                                  named_tuple,  typed_dict, explicit_object};

bool is_of_theme(const LibraryName& entry, Trait theme) {
  const auto* const own =
      std::ranges::find_if(kMostTelling, [&](Trait trait) { return entry.traits.has(trait); });
  return !entry.is_metaclass && *own == theme;
}

bool has_trait(const Use& use, Traits traits) {
  return !use.is_step() && library_name(use.target).traits.meets(traits);
}

/// The number of shapes with up to five classes.
constexpr std::size_t kShapesOfFiveClasses =
    std::accumulate(kShapeCounts.begin(), kShapeCounts.begin() + 6, std::size_t{0});

/// A shape, and one of its classes without bases.
struct Tiebreaker {
  HierarchyCase shape;
  ClassId root;
};

/// Each five-class shape in which a class without bases decides the order of two others. With a
/// library class in its place, the order is right only for a tool that keeps that class where
/// CPython has it. Random programs are seldom like that.
const std::vector<Tiebreaker>& tiebreakers() {
  static const std::vector<Tiebreaker> all = [] {
    std::vector<Tiebreaker> found;
    HierarchyCase shape;
    Oracle with;
    Oracle without;
    for (std::size_t number = 0; number < kShapesOfFiveClasses; ++number) {
      small_shape(number, shape);
      with.judge(shape);
      const ClassId last = shape.size() - 1;
      for (ClassId root = 0; root < last && with.accepts_all(); ++root) {
        HierarchyCase rest = shape;
        for (ClassDecl& declared : rest.classes) std::erase(declared.bases, root);
        without.judge(rest);
        ClassList order(with.order(last).begin(), with.order(last).end());
        std::erase(order, root);
        if (shape.bases(root).empty() && !std::ranges::equal(order, without.order(last)))
          found.push_back({shape, root});
      }
    }
    return found;
  }();
  return all;
}

/// The valid shapes of up to five classes in which C3 is not the depth-first order. A lookup that
/// ignores the order goes wrong only in these, and random base lists seldom make one.
const std::vector<HierarchyCase>& diamonds() {
  static const std::vector<HierarchyCase> all = [] {
    std::vector<HierarchyCase> found;
    HierarchyCase shape;
    Oracle oracle;
    for (std::size_t number = 0; number < kShapesOfFiveClasses; ++number) {
      const auto last = static_cast<ClassId>(small_shape(number, shape) - 1);
      oracle.judge(shape);
      if (oracle.accepts_all() && !std::ranges::equal(oracle.order(last), oracle.keep_first(last)))
        found.push_back(shape);
    }
    return found;
  }();
  return all;
}

class ClassWriter {
 public:
  ClassWriter(Program& program, const Features& features, Random& random)
      : program_(program), left_out_(features.support.left_out), random_(random) {
    for (std::size_t count = random.one_in(10) ? 0 : random.between(1, 3); count > 0; --count) {
      const Trait theme = random.pick(kThemes);
      if (!left_out_.has(theme)) add_theme(theme);
    }
    for (std::size_t index = 0; index < program.steps.size(); ++index) {
      if (program.steps[index].verb == Verb::define) classes_.push_back(static_cast<Target>(index));
    }
  }

  void add_metaclasses() {
    if (!themes_.has(metaclass)) return;
    if (themes_.meets({abc, collection_abc, protocol}))
      metaclasses_.push_back(library("abc.ABCMeta"));
    if (themes_.has(enumeration)) metaclasses_.push_back(library("enum.EnumMeta"));
    for (std::size_t count = random_.between(1, 3); count > 0; --count) {
      // Most derive from an earlier one, or nearly every class with two would be refused.
      Step step{.uses = pick_some(metaclasses_, random_.one_in(4) ? 0 : random_.between(1, 2))};
      if (step.uses.empty()) step.uses = {{library("type")}};
      metaclasses_.push_back(append(std::move(step)));
    }
  }

  [[nodiscard]] bool has_several_metaclasses() const {
    return std::ranges::count_if(metaclasses_, [](Target target) { return target >= 0; }) > 1;
  }

  /// The last classes have several bases, since that is where rules meet.
  void add_class(bool is_last) {
    Step step;
    const std::size_t bases = is_last ? random_.between(2, 3) : random_.below(3);
    step.uses = pick_some(classes_, random_.one_in(3) && !is_last ? 0 : bases);
    if (!library_bases_.empty() && random_.below(6) < (step.uses.empty() ? 4U : 2U)) {
      add_library_base(step);
      if (random_.one_in(5)) add_library_base(step);
    }
    if (!step.uses.empty() && random_.one_in(40)) step.uses.push_back(random_.pick(step.uses));
    complete_class(std::move(step));
  }

  /// Only its classes without bases get library bases, so that most such programs are valid.
  void add_diamond() {
    const std::size_t first = classes_.size();
    for (const ClassDecl& declared : random_.pick(diamonds()).classes) {
      Step step;
      for (const ClassId base : declared.bases) step.uses.push_back({classes_[first + base]});
      if (step.uses.empty() && !library_bases_.empty() && random_.one_in(2)) add_library_base(step);
      complete_class(std::move(step));
    }
  }

  /// Adds nothing if the themes have no library class.
  void add_tiebreaker() {
    if (library_bases_.empty()) return;
    const auto& [shape, root] = random_.pick(tiebreakers());
    std::vector<Target> targets(shape.size(), random_.pick(library_bases_));
    for (ClassId id = 0; id < shape.size(); ++id) {
      if (id == root) continue;
      Step step;
      for (const ClassId base : shape.bases(id))
        step.uses.push_back({targets[base], argument_for({targets[base]})});
      targets[id] = append(std::move(step));
    }
  }

 private:
  /// Gives a class that has its bases whatever else the themes call for.
  void complete_class(Step step) {
    step.type_parameter = themes_.has(type_parameter) && random_.one_in(2);
    for (Use& use : step.uses) use.argument = argument_for(use);
    if (!metaclasses_.empty() && random_.one_in(2)) step.metaclass = {random_.pick(metaclasses_)};
    if (themes_.has(slots) && !random_.one_in(3)) step.slots = random_.pick(kSlots);
    step.constant = std::ranges::any_of(
                        step.uses, [](const Use& use) { return has_trait(use, {enumeration}); }) &&
                    random_.one_in(3);
    classes_.push_back(append(std::move(step)));
  }

  void add_theme(Trait theme) {
    themes_.add(theme);
    std::vector<Target> entries;
    for (std::size_t at = 0; at < library_names().size(); ++at) {
      const LibraryName& entry = library_names()[at];
      if (is_of_theme(entry, theme) && !entry.traits.meets(left_out_))
        entries.push_back(~static_cast<Target>(at));
    }
    for (int times = 0; times < 2 && !entries.empty(); ++times)
      library_bases_.push_back(random_.pick(entries));
  }

  Target append(Step step) {
    program_.steps.push_back(std::move(step));
    return static_cast<Target>(program_.steps.size() - 1);
  }

  /// Newer classes mostly come first, as they must if one derives from another.
  std::vector<Use> pick_some(std::vector<Target> targets, std::size_t count) {
    random_.shuffle(targets);
    targets.resize(std::min(count, targets.size()));
    if (random_.one_in(2)) std::ranges::sort(targets, std::greater{});
    std::vector<Use> uses;
    uses.reserve(targets.size());
    for (const Target target : targets) uses.push_back({target});
    return uses;
  }

  void add_library_base(Step& step) {
    const Use added{random_.pick(library_bases_)};
    if (std::ranges::count(step.uses, added) != 0) return;
    // These are refused beside most other bases, and a refused class has no subclasses to try.
    if (has_trait(added, {protocol, named_tuple, typed_dict}) && !random_.one_in(4))
      std::erase_if(step.uses, [&](const Use& use) {
        return !use.is_step() || !is_protocol(program_.steps[use.step()]);
      });
    const bool is_last =
        random_.one_in(2) || (has_trait(added, {explicit_object}) && !random_.one_in(4));
    step.uses.insert(
        is_last ? step.uses.end() : step.uses.begin() + random_.below(step.uses.size() + 1), added);
  }

  TypeArgument argument_for(const Use& use) {
    using enum TypeArgument;
    if (has_trait(use, {generic})) return random_.one_in(30) ? none : variable;
    if (has_trait(use, {protocol})) return random_.one_in(3) ? variable : none;
    if (!use.is_step()) {
      const bool is_wanted =
          themes_.meets({generic, typing_alias, type_parameter}) || random_.one_in(4);
      constexpr std::array kForLibrary{none, variable, integer, integer};
      return library_name(use.target).parameters > 0 && is_wanted ? random_.pick(kForLibrary)
                                                                  : none;
    }
    const Step& base = program_.steps[use.step()];
    constexpr std::array kForOwn{none, variable, variable, integer, integer, integer, any};
    return base.type_parameter || std::ranges::count(base.uses, variable, &Use::argument) != 0
               ? random_.pick(kForOwn)
               : none;
  }

  Program& program_;
  Traits left_out_;
  Random& random_;
  Traits themes_;
  std::vector<Target> library_bases_;
  std::vector<Target> metaclasses_;
  std::vector<Target> classes_;
};

/// Puts a library class in the place of another that has the same traits.
void swap_library_class(Step& step, Random& random) {
  for_each_use(step, [&](Use& use) {
    const auto other = ~static_cast<Target>(random.below(library_names().size()));
    if (!use.is_step() && library_name(other).traits.meets(library_name(use.target).traits))
      use.target = other;
  });
}

}  // namespace

Program generate_program(const Features& features, Random& random) {
  Program program;
  ClassWriter writer(program, features, random);
  if (random.one_in(kTiebreakerOdds)) writer.add_tiebreaker();
  const bool breaks_tie = !program.steps.empty();
  const bool is_diamond = !breaks_tie && random.one_in(kDiamondOdds);
  if (!breaks_tie) writer.add_metaclasses();
  if (is_diamond) {
    writer.add_diamond();
  } else if (!breaks_tie) {
    const std::size_t count = random.between(2, random.one_in(8) ? 8 : 5);
    for (std::size_t made = 0; made < count; ++made) writer.add_class(made + 1 == count);
  }
  // A checker gets a program with questions twice, so they cost it much more than a runtime.
  // Nothing else shows which of several metaclasses it has chosen.
  if (features.support.runs_code || breaks_tie || is_diamond || writer.has_several_metaclasses() ||
      random.one_in(3))
    add_questions(program, features, random);
  if (!random.one_in(3)) dress(program, features, random);
  return program;
}

void mutate_program(Program& edited, const Features& features, Random& random) {
  constexpr std::size_t kMostSteps = 24;
  const std::size_t change = random.below(edited.steps.size() < kMostSteps ? 9 : 6);
  Step& step = random.pick(edited.steps);
  const bool is_class = step.verb == Verb::define;
  if (change == 0 && is_class) {
    random.shuffle(step.uses);
  } else if (change == 1 && is_class) {
    step.slots = random.one_in(3) ? Slots::none : random.pick(kSlots);
  } else if (change == 2 && is_class && !step.uses.empty()) {
    step.uses.erase(step.uses.begin() + random.below(step.uses.size()));
  } else if (change == 3 && is_class) {
    const Use added{~static_cast<Target>(random.below(library_names().size()))};
    step.uses.insert(step.uses.begin() + random.below(step.uses.size() + 1), added);
  } else if (change < 6 || edited.stub) {
    if (!step.is_question()) swap_library_class(step, random);
  } else if (change == 6) {
    ClassWriter writer(edited, features, random);
    writer.add_metaclasses();
    writer.add_class(random.one_in(2));
  } else if (change == 7) {
    add_questions(edited, features, random);
  } else {
    dress(edited, features, random);
  }
}

}  // namespace c3::check
