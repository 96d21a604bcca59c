#include "properties/generators/case_stream.hpp"

#include <algorithm>

#include "properties/generators/conform.hpp"
#include "properties/generators/families.hpp"
#include "properties/generators/hierarchies.hpp"
#include "properties/generators/programs.hpp"
#include "properties/generators/scenarios.hpp"
#include "properties/generators/small_programs.hpp"
#include "properties/generators/twists.hpp"

namespace c3::check {
namespace {

/// Of each round of sixteen cases, the even ones are shapes (fewer once those have six classes),
/// one is from a family, one is a scenario, and the rest are random hierarchies.
constexpr std::uint64_t kRound = 16;
constexpr std::uint64_t kFamilySlot = 3;
constexpr std::uint64_t kScenarioSlot = 7;

/// Our own engines are the judge of programs, so they get one only in every so many scenario slots.
constexpr std::uint64_t kScenariosForEachProgram = 8;

/// The rounds of an outside subject that takes programs. Its cases are a program (p), a scenario
/// (c), a shape (s), a random hierarchy (h) or from a family (f).
constexpr std::string_view kRoundOfChecker = "pspphpppfppppppppspphppppppppppp";
constexpr std::string_view kRoundOfOthers = "pcsphcpfpchpscphpcsphcpppchpscpp";
/// One program in this many is from the list of small ones, while that lasts.
constexpr std::uint64_t kSmallProgramOdds = 3;

/// Sizes at which programs break: word widths, table sizes and recursion limits.
constexpr std::array<std::size_t, 9> kThresholds{8, 16, 32, 64, 128, 256, 512, 1024, 2048};

enum class Twist : std::uint8_t {
  none,
  names,
  repeat,
  root,
  rebase,
  forward,
  cycle,
  bad_bases,
  classic
};
/// The order in which random hierarchies take their twists. Its length is prime, so that every
/// twist meets every slot of the round.
constexpr std::array kTwists{
    Twist::none,  Twist::names,     Twist::repeat,  Twist::rebase, Twist::forward, Twist::root,
    Twist::cycle, Twist::bad_bases, Twist::classic, Twist::none,   Twist::names,   Twist::rebase,
    Twist::none,  Twist::none,      Twist::names,   Twist::none,   Twist::none};

const Generator& generator_of(Twist twist) {
  switch (twist) {
    case Twist::none:
      return kRandom;
    case Twist::rebase:
      return kRebased;
    case Twist::forward:
    case Twist::cycle:
      return kForward;
    case Twist::bad_bases:
      return kBadBases;
    case Twist::classic:
      return kClassic;
    default:
      return kTwisted;
  }
}

bool suits(const Generator& generator, const Features& features) {
  return generator.needs == nullptr || features.*generator.needs;
}

}  // namespace

CaseStream::CaseStream(Features features, std::uint64_t seed, Sources sources)
    : features_(std::move(features)), seed_(seed), sources_(sources) {
  sources_.scenarios = sources.scenarios && suits(kScenarios, features_);
  sources_.programs = sources.programs && suits(kPrograms, features_);
  sources_.shapes = sources.shapes && sources.hierarchies;
  if (sources_.programs && (!features_.self_checks || !sources_.scenarios)) {
    const ProgramSupport& support = features_.support;
    round_ = support.has_hierarchies_as_programs && !support.runs_code ? kRoundOfChecker
                                                                       : kRoundOfOthers;
    if (!sources_.scenarios) std::erase(round_, 'c');
    if (!sources_.hierarchies)
      std::erase_if(round_, [](char kind) { return kind != 'p' && kind != 'c'; });
    if (!sources_.shapes) std::erase(round_, 's');
  }
  for (std::size_t classes = 1; classes <= kOpeningClasses && sources_.shapes; ++classes)
    opening_ += shapes_of(classes).size();
  for (std::size_t i = 0; i < families().size(); ++i) {
    if (families()[i].needs == nullptr || features_.*families()[i].needs) families_.push_back(i);
  }
}

std::vector<const Generator*> CaseStream::generators() const {
  std::vector<const Generator*> used;
  if (sources_.shapes) used.push_back(&kShapes);
  if (sources_.scenarios) used.push_back(&kScenarios);
  if (sources_.programs) used.push_back(&kPrograms);
  if (!sources_.hierarchies) return used;
  used.push_back(&kFamilyMembers);
  for (const Twist twist : kTwists) {
    const Generator& generator = generator_of(twist);
    if (suits(generator, features_) && std::ranges::count(used, &generator) == 0)
      used.push_back(&generator);
  }
  return used;
}

Origin CaseStream::make(std::uint64_t index, Case& out, std::size_t most_size) {
  Random random(seed_, index);
  if (!round_.empty()) {
    if (index >= 2 * opening_) return make_in_turn(index, random, most_size, out);
    // A very slow tool may never get past the opening, so programs take turns with it.
    return index % 2 == 0 ? make_shape(index / 2, out).value()
                          : make_program(index / 2, random, out);
  }
  if (const std::optional<Origin> shape = sources_.shapes ? make_shape(index, out) : std::nullopt)
    return *shape;
  const std::uint64_t position = index - opening_;
  if (sources_.scenarios && (!sources_.hierarchies || position % kRound == kScenarioSlot)) {
    const std::uint64_t turn = sources_.hierarchies ? position / kRound : position;
    if (sources_.programs && turn % kScenariosForEachProgram == 1)
      return make_program(turn / kScenariosForEachProgram, random, out);
    out = generate_scenario(random);
    return {&kScenarios};
  }
  if (position % kRound == kFamilySlot)
    return make_family(position / kRound, most_size, random, out);
  return make_random(position, random, make_hierarchy(out));
}

Origin CaseStream::make_in_turn(std::uint64_t index, Random& random, std::size_t most_size,
                                Case& out) {
  const std::uint64_t position = index - (2 * opening_);
  const auto slot = round_.begin() + static_cast<std::ptrdiff_t>(position % round_.size());
  // How many cases of this kind have come before.
  const std::uint64_t turn =
      (position / round_.size() * static_cast<std::uint64_t>(std::ranges::count(round_, *slot))) +
      static_cast<std::uint64_t>(std::count(round_.begin(), slot, *slot));
  switch (*slot) {
    case 'p':
      return make_program(opening_ + turn, random, out);
    case 'c':
      out = generate_scenario(random);
      return {&kScenarios};
    case 's':
      return make_later_shape(turn, random, out);
    case 'f':
      return make_family(turn, most_size, random, out);
    default:
      return make_random(turn, random, make_hierarchy(out));
  }
}

/// The shapes after the opening, and random hierarchies once they have run out.
Origin CaseStream::make_later_shape(std::uint64_t turn, Random& random, Case& out) {
  for (std::size_t classes = kOpeningClasses + 1; classes < kShapeCounts.size(); ++classes) {
    if (turn < shapes_of(classes).size()) return make_numbered_shape(classes, turn, out);
    turn -= shapes_of(classes).size();
  }
  return make_random(turn, random, make_hierarchy(out));
}

Origin CaseStream::make_program(std::uint64_t turn, Random& random, Case& out) {
  const bool is_small =
      turn % kSmallProgramOdds == 0 && turn / kSmallProgramOdds < small_program_count();
  if (is_small) {
    out = small_program(turn / kSmallProgramOdds);
    // It is of no use without its last step.
    const auto steps = [&] { return std::get<Program>(out).steps.size(); };
    const std::size_t before = steps();
    if (conform(out, features_, oracle_) && steps() == before) return {&kPrograms};
  }
  do {
    out = generate_program(features_, random);
  } while (!conform(out, features_, oracle_));
  return {&kPrograms};
}

Origin CaseStream::make_numbered_shape(std::size_t classes, std::uint64_t number, Case& out) {
  const bool completes_shape = shapes_of(classes).make(number, make_hierarchy(out));
  if (features_.never_rejects) conform(out, features_, oracle_);
  return {.generator = &kShapes, .size = classes, .completes_shape = completes_shape};
}

/// Does nothing unless case `index` is a shape.
std::optional<Origin> CaseStream::make_shape(std::uint64_t index, Case& out) {
  for (std::size_t classes = 1; classes < kShapeCounts.size(); ++classes) {
    // Every case is a shape in the opening. Then come every second case and every fourth.
    const std::size_t spacing = std::size_t{1} << (classes - std::min(classes, kOpeningClasses));
    const ShapeList shapes = shapes_of(classes);
    if (index >= spacing * shapes.size()) {
      index -= spacing * shapes.size();
      continue;
    }
    if (index % spacing != 0) break;
    return make_numbered_shape(classes, index / spacing, out);
  }
  return std::nullopt;
}

// Each family first crosses every threshold in turn. After that, large sizes are as rare as they
// are costly, and fall on either side of a threshold or anywhere below it.
Origin CaseStream::make_family(std::uint64_t turn, std::size_t most_size, Random& random,
                               Case& made) {
  const std::size_t family = families_[turn % families_.size()];
  std::size_t level = turn / families_.size();
  std::size_t size = 0;
  // As a program, a member of the last size can take a tool many seconds, so that is left to
  // chance.
  if (level < kThresholds.size() - (features_.support.has_hierarchies_as_programs ? 1 : 0)) {
    size = kThresholds[level] + 3;
  } else {
    for (level = 0; level + 1 < kThresholds.size() && random.one_in(4);) ++level;
    size = random.one_in(2) ? random.between(kThresholds[level] - 3, kThresholds[level] + 3)
                            : random.between(kThresholds[level] / 2, kThresholds[level]);
  }
  const Origin origin{
      .generator = &kFamilyMembers, .size = size, .family = family, .postponed = size > most_size};
  if (origin.postponed) return origin;
  HierarchyCase& out = make_hierarchy(made);
  build_family(families()[family], size, features_, random, out, oracle_);
  // Then its ancestors, whose stored orders the first question may have spoilt.
  if (out.size() > kSmallCase || random.one_in(2)) {
    for (std::size_t more = random.below(4); more > 0; --more)
      out.ask.push_back(random.below(out.size()));
  } else {
    out.ask_all();
  }
  if (!features_.any_hierarchy) conform(out, features_, oracle_);
  return origin;
}

Origin CaseStream::make_random(std::uint64_t turn, Random& random, HierarchyCase& out) {
  Twist twist = kTwists[turn % kTwists.size()];
  if (!suits(generator_of(twist), features_)) twist = Twist::none;
  Growth growth = random.pick(kModernGrowths);
  if (twist == Twist::classic) growth = Growth::classic;
  if (twist == Twist::rebase) growth = random.one_in(2) ? Growth::consistent : Growth::diamonds;
  const std::size_t count =
      random.between(4, random.one_in(8) ? 20 : 11) + (features_.root ? 1 : 0);
  grow_hierarchy(growth, count, features_.root.has_value(), random, out, oracle_);

  switch (twist) {
    case Twist::names:
      twist_names(out, features_, random);
      break;
    case Twist::repeat:
      repeat_a_base(out, random);
      break;
    case Twist::root:
      list_the_root(out, random);
      break;
    case Twist::rebase:
      add_rebases(out, random);
      break;
    case Twist::forward:
      shuffle_declarations(out, random);
      break;
    case Twist::cycle:
      close_a_cycle(out, oracle_, random);
      break;
    case Twist::bad_bases:
      add_bad_bases(out, random);
      break;
    case Twist::classic:
    case Twist::none:
      break;
  }
  // Faults also hide where two dimensions meet.
  if (twist != Twist::none && random.one_in(8)) twist_names(out, features_, random);
  if (twist != Twist::none && twist != Twist::rebase && features_.forward && random.one_in(8))
    shuffle_declarations(out, random);
  if (random.one_in(3)) twist_questions(out, random);
  if ((twist != Twist::none || features_.never_rejects || !features_.takes_repeated_bases) &&
      !conform(out, features_, oracle_))
    grow_hierarchy(Growth::consistent, count, features_.root.has_value(), random, out, oracle_);
  return {&generator_of(twist)};
}

}  // namespace c3::check
