// Cases and answers as bytes, to pass between two copies of this program and to keep a history
// cheaply. The layout is that of this build, so the bytes are never stored.
#pragma once

#include "properties/cases/answer.hpp"

namespace c3::check {

/// These replace the contents of `bytes`.
void pack(std::span<const Case> cases, std::string& bytes);
void pack(std::span<const Answer> answers, std::string& bytes);

/// These reuse the memory of what they overwrite. They throw std::length_error if the bytes end
/// too soon, or hold another number of answers.
void unpack(std::string_view bytes, std::vector<Case>& cases);
void unpack(std::string_view bytes, std::span<Answer> answers);

}  // namespace c3::check
