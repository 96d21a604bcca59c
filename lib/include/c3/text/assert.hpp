// C3_ASSERT(condition) checks a precondition or an invariant if C3_ASSERTIONS is defined. When the
// condition is false it prints the file, the line and the condition, and aborts. Without
// C3_ASSERTIONS the condition must still compile, but it is never evaluated and costs nothing.
//
// One program may hold files compiled with and without C3_ASSERTIONS, under two rules:
//  - No type's layout depends on the macro.
//  - A function in a header that asserts, or calls one that does, is marked C3_CHECKED. That gives
//    its checked form a symbol of its own, so the linker cannot take one form for the other.
#pragma once

namespace c3::detail {
[[noreturn]] void assertion_failed(const char* file, int line, const char* condition);
}  // namespace c3::detail

#ifdef C3_ASSERTIONS
#define C3_ASSERT(condition) \
  ((condition) ? void() : ::c3::detail::assertion_failed(__FILE__, __LINE__, #condition))
#else
#define C3_ASSERT(condition) static_cast<void>(false && (condition))
#endif

#if defined(C3_ASSERTIONS) && __has_cpp_attribute(gnu::abi_tag)
#define C3_CHECKED [[gnu::abi_tag("checked")]]
#else
#define C3_CHECKED
#endif
