// How the steps of a program become statements of Python modules: which imports each needs, and
// what each class is called where it is used.
#pragma once

#include "properties/cases/program.hpp"
#include "properties/cases/traits.hpp"

namespace c3::check {

struct LinkedStep {
  std::size_t step = 0;
  /// Imports from Python's library, and type variables, that no earlier step of the module has.
  /// They can be moved to the top of the file.
  std::vector<std::string> library_lines = {};
  /// Imports of the program's other modules. They must stand right before the step.
  std::vector<std::string> imports = {};
  /// One for each of the step's uses, and then one for its metaclass.
  std::vector<std::string> expressions = {};
};

struct Linking {
  /// By module, in the order of its file.
  std::array<std::vector<LinkedStep>, kMostModules> modules;
  /// Imports at the end of the entry file, for modules that nothing else would run.
  std::vector<std::string> last_imports;
  /// From `bound_names` and `step_labels`.
  std::vector<std::string> names;
  std::vector<std::string> labels;
  /// Those traits that come from how names and modules meet.
  Traits traits;
  /// A step in which some name would not mean the intended class. The rest is then incomplete.
  std::optional<std::size_t> broken;
};

/// Follows the imports as Python would, from the entry module, which is called `stem`.
Linking link(const Program& program, std::string_view stem);

std::string module_name(std::string_view stem, std::size_t module);
/// The name of the class that holds a nested class with this label.
std::string holder_name(std::string_view label);

/// Whether the step's class is a protocol itself, which a mere subclass of one is not.
bool is_protocol(const Step& step);

/// The traits of the flagged steps, and those of the linking. With `only_method`, methods of other
/// names do not count.
Traits traits_of(const Program& program, const std::vector<bool>& steps,
                 std::optional<std::string_view> only_method = {});
Traits traits_of(const Program& program);

}  // namespace c3::check
