// A caller who breaks a precondition is stopped at the call, with the condition that failed.
#include <gtest/gtest.h>

#include "c3/c3.hpp"

namespace c3 {
namespace {

Hierarchy two_classes() { return parse_hierarchy("A:\nB: A\n"); }

template <typename T>
void use(const T& /*result*/) {}

TEST(AssertionsDeathTest, PrintTheFileTheLineAndTheCondition) {
  EXPECT_DEATH(C3_ASSERT(1 + 1 == 3),
               "assertions_test.cpp:[0-9]+: assertion failed: 1 \\+ 1 == 3\n");
}

TEST(AssertionsDeathTest, HierarchyNeedsADeclaredClass) {
  const Hierarchy hierarchy = two_classes();
  const auto past = static_cast<ClassId>(hierarchy.size());
  EXPECT_DEATH(use(hierarchy.bases(past)), "id < size");
  EXPECT_DEATH(use(hierarchy.only_base(past)), "id < size");
  EXPECT_DEATH(use(hierarchy.name(past)), "id < size");
  EXPECT_DEATH(use(hierarchy.is_classic(past)), "id < size");
  EXPECT_DEATH(AncestorWalk().keep_first(hierarchy, past), "id < hierarchy.size");
  EXPECT_DEATH(OlderOrders(hierarchy, OlderOrder::keep_last).order(past), "id < statuses_.size");
}

// `pop_back` is not inline, so this also shows that the tests link the checked form of the library.
TEST(AssertionsDeathTest, AnEmptyHierarchyHasNoLastClass) {
  EXPECT_DEATH(Hierarchy().pop_back(), "hierarchy.cpp.*size\\(\\) != 0");
}

TEST(AssertionsDeathTest, LinearizationNeedsADeclaredClass) {
  const Linearization orders = linearize(two_classes());
  const auto past = static_cast<ClassId>(orders.size());
  EXPECT_DEATH(use(orders.order(past)), "id < size");
  EXPECT_DEATH(use(orders.status(past)), "id < size");
  EXPECT_DEATH(use(orders.rejection(past)), "id < size");
}

TEST(AssertionsDeathTest, ClassTableForgetsARemovedClass) {
  ClassTable table;
  const ClassId removed = table.add("A");
  table.pop_back();
  EXPECT_DEATH(use(table.order(removed)), "id < size");
}

TEST(AssertionsDeathTest, AnOrderIsNotReadPastItsEnd) {
  const Linearization orders = linearize(two_classes());
  EXPECT_DEATH(use(*orders.order(1).end()), "left_ != 0");
  EXPECT_DEATH(++orders.order(1).end(), "left_ != 0");
  EXPECT_DEATH(use(Order().front()), "!empty");
}

TEST(AssertionsDeathTest, MergerNeedsClassesBelowTheCount) {
  const std::vector<ClassList> chains{{0, 2}};
  EXPECT_DEATH(Merger().merge(chains, 2), "< class_count");
}

TEST(AssertionsDeathTest, MergerNeedsItsStepsInOrder) {
  Merger merger;
  EXPECT_DEATH(merger.node(0, 0), "id < node_of_.size");
  merger.start(2);
  const std::uint32_t only = merger.node(0, 0);
  EXPECT_DEATH(merger.link(only, only + 1), "after < node_count_");
  ASSERT_TRUE(merger.finish());
  ClassList heads;
  EXPECT_DEATH(merger.append_stalled_head(ClassList{0}, heads), "taken_count_ < node_count_");
}

TEST(AssertionsDeathTest, AStalledHeadComesFromAChainOfThatMerge) {
  Merger merger;
  const std::vector<ClassList> chains{{0, 1}, {1, 0}};
  ASSERT_FALSE(merger.merge(chains, 3));
  ClassList heads;
  EXPECT_DEATH(merger.append_stalled_head(ClassList{2}, heads), "has_node");
}

TEST(AssertionsDeathTest, AnExplanationNeedsTheOrdersOfItsOwnHierarchy) {
  const Linearization other = linearize(parse_hierarchy("A:\n"));
  EXPECT_DEATH(merge_chains(two_classes(), other, 1), "orders.size\\(\\) == hierarchy.size");
}

}  // namespace
}  // namespace c3
