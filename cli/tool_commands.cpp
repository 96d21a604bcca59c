// import, export and the two listings.
#include <fmt/core.h>
#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "properties/runner/growth.hpp"
#include "properties/runner/solved_cases.hpp"
#include "properties/subjects/commands/adapter.hpp"
#include "properties/subjects/commands/bundled.hpp"
#include "properties/subjects/commands/tools.hpp"
#include "properties/subjects/controls.hpp"
#include "properties/subjects/protocol.hpp"

namespace c3::cli {

using namespace check;

int run_import(const ImportArguments& arguments) {
  if (arguments.paths.empty() == arguments.modules.empty())
    throw std::invalid_argument("import takes either Python files and folders, or --module");
  std::vector<std::string> words{arguments.interpreter,
                                 (scripts_folder() / "import_classes.py").string()};
  for (const std::string& module : arguments.modules) words.push_back("--module=" + module);
  if (!arguments.out.empty()) words.push_back("--out=" + arguments.out);
  if (!arguments.paths.empty()) words.emplace_back("--");
  words.insert(words.end(), arguments.paths.begin(), arguments.paths.end());
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  ::execvp(pointers[0], pointers.data());
  throw std::system_error(errno, std::generic_category(),
                          "cannot start " + mention(arguments.interpreter));
}

int run_export(const ExportArguments& arguments) {
  Features features;
  features.root = arguments.root;
  for (const std::string& name : arguments.features)
    features.*std::ranges::find(protocol_features(), name, &ProtocolFeature::name)->flag = true;
  if (features.programs) prepare_for_checker(features, std::nullopt);
  const auto write = [](const std::string& line) { print(line + '\n'); };
  if (!arguments.paths.empty()) {
    solve_files(arguments.paths, features, write);
  } else if (arguments.classes) {
    solve_shapes(*arguments.classes, features, write);
  } else {
    solve_generated(arguments.seed, arguments.cases.value_or(1000), features, write);
  }
  return 0;
}

int list_adapters() {
  const std::vector<BundledAdapter> adapters = bundled_adapters(scripts_folder());
  std::size_t width = 0;
  for (const BundledAdapter& adapter : adapters) width = std::max(width, adapter.name.size());
  for (const BundledAdapter& adapter : adapters) {
    std::string state;
    try {
      const double wait = Budget(real_clock(), {}).greeting_wait();
      state = "installed  " + (adapter.kind == SubjectKind::adapter
                                   ? name_of_adapter(adapter.command(), wait)
                                   : version_of_tool(adapter.command()));
    } catch (const ProtocolError&) {
      state = fmt::format("missing    to get it: {}", adapter.how_to_get);
    }
    print(fmt::format("{:<{}}  {}\n", adapter.name, width, state));
    flush();
  }
  return 0;
}

int list_laws() {
  for (const std::string& name : property_names()) print(name + '\n');
  return 0;
}

}  // namespace c3::cli
