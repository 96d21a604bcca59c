#pragma once

#include "c3/types/object.hpp"

namespace c3::types {

inline constexpr const char* kAttributeError = "AttributeError";

[[noreturn]] inline void raise_type_error(const std::string& message) {
  throw Error("TypeError", message);
}

inline std::string quoted(const std::string& name) {
  return std::string("'").append(name).append("'");
}

}  // namespace c3::types
