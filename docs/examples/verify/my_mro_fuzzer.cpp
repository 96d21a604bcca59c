#include "my_mro.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return c3::fuzz(my_mro, data, size);
}
