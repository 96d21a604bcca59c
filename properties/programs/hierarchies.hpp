// A hierarchy as a program, so that a checker or a runtime can be asked about it; and the reverse.
#pragma once

#include <map>

#include "properties/cases/answer.hpp"
#include "properties/cases/features.hpp"

namespace c3::check {

/// A hierarchy and its questions, written as a program. The hierarchy must be rooted, with no
/// cycle, no subclass of a rejected class and no change of bases.
class HierarchyProgram {
 public:
  HierarchyProgram(const HierarchyCase& asked, const Features& features);

  [[nodiscard]] const Program& program() const { return program_; }
  /// The step that declares a class other than the root, and the one that makes a lookup.
  static std::size_t step_of(ClassId id) { return id - 1; }
  static std::size_t step_of_lookup(const HierarchyCase& asked, std::size_t lookup) {
    return asked.size() - 1 + lookup;
  }

  static std::string method_of_lookup(const HierarchyCase& asked, std::size_t lookup) {
    return asked.lookups.size() == 1 ? "m" : "m" + std::to_string(lookup + 1);
  }

  /// Fills the verdicts and lookups of `answer` from its `steps`.
  void translate(Answer& answer) const;

 private:
  void add_verdict(ClassId id, const StepResult& shown, Answer& answer) const;
  [[nodiscard]] ClassId class_called(std::string_view name) const;

  const HierarchyCase& asked_;
  bool has_orders_;
  bool has_lookups_;
  Program program_;
  std::map<std::string, ClassId, std::less<>> ids_;
};

/// The program's own classes as a rooted hierarchy. Bases from the library are left out.
struct OwnClasses {
  explicit OwnClasses(const Program& program);

  /// The lookup that a step makes, if it is a call that one definition of its classes answers.
  [[nodiscard]] std::optional<Lookup> lookup_of(const Program& program, std::size_t step) const;
  /// The class whose method the call has found, or kNoClass.
  [[nodiscard]] ClassId definer_in(const Program& program, const StepResult& result) const;

  HierarchyCase hierarchy;
  /// By step: the class that it declares, stands for or asks about. 0 for one of the library.
  ClassList class_of;
};

}  // namespace c3::check
