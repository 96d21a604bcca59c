#include "my_mro.hpp"

#include <gtest/gtest.h>

TEST(MyMro, IsC3) {
  const c3::VerifyResult result = c3::verify(my_mro);
  EXPECT_TRUE(result.passed) << result.report;
}
