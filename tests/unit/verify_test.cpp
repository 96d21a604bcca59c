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
  ASSERT_FALSE(result.findings.empty());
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

std::optional<ClassList> right_order(const Hierarchy& hierarchy, ClassId id) {
  const Resolution resolution = linearize_reference(hierarchy)[id];
  return resolution.status == Status::ok ? std::optional(resolution.classes) : std::nullopt;
}

/// The report on a function that is right until it meets three bases.
VerifyResult verify_with(const std::function<void()>& on_three_bases, double timeout = 60) {
  return verify(
      [&](const Hierarchy& hierarchy, ClassId id) {
        if (hierarchy.bases(id).size() > 2) on_three_bases();
        return right_order(hierarchy, id);
      },
      {.cases = 60, .only = {"order/*"}, .timeout = timeout});
}

TEST(Verify, ReportsWhateverIsThrownWithItsCase) {
  const VerifyResult result = verify_with([] { throw 42; });
  ASSERT_EQ(result.findings.size(), 1);
  EXPECT_EQ(result.findings[0].hierarchy.size(), 2);
  EXPECT_THAT(result.report, testing::HasSubstr("no std::exception"));
}

TEST(Verify, ReportsACrashOrAnExitWithItsCase) {
  const VerifyResult aborted = verify_with([] { std::abort(); });
  ASSERT_EQ(aborted.findings.size(), 1);
  EXPECT_EQ(aborted.findings[0].hierarchy.size(), 2);
  EXPECT_THAT(aborted.report, testing::HasSubstr("killed by signal 6"));
  EXPECT_THAT(verify_with([] { std::_Exit(0); }).report,
              testing::HasSubstr("exited with status 0"));
}

TEST(Verify, ReportsAHang) {
  EXPECT_THAT(verify_with([] { ::sleep(600); }, 1).report, testing::HasSubstr("(hang, "));
}

TEST(Verify, SharesTheCallersStateOnlyInProcess) {
  for (const bool in_process : {false, true}) {
    bool called = false;
    const auto function = [&](const Hierarchy& hierarchy, ClassId id) {
      called = true;
      return right_order(hierarchy, id);
    };
    EXPECT_TRUE(verify(function, {.cases = 60, .only = {"order/*"}, .in_process = in_process}));
    EXPECT_EQ(called, in_process);
  }
}

TEST(VerifyDeathTest, FuzzingAbortsOnAFindingOnly) {
  const std::array<std::uint8_t, 8> diamond{0, 1, 0, 1, 1, 2, 1, 0};
  EXPECT_EQ(fuzz(depth_first, diamond.data(), 3), 0);
  EXPECT_DEATH(fuzz(depth_first, diamond.data(), diamond.size()),
               "FINDING order/each-ancestor-once");
}

}  // namespace
}  // namespace c3
