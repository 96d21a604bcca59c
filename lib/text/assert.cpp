#include "c3/text/assert.hpp"

#include <cstdio>
#include <cstdlib>

namespace c3::detail {

void assertion_failed(const char* file, int line, const char* condition) {
  std::fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition);
  std::abort();
}

}  // namespace c3::detail
