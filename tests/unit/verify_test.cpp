#include <gmock/gmock.h>

#include <c3/verify.hpp>

namespace c3 {
namespace {

std::optional<ClassList> depth_first(const Hierarchy& hierarchy, ClassId id) {
  AncestorWalk walk;
  const ClassSpan order = walk.keep_first(hierarchy, id);
  return ClassList(order.begin(), order.end());
}

TEST(Verify, ShrinksAndNamesAFunctionsFault) {
  const VerifyResult result = verify(depth_first, {.cases = 300});
  EXPECT_FALSE(result);
  ASSERT_EQ(result.findings.size(), 1);
  EXPECT_EQ(format_hierarchy(result.findings[0].hierarchy), "A:\nB: A\nC: A B\n");
  EXPECT_THAT(result.report, testing::HasSubstr("depth-first search that keeps first visits"));
}

TEST(Verify, ReportsAnExceptionOrAnImpossibleId) {
  const auto throws = [](const Hierarchy&, ClassId) -> std::optional<ClassList> {
    throw std::runtime_error("boom");
  };
  EXPECT_THAT(verify(throws, {.cases = 50}).report, testing::HasSubstr("boom"));
  EXPECT_THAT(
      verify([](const Hierarchy&, ClassId) { return ClassList{9999}; }, {.cases = 50}).report,
      testing::HasSubstr("no class of the hierarchy"));
}

TEST(VerifyDeathTest, FuzzingAbortsOnAFindingOnly) {
  const std::array<std::uint8_t, 8> diamond{0, 1, 0, 1, 1, 2, 1, 0};
  EXPECT_EQ(fuzz(depth_first, diamond.data(), 3), 0);
  EXPECT_DEATH(fuzz(depth_first, diamond.data(), diamond.size()),
               "FINDING order/each-ancestor-once");
}

}  // namespace
}  // namespace c3
