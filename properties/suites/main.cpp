#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

int main(int argc, char** argv) {
  // Seeded and quick by default. Later keys win, so the caller's RC_PARAMS overrides these.
  const char* const own = std::getenv("RC_PARAMS");
  const std::string parameters =
      std::string("seed=1 max_success=2000 ").append(own == nullptr ? "" : own);
  ::setenv("RC_PARAMS", parameters.c_str(), 1);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
