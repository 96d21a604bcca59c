#include "properties/generators/case_stream.hpp"

#include "properties/generators/conform.hpp"
#include "properties/generators/families.hpp"
#include "properties/generators/hierarchies.hpp"
#include "properties/generators/scenarios.hpp"
#include "properties/generators/shapes.hpp"
#include "properties/generators/twists.hpp"

namespace c3::check {
namespace {

constexpr std::size_t kOpening =
    kShapeCounts[1] + kShapeCounts[2] + kShapeCounts[3] + kShapeCounts[4];
/// Of each round of sixteen cases, the even ones are shapes (fewer once those have six classes),
/// one is from a family, one is a scenario, and the rest are random hierarchies.
constexpr std::uint64_t kRound = 16;
constexpr std::uint64_t kFamilySlot = 3;
constexpr std::uint64_t kScenarioSlot = 7;

/// Sizes at which programs break: word widths, table sizes and recursion limits.
constexpr std::array<std::size_t, 9> kThresholds{8, 16, 32, 64, 128, 256, 512, 1024, 2048};

/// The small shape at a position after the opening, if there is one.
std::optional<std::size_t> shape_at(std::uint64_t position) {
  if (position < 2 * kShapeCounts[5])
    return position % 2 == 0 ? std::optional(kOpening + (position / 2)) : std::nullopt;
  const std::uint64_t later = (position - (2 * kShapeCounts[5])) / 4;
  return position % 4 == 2 && later < kShapeCounts[6]
             ? std::optional(kOpening + kShapeCounts[5] + later)
             : std::nullopt;
}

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

bool allows(const Features& features, Twist twist) {
  switch (twist) {
    case Twist::rebase:
      return features.rebase;
    case Twist::forward:
    case Twist::cycle:
      return features.forward;
    case Twist::bad_bases:
      return features.bad_bases;
    case Twist::classic:
      return features.classic;
    default:
      return true;
  }
}

}  // namespace

CaseStream::CaseStream(Features features, std::uint64_t seed, Sources sources)
    : features_(std::move(features)), seed_(seed), sources_(sources) {
  sources_.scenarios = sources.scenarios && features_.scenarios;
  for (std::size_t i = 0; i < families().size(); ++i) {
    if (families()[i].needs == nullptr || features_.*families()[i].needs) families_.push_back(i);
  }
}

Origin CaseStream::make(std::uint64_t index, Case& out) {
  const bool shapes = sources_.shapes && sources_.hierarchies;
  if (shapes && index < kOpening) return make_shape(index, out);
  const std::uint64_t position = shapes ? index - kOpening : index;
  if (const std::optional<std::size_t> shape = shape_at(position); shapes && shape)
    return make_shape(*shape, out);

  Random random(seed_, index);
  if (sources_.scenarios && (!sources_.hierarchies || position % kRound == kScenarioSlot)) {
    out.reset(0);
    out.scenario = generate_scenario(random);
    return {Origin::Kind::scenario};
  }
  if (position % kRound == kFamilySlot) return make_family(position / kRound, random, out);
  make_random(position, random, out);
  return {};
}

Origin CaseStream::make_shape(std::size_t number, Case& out) {
  const std::size_t classes = small_shape(number, out);
  if (features_.root) {
    conform(out, features_, oracle_);
    // Half of the shapes leave the root to the subject.
    for (ClassDecl& declared : out.classes)
      declared.implied_root = number % 2 == 0 && declared.bases == ClassList{0};
  }
  return {Origin::Kind::shape, classes};
}

// Each family first crosses every threshold in turn. After that, large sizes are as rare as they
// are costly, and fall on either side of a threshold or anywhere below it.
Origin CaseStream::make_family(std::uint64_t turn, Random& random, Case& out) {
  const std::size_t family = families_[turn % families_.size()];
  std::size_t level = turn / families_.size();
  std::size_t size = 0;
  if (level < kThresholds.size()) {
    size = kThresholds[level] + 3;
  } else {
    for (level = 0; level + 1 < kThresholds.size() && random.one_in(4);) ++level;
    size = random.one_in(2) ? random.between(kThresholds[level] - 3, kThresholds[level] + 3)
                            : random.between(kThresholds[level] / 2, kThresholds[level]);
  }
  if (admit && !admit({Origin::Kind::family, size, family})) return {Origin::Kind::declined};
  build_family(families()[family], size, features_, random, out, oracle_);
  // Then its ancestors, whose stored orders the first question may have spoilt.
  if (out.size() > kSmallCase || random.one_in(2)) {
    for (std::size_t more = random.below(4); more > 0; --more)
      out.ask.push_back(random.below(out.size()));
  } else {
    out.ask_all();
  }
  if (!features_.own_engine) conform(out, features_, oracle_);
  return {Origin::Kind::family, size, family};
}

void CaseStream::make_random(std::uint64_t turn, Random& random, Case& out) {
  Twist twist = kTwists[turn % kTwists.size()];
  if (!allows(features_, twist)) twist = Twist::none;
  auto growth = static_cast<Growth>(random.below(kModernGrowths));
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
  if (twist != Twist::none && !conform(out, features_, oracle_))
    grow_hierarchy(Growth::consistent, count, features_.root.has_value(), random, out, oracle_);
}

}  // namespace c3::check
