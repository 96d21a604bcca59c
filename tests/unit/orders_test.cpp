// Expected orders and messages are CPython's, or those that the descriptions of Python 2.2 give.
#include <gmock/gmock.h>

#include "c3/c3.hpp"
#include "properties/generators/shapes.hpp"
#include "properties/runner/enumerate.hpp"
#include "properties/subjects/engines.hpp"

namespace c3 {
namespace {

ClassId last_declared(const Document& document) {
  return static_cast<ClassId>(document.lines.size() - 1);
}

template <typename Ids>
std::string names(const Hierarchy& hierarchy, const Ids& ids) {
  std::string text;
  for (const ClassId id : ids) text.append(text.empty() ? "" : " ").append(hierarchy.name(id));
  return text;
}

std::string older(const char* text, OlderOrder kind) {
  const Document document = parse_document(text);
  return names(document.hierarchy,
               OlderOrders(document.hierarchy, kind).order(last_declared(document)));
}

TEST(OlderOrders, DifferAsTheyDidInPython) {
  const char* const article = "A:\nB:\nC:\nD: A B\nE: B C\nF: D E";
  EXPECT_EQ(older(article, OlderOrder::depth_first), "F D A B E C");
  EXPECT_EQ(older(article, OlderOrder::keep_last), "F D A E B C");
  EXPECT_EQ(older(article, OlderOrder::python22), "F D A E B C");
  const char* const mixins =
      "A: object\nB:\nC:\nD:\nE:\nK1: A B C\nK2: D B E\nK3: D A\nZ: K1 K2 K3";
  EXPECT_EQ(older(mixins, OlderOrder::keep_last), "Z K1 C K2 B E K3 D A object");
  EXPECT_EQ(older(mixins, OlderOrder::python22), "Z K1 K3 A K2 D B C E object");
  const char* const disagreement = "X: object\nY:\nA: X Y\nB: Y X\nC: A B";
  EXPECT_EQ(older(disagreement, OlderOrder::keep_last), "C A B Y X object");
  EXPECT_EQ(older(disagreement, OlderOrder::python22), "C A B X Y object");
  EXPECT_EQ(older("A: object\nB:\nC:\nX: A\nY: A\nZ: X B Y C", OlderOrder::python22),
            "Z X Y A B C object");
}

TEST(OlderOrders, HonourClassicClassesAndRefuseOnlyCycles) {
  for (const OlderOrder kind :
       {OlderOrder::depth_first, OlderOrder::keep_last, OlderOrder::python22}) {
    EXPECT_EQ(older("K [classic]:\nP [classic]: K\nQ [classic]: K\nD [classic]: P Q", kind),
              "D P K Q");
    EXPECT_EQ(older("A:\nB: A A", kind), "B A");
    const Hierarchy cyclic = parse_hierarchy("A: B\nB: A\nC: A");
    EXPECT_EQ(OlderOrders(cyclic, kind).status(1), Status::cycle);
    EXPECT_EQ(OlderOrders(cyclic, kind).status(2), Status::bad_base);
  }
}

TEST(Rejections, BlameTheClassesThatCPythonNames) {
  const std::vector<std::tuple<const char*, Status, const char*>> expected{
      {"A: object\nB: A\nC:\nX: A C B", Status::inconsistent, "A C B"},
      {"A: object\nX: object A", Status::inconsistent, "object A"},
      {"A:\nC:\nX: A C C A", Status::duplicate_base, "A"},
      {"A:\nB: A A\nX: A B B", Status::bad_base, "B"},
      {"A: X\nX: A A", Status::cycle, ""}};
  for (const auto& [text, status, blamed] : expected) {
    const Document document = parse_document(text);
    const Linearization orders = linearize(document.hierarchy);
    const ClassId id = last_declared(document);
    EXPECT_TRUE(orders.order(id).empty());
    for (const Resolution& resolution :
         {orders.resolution(id), linearize_reference(document.hierarchy)[id]}) {
      EXPECT_EQ(resolution.status, status) << text;
      EXPECT_EQ(names(document.hierarchy, resolution.classes), blamed) << text;
    }
  }
}

TEST(Linearize, GivesTheOrdersInTheWorkedExampleOfTheFold) {
  const auto order_with = [](const std::string& bases_of_p) {
    const Document document =
        parse_document("O:\nA: O\nB: O\nM: O\nQ: A M\nR: A B\nP: " + bases_of_p + "\nK: P Q R");
    return names(document.hierarchy, linearize(document.hierarchy).order(last_declared(document)));
  };
  EXPECT_EQ(order_with("M"), "K P Q R A M B O");
  EXPECT_EQ(order_with("M B"), "K P Q R A M B O");
  EXPECT_EQ(order_with("B"), "K P Q R A B M O");
}

TEST(Linearize, RefusesAnUndeclaredBase) {
  Hierarchy hierarchy;
  hierarchy.add("A", {7});
  EXPECT_THROW(linearize(hierarchy), std::out_of_range);
  EXPECT_THROW(ClassTable().add("A", {0}), std::out_of_range);
}

TEST(Linearize, StoresDeepHierarchiesInLinearSpace) {
  constexpr ClassId kClasses = 300'001;
  Hierarchy chain;
  Hierarchy diamonds;
  Hierarchy redundant;
  for (Hierarchy* hierarchy : {&chain, &diamonds, &redundant}) hierarchy->add("");
  for (ClassId id = 1; id < kClasses; ++id) {
    chain.add("", {id - 1});
    diamonds.add("", id % 3 == 0 ? ClassList{id - 2, id - 1} : ClassList{id - (id % 3)});
    redundant.add("", id == 1 ? ClassList{0} : ClassList{id - 1, id - 2});
  }
  for (const Hierarchy* hierarchy : {&chain, &diamonds, &redundant}) {
    const Linearization orders = linearize(
        *hierarchy,
        {.stored_entries = std::size_t{2} * kClasses, .merged_entries = std::size_t{8} * kClasses});
    EXPECT_EQ(orders.order(kClasses - 1).size(), kClasses);
    EXPECT_EQ(OlderOrders(*hierarchy, OlderOrder::keep_last).order(kClasses - 1).size(), kClasses);
    EXPECT_EQ(OlderOrders(*hierarchy, OlderOrder::depth_first).order(kClasses - 1).size(),
              kClasses);
  }
}

TEST(Linearize, SharesALongOrderThatAlreadyHasTheMixin) {
  constexpr ClassId kClasses = 2000;
  Hierarchy hierarchy;
  hierarchy.add("Mixin");
  hierarchy.add("", {0});
  for (ClassId id = 2; id < kClasses; ++id) hierarchy.add("", {id - 1, 0});
  const Linearization orders = linearize(hierarchy);
  EXPECT_EQ(orders.order(kClasses - 1).size(), kClasses);
  EXPECT_LT(orders.stored_entries(), 10 * kClasses);
}

TEST(Linearize, RefusesQuadraticOrdersPastItsLimits) {
  for (const bool mixin_first : {false, true}) {
    Hierarchy ladder;
    ladder.add("");
    for (ClassId rung = 0; rung < 4000; rung += 2) {
      const ClassId mixin = ladder.add("", {0});
      ladder.add("", mixin_first || rung == 0 ? ClassList{mixin, rung} : ClassList{rung, mixin});
    }
    EXPECT_THROW(linearize(ladder, {.stored_entries = 100'000, .merged_entries = 1'000'000}),
                 LimitError);
    EXPECT_EQ(linearize(ladder).order(4000).size(), 4001);
  }
}

TEST(ClassTable, ReclaimsWhatChangesOfBasesLeaveBehind) {
  ClassTable table;
  const ClassId left = table.add("left");
  const ClassId right = table.add("right");
  const ClassId changed = table.add("changed", {left});
  const ClassId below = table.add("below", {changed});
  for (int step = 0; step < 10'000; ++step)
    ASSERT_FALSE(
        table.set_bases(changed, step % 2 == 0 ? ClassList{left, right} : ClassList{right}));
  EXPECT_THAT(table.order(below), testing::ElementsAre(below, changed, right));
  EXPECT_LT(table.orders().stored_entries(), 100);
}

Cures cures_of(const Document& document) {
  return find_cures(document.hierarchy, linearize(document.hierarchy), last_declared(document));
}

TEST(Cures, AreTheSmallest) {
  const Cures swap = cures_of(parse_document("A:\nB: A\nM:\nC: M A B"));
  EXPECT_EQ(swap.reordering, (Cure{{3, {2, 1, 0}}}));
  EXPECT_EQ(swap.removal, (Cure{{3, {2, 1}}}));
  EXPECT_TRUE(swap.removal_keeps_ancestors);
  EXPECT_EQ(cures_of(parse_document("A:\nB: A A")).removal, (Cure{{1, {0}}}));
}

TEST(Cures, BreakNoOtherClass) {
  const Cures cures = cures_of(parse_document("X:\nY:\nA: X Y\nB: Y X\nNeedsB: B Y X\nC: A B"));
  EXPECT_EQ(cures.reordering, (Cure{{2, {1, 0}}}));
}

// Hivert and Thiéry's poset of ten classes, for which all 384 orders of the base lists fail.
TEST(Cures, AddRedundantBasesWhereNoReorderingHelps) {
  const Document poset = parse_document(
      "a:\nb:\nc:\nab: b a\nac: c a\nbc: c b\nx: ab c\ny: ac b\nz: bc a\ntop: z y x");
  const Cures cures = cures_of(poset);
  EXPECT_TRUE(cures.no_reordering_helps);
  EXPECT_FALSE(cures.cut_short);
  ASSERT_FALSE(cures.redundant_bases.empty());
  Hierarchy cured = poset.hierarchy;
  for (const BasesChange& change : cures.redundant_bases) cured.set_bases(change.id, change.bases);
  EXPECT_EQ(linearize_reference(cured).back().classes.size(), 10);
  const Cures hurried = find_cures(poset.hierarchy, linearize(poset.hierarchy), 9, 1000);
  EXPECT_TRUE(hurried.cut_short);
  EXPECT_FALSE(hurried.no_reordering_helps);
}

// The counts come from an enumeration that shares nothing with this one.
TEST(Shapes, AreCountedRightlyWholeAndInShards) {
  const std::vector<std::pair<std::uint64_t, std::uint64_t>> counts{
      {1, 1}, {1, 1}, {4, 3}, {46, 20}, {1415, 280}, {111'052, 8012}};
  check::RunOptions options;
  options.jobs = 3;
  for (std::size_t classes = 1; classes <= counts.size(); ++classes) {
    for (const std::size_t shards : {1U, 7U}) {
      std::pair<std::uint64_t, std::uint64_t> total;
      for (std::size_t shard = 0; shard < shards; ++shard) {
        const check::Report report =
            check::enumerate(check::connect_to_engines, {classes, shard, shards, false}, options);
        const check::Report::Enumeration found =
            report.enumeration.value_or(check::Report::Enumeration{});
        total = {total.first + found.shapes, total.second + found.consistent};
        EXPECT_TRUE(report.findings.empty());
        EXPECT_TRUE(classes < 6 || found.shapes * shards < counts[5].first * 11 / 10)
            << "shard " << shard << " is too large";
      }
      EXPECT_EQ(total, counts[classes - 1]);
    }
  }
}

}  // namespace
}  // namespace c3
