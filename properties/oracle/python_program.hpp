#pragma once

#include "properties/oracle/execution.hpp"

namespace c3::check {

/// The helpers that every program uses, for Python 2 and 3 alike. It imports nothing. Its
/// function `_begin()` forgets what earlier programs in the same namespace left in `_trace`.
std::string_view python_prelude();

/// The statements that ran in `execution`, as real Python. Run after the prelude and in the same
/// namespace, it leaves its trace in the list `_trace`.
std::string python_program(const Scenario& scenario, const Execution& execution,
                           types::Version version);

/// The same statements as an ordinary program, to be read and sent on. It prints the calls of
/// hooks, the results and the errors in Python's own notation. It defines only the descriptors and
/// helpers that it needs, which is usually none, and catches errors only where `execution` has one.
std::string standalone_python_program(const Scenario& scenario, const Execution& execution,
                                      types::Version version);

}  // namespace c3::check
