#pragma once

#include <algorithm>
#include <string>

namespace c3::check {

/// A name such as "order/local-precedence", in the letters that GoogleTest allows.
inline std::string test_name(std::string_view name) {
  std::string allowed(name);
  std::ranges::replace_if(allowed, [](char letter) { return letter == '/' || letter == '-'; }, '_');
  return allowed;
}

}  // namespace c3::check
