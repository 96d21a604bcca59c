// The generators give the mix that the laws need, and cases survive every form that they take.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <map>
#include <set>

#include "properties/cases/case_file.hpp"
#include "properties/cases/history_file.hpp"
#include "properties/cases/labels.hpp"
#include "properties/cases/packing.hpp"
#include "properties/findings/describer.hpp"
#include "properties/generators/codec.hpp"
#include "properties/generators/conform.hpp"
#include "properties/generators/families.hpp"
#include "properties/generators/scenarios.hpp"
#include "properties/oracle/execution.hpp"
#include "properties/shrink/shrinker.hpp"
#include "properties/subjects/protocol.hpp"
#include "properties/suites/arbitrary.hpp"

namespace c3::check {
namespace {

Oracle judged(const HierarchyCase& asked) {
  Oracle oracle;
  oracle.judge(asked);
  return oracle;
}

RC_GTEST_PROP(Growth, ConsistentKindsHaveAnOrderForEveryClass, ()) {
  RC_ASSERT(judged(*hierarchy_of(*rc::gen::element(Growth::consistent, Growth::tree,
                                                   Growth::diamonds, Growth::redundant)))
                .accepts_all());
}

/// The kinds of case that `asked` is.
std::set<std::string> kinds_of(const HierarchyCase& asked) {
  const Oracle oracle = judged(asked);
  std::set<std::string> kinds;
  const auto note = [&](bool holds, const char* kind) {
    if (holds) kinds.insert(kind);
  };
  std::set<ClassId> used;
  for (ClassId id = 0; id < asked.size(); ++id) {
    const ClassList& bases = asked.bases(id);
    used.insert(bases.begin(), bases.end());
    kinds.emplace(to_string(oracle.status(id)));
    if (!oracle.accepts(id)) continue;
    std::size_t separate = 1;
    for (const ClassId base : bases) separate += oracle.order(base).size();
    note(separate > oracle.order(id).size() && has_no_redundant_base(bases, oracle), "diamond");
    note(separate == oracle.order(id).size() && bases.size() > 1, "tree");
    note(!has_no_redundant_base(bases, oracle), "redundant");
    note(!std::ranges::equal(oracle.order(id), oracle.keep_first(id)), "not depth-first");
    note(id > 0 && !oracle.accepts(id - 1), "valid after rejected");
    note(asked.classes[id].classic, "classic");
    note(!asked.classes[id].name.empty(), "names");
  }
  note(oracle.accepts_all(), "consistent");
  note(std::ranges::count(asked.classes, ClassList(), &ClassDecl::bases) > 1, "several roots");
  note(asked.size() - used.size() > 1, "several leaves");
  note(!asked.bases_come_first(), "forward");
  note(!asked.rebases.empty(), "rebase");
  note(!std::ranges::is_sorted(asked.ask), "subclass asked first");
  return kinds;
}

TEST(CaseStream, MeetsEveryDimensionEarlyAndOften) {
  const std::map<std::string, double> least_share{{"consistent", 0.5},
                                                  {"inconsistent", 0.1},
                                                  {"duplicate-base", 0.03},
                                                  {"cycle", 0.03},
                                                  {"bad-base", 0.04},
                                                  {"diamond", 0.3},
                                                  {"tree", 0.3},
                                                  {"redundant", 0.3},
                                                  {"not depth-first", 0.3},
                                                  {"valid after rejected", 0.05},
                                                  {"several roots", 0.3},
                                                  {"several leaves", 0.3},
                                                  {"classic", 0.03},
                                                  {"names", 0.1},
                                                  {"forward", 0.08},
                                                  {"rebase", 0.08},
                                                  {"subclass asked first", 0.1}};
  constexpr std::uint64_t kCases = 1800;
  CaseStream stream(Features::of_engine(""), 1,
                    {.shapes = false, .scenarios = false, .programs = false});
  std::map<std::string, double> share;
  Case made;
  for (std::uint64_t index = 0; index < kCases; ++index) {
    stream.make(index, made);
    for (const std::string& kind : kinds_of(make_hierarchy(made))) share[kind] += 1.0 / kCases;
    if (index != 100) continue;
    for (const auto& [kind, least] : least_share) EXPECT_GT(share[kind], 0) << kind;
  }
  for (const auto& [kind, least] : least_share) EXPECT_GE(share[kind], least) << kind;
}

// A fault hides whatever else is wrong with the cases that it shows on. The rest of a subject is
// still tested because, for each cause that an entry can name, a quarter of the cases lack it.
TEST(CaseStream, GoesWithoutEachCauseInManyCases) {
  constexpr std::uint64_t kCases = 1000;
  const Features features = Features::of_engine("");
  for (const bool scenarios : {false, true}) {
    CaseStream stream(
        features, 1,
        {.shapes = false, .hierarchies = !scenarios, .scenarios = scenarios, .programs = false});
    Describer describer(features);
    std::map<Fact, std::uint64_t> cases_with;
    Case made;
    for (std::uint64_t index = 0; index < kCases; ++index) {
      stream.make(index, made);
      for (const Fact& fact : describer.describe(made).has) {
        if (fact.condition().role == Condition::Role::cause && fact.key != "scenario")
          ++cases_with[fact];
      }
    }
    EXPECT_GE(cases_with.size(), 8U);
    for (const auto& [fact, count] : cases_with)
      EXPECT_LT(count, kCases * 3 / 4) << fact.key << '=' << fact.text;
  }
}

TEST(Growth, NearMissesAreOneSwapFromValid) {
  std::size_t misses = 0;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    Random random(seed);
    HierarchyCase made;
    Oracle oracle;
    grow_hierarchy(Growth::near_miss, 10, false, random, made, oracle);
    if (oracle.accepts_all()) continue;
    ++misses;
    ClassList& bases = made.classes.back().bases;
    bool cured = false;
    for (std::size_t pair = 0; pair < bases.size() * bases.size() && !cured; ++pair) {
      std::swap(bases[pair / bases.size()], bases[pair % bases.size()]);
      cured = judged(made).accepts_all();
      std::swap(bases[pair / bases.size()], bases[pair % bases.size()]);
    }
    EXPECT_TRUE(cured) << format_case(made, {});
  }
  EXPECT_GT(misses, 250);
}

TEST(CaseStream, CrossesEveryThresholdInWidthAndOrderLength) {
  CaseStream stream(Features::of_engine(""), 1);
  std::size_t widest = 0;
  std::size_t longest = 0;
  Case any;
  // One case in sixteen is from a family, and there are nine thresholds.
  for (std::uint64_t index = 0; index < families().size() * 16 * 9; ++index) {
    stream.make(index, any);
    const HierarchyCase& made = make_hierarchy(any);
    for (const ClassDecl& declared : made.classes) widest = std::max(widest, declared.bases.size());
    if (made.size() > 2000) longest = std::max(longest, judged(made).order(made.size() - 1).size());
  }
  EXPECT_GT(widest, 2048);
  EXPECT_GT(longest, 2048);
}

// An early rejection would leave a family with nothing of its size.
TEST(Families, AreAsLargeAsTheyClaim) {
  constexpr std::size_t kSize = 60;
  for (const Family& family : families()) {
    Random random(1);
    HierarchyCase built;
    family.build(built, kSize, random);
    const Oracle oracle = judged(built);
    EXPECT_GE(built.size(), kSize) << family.name;
    for (ClassId id = 0; id < built.size(); ++id)
      EXPECT_NE(oracle.status(id), Status::bad_base) << family.name;
  }
}

TEST(Scenarios, ReachTheRareCorners) {
  std::map<std::string, std::size_t> reached{{"metaclass conflict", 0},
                                             {"__mro_entries__(", 0},
                                             {"must return a mapping", 0},
                                             {"returned a non-class", 0},
                                             {"should return None", 0},
                                             {"takes no keyword arguments", 0},
                                             {"takes no arguments", 0},
                                             {"the type to instantiate", 0},
                                             {"the instance to initialize", 0},
                                             {"duplicate base class", 0},
                                             {"(MRO) for bases", 0},
                                             {"inheritance cycle", 0},
                                             {"AttributeError: __set__", 0},
                                             {"MRO entry resolution", 0},
                                             {"lay-out conflict", 0},
                                             {"conflicts with class variable", 0},
                                             {"no __dict__ for setting", 0},
                                             {"unsuitable layout", 0},
                                             {"object layout differs", 0},
                                             {"__class__ not set", 0},
                                             {".__getattribute__(", 0},
                                             {".__delattr__(", 0},
                                             {".__delete__(", 0},
                                             {".__len__(", 0},
                                             {"'super' object has no", 0},
                                             {"is not an instance or subtype", 0}};
  std::size_t order_decides = 0;
  for (std::uint64_t seed = 0; seed < 5000; ++seed) {
    Random random(seed);
    Scenario scenario = generate_scenario(random);
    const Execution execution = execute(scenario, types::Version{});
    for (const std::string& entry : execution.trace) {
      for (auto& [text, count] : reached) count += entry.find(text) != std::string::npos ? 1 : 0;
    }
    // A class statement with a metaclass conflict that goes away when its bases are reversed.
    const auto conflict = std::ranges::find_if(execution.trace, [](const std::string& entry) {
      return entry.starts_with("! TypeError: metaclass conflict");
    });
    if (conflict == execution.trace.end() || !(conflict - 1)->starts_with("# ")) continue;
    const std::size_t index = std::stoul((conflict - 1)->substr(2)) - 1;
    std::ranges::reverse(scenario[index].operands);
    order_decides += execute(scenario, types::Version{}).facts[index].failed ? 0 : 1;
  }
  for (const auto& [text, count] : reached) EXPECT_GT(count, 0) << text;
  EXPECT_GT(order_decides, 50);
}

RC_GTEST_PROP(Conform, KeepsThePromisesOfTheProtocol, ()) {
  Features features;
  if (*rc::gen::arbitrary<bool>()) features.root = "A";
  features.reserved = {"B", "constructor"};
  features.rebase = true;
  HierarchyCase edited = *any_hierarchy();
  Oracle oracle;
  RC_PRE(conform(edited, features, oracle));
  oracle.judge(edited);
  const std::vector<std::string> names = labels(edited, features);
  RC_ASSERT(edited.bases_come_first() && !edited.has_classic() &&
            edited.rooted == features.root.has_value());
  RC_ASSERT(std::set(names.begin(), names.end()).size() == names.size());
  RC_ASSERT(edited.rebases.empty() || oracle.accepts_all());
  for (ClassId id = edited.rooted ? 1 : 0; id < edited.size(); ++id) {
    RC_ASSERT(oracle.has_chains(id) && is_allowed_name(names[id], features) &&
              !(edited.rooted && edited.bases(id).empty()));
  }
}

Scenario any_scenario() {
  return std::get<Scenario>(*any_case({.hierarchies = false, .programs = false}));
}

RC_GTEST_PROP(Hierarchies, SurviveTheirFiles, ()) {
  const HierarchyCase written = *any_hierarchy();
  HierarchyCase read = to_case(parse_document(format_case(written, {})), "text");
  RC_ASSERT(labels(read, {}) == labels(written, {}));
  for (ClassId id = 0; id < read.size(); ++id) read.classes[id].name = written.classes[id].name;
  RC_ASSERT(read == written);
}

RC_GTEST_PROP(Scenarios, SurviveTheirFilesAndTheCodec, ()) {
  const Scenario written = any_scenario();
  Scenario read = parse_scenario(format_case(written, {}), "text");
  for (Statement& statement : read) statement.name.clear();
  RC_ASSERT(read == written);
  RC_ASSERT(decode_scenario(encode_scenario(written)) == written);
}

// Our own end of the protocol never asks for programs, so it does not read them.
RC_GTEST_PROP(Cases, SurviveTheProtocol, ()) {
  const Case sent = *any_case({.programs = false});
  const std::vector<Case> received = parse_request(encode_request({&sent, 1}, {}), {});
  RC_ASSERT(format_case(received.at(0), {}) == format_case(sent, {}));
}

RC_GTEST_PROP(Cases, SurvivePackingIntoUsedMemory, ()) {
  const std::vector<Case> sent{*any_case({}), *any_case({})};
  std::vector<Case> received{*any_case({})};
  std::string bytes;
  pack(sent, bytes);
  unpack(bytes, received);
  RC_ASSERT(received == sent);
}

RC_GTEST_PROP(Histories, SurviveTheirFiles, ()) {
  const History written{{{*any_case({})}, {*any_case({}), *any_case({}), *any_case({})}}, 1};
  const std::string text = format_history(written, {});
  const History read = parse_history(text, "text", written.failing());
  RC_ASSERT(format_history(read, {}) == text);
  RC_ASSERT(read.earlier_cases() == 2U);
}

RC_GTEST_PROP(Hierarchies, SurviveTheCodec, ()) {
  const HierarchyCase encoded = *any_hierarchy();
  RC_PRE(encoded.size() <= 200U);
  HierarchyCase decoded;
  decode_hierarchy(encode_hierarchy(encoded), decoded);
  RC_ASSERT(std::ranges::equal(decoded.classes, encoded.classes, {}, &ClassDecl::bases,
                               &ClassDecl::bases));
  RC_ASSERT(decoded.rebases == encoded.rebases);
}

RC_GTEST_PROP(Simplifications, AreSimplerAndComeFromANamedPass, ()) {
  const Case from = *any_case({});
  Simplifications simpler(from, Features::of_engine(""), *rc::gen::inRange<std::size_t>(0, 1000));
  if (const std::optional<Case> next = simpler.next([](std::uint64_t) { return true; })) {
    RC_TAG(std::string(simpler.last_pass()));
    RC_ASSERT(std::is_lt(simplicity_of(*next) <=> simplicity_of(from)) &&
              !simpler.last_pass().empty());
  }
}

TEST(Codec, DecodesItsOwnExample) {
  HierarchyCase decoded;
  decode_hierarchy(Bytes{0, 1, 0, 1, 1, 2, 1, 0}, decoded);
  EXPECT_EQ(format_case(decoded, {}), "A:\nB: A\nC: A\nD: B C\n");
}

}  // namespace
}  // namespace c3::check
