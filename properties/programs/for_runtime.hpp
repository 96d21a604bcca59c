// Programs and scenarios as one Python file for a runtime, and what the file prints.
//
// All cases share the top level of the file, so that a compiler sees them as real code and nothing
// needs `exec` or a library. Each step catches its own exception, and prints a mark before its
// output: `@c3 CASE STEP`. If it raises it prints `@c3 CASE STEP ERROR MESSAGE`.
#pragma once

#include "properties/cases/answer.hpp"
#include "properties/programs/prediction.hpp"
#include "properties/programs/source_writing.hpp"

namespace c3::check {

class RuntimeBatch {
 public:
  /// Cases are numbered in the order in which they are added.
  void add(const Program& program);
  void add(const Scenario& scenario, types::Version version);

  /// The file to run, and then the modules that it imports.
  [[nodiscard]] std::vector<SourceFile> files() const;
  /// Fills the `steps` or the `trace` of each case's answer. False if the output ends too soon.
  bool read(std::string_view output, std::span<Answer> answers) const;

 private:
  std::string main_;
  std::vector<SourceFile> modules_;
  /// By case; 0 for a scenario.
  std::vector<std::size_t> step_counts_;
  bool has_prelude_ = false;
};

/// The program as files that need nothing else. The first is the one to run. It prints no marks,
/// and catches only the errors that `prediction` has before its last step.
std::vector<SourceFile> standalone_files(const Program& program, const Prediction& prediction);

}  // namespace c3::check
