// The pieces of Python source that checkers and runtimes are both given.
#pragma once

#include "properties/programs/linking.hpp"

namespace c3::check {

struct SourceFile {
  std::string name;
  std::string text;
};

/// The lines of a class statement or an alias, without their imports. `members` are the lines of
/// the methods. A class without them is on one line, so that there is no doubt which line a
/// complaint about it has.
std::vector<std::string> statement_lines(const Program& program, const Linking& linking,
                                         const LinkedStep& linked,
                                         std::span<const std::string> members = {});

/// The `library_lines` of a module, imports first.
std::vector<std::string> opening_lines(std::span<const LinkedStep> module);

/// A question as a statement for a runtime.
std::string question_line(const Step& step, const LinkedStep& linked);

/// The first line of a step as a runtime gets it, to name the step in a report.
std::string step_source(const Program& program, std::size_t step);

}  // namespace c3::check
