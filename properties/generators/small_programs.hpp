// A fixed list of programs. It opens with each special method on a few telling shapes. Then comes
// every class with one or two bases from a list of kinds: each library class, and classes of the
// program's own with slots, a metaclass, a type parameter and so on. The commonest kinds come
// first, in all their pairs, so that a slow subject meets those.
#pragma once

#include "properties/cases/program.hpp"

namespace c3::check {

std::size_t small_program_count();
/// It needs `conform`.
Program small_program(std::size_t number);

}  // namespace c3::check
