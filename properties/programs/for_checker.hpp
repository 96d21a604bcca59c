// A program as files for a type checker, and what the checker's complaints say about its steps.
//
// The program is written twice. `caseN.py` has its class statements without methods, since methods
// draw complaints about overrides. `callsN.py` has the methods and the questions, and only the
// lines of the questions are judged there.
//
// Each definition of a method has another number of parameters. A question is one call for each:
//
//     class A:
//         def m(self, a: object) -> None: print("A.m")
//     class B:
//         def m(self, a: object, b: object) -> None: print("B.m")
//     class C(A, B): pass
//     C().m(1)       # The one call without a complaint shows which definition the checker found.
//     C().m(1, 1)    # If neither draws a complaint, the checker did not look.
#pragma once

#include "properties/programs/prediction.hpp"
#include "properties/programs/source_writing.hpp"

namespace c3::check {

struct Complaint {
  /// Without its folder.
  std::string file;
  std::size_t line = 0;
  std::string message;
};

class CheckerFiles {
 public:
  /// `number` is the program's place in its batch, and is part of each file's name.
  CheckerFiles(const Program& program, std::size_t number);

  /// Each entry file comes before the modules that it imports.
  [[nodiscard]] std::span<const SourceFile> all() const { return files_; }
  [[nodiscard]] std::span<const SourceFile> for_classes() const {
    return all().first(class_files_);
  }
  [[nodiscard]] std::span<const SourceFile> for_questions() const {
    return all().subspan(class_files_);
  }

  /// Takes note of a complaint. One about another file, or a line that is not judged, is ignored.
  void hear(const Complaint& complaint);
  [[nodiscard]] bool has_complaint() const;
  /// What the complaints so far say about each step.
  [[nodiscard]] std::vector<StepResult> results() const;

  /// The complaints of a checker that is right.
  [[nodiscard]] std::vector<Complaint> right_complaints(const Prediction& prediction) const;

  /// The `number` of the program that a file of this name would belong to.
  static std::optional<std::size_t> number_of(std::string_view file);

 private:
  struct JudgedLine {
    enum class Role : std::uint8_t {
      statement,
      /// It only makes the instance that a question calls a method of.
      instance,
      call,
    };
    std::size_t file = 0;
    std::size_t line = 0;
    std::size_t step = 0;
    Role role = Role::statement;
    /// For a call: the label of the definition that it fits, or "" if it fits none of ours.
    std::string fits = {};
    std::optional<std::string> complaint = {};
  };
  class Writer;

  static StepResult result_of(std::span<const JudgedLine* const> lines);

  std::size_t steps_;
  std::vector<SourceFile> files_;
  std::size_t class_files_ = 0;
  /// By file, and then by line.
  std::vector<JudgedLine> lines_;
};

}  // namespace c3::check
