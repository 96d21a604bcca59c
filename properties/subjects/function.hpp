// Subjects that are C++ functions.
#pragma once

#include "properties/subjects/connection.hpp"

namespace c3::check {

/// Fills a cleared Answer. Whatever it throws becomes an error answer.
using AnswerFunction = std::function<void(const Case&, Answer&)>;

/// Calls the function in this process, so its crash or hang is ours too.
std::unique_ptr<Connection> connect_directly(Features features, AnswerFunction function);

/// Calls it in a forked copy of this process, so its crash or hang is an answer like any other.
std::unique_ptr<Connection> connect_in_child(Features features, AnswerFunction function);

}  // namespace c3::check
