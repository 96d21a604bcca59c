#include "properties/subjects/commands/bundled.hpp"

#include <algorithm>
#include <array>

#include "c3/hierarchy/names.hpp"
#include "c3/text/text.hpp"

namespace c3::check {
namespace {

constexpr std::array<BundledAdapter, 14> kAdapters{{
    {"cpython", "python3", "cpython_adapter.py", "", "apt install python3"},
    {"cpython2", "python2.7", "cpython_adapter.py", "",
     "micromamba install -c conda-forge python=2.7"},
    {"pypy", "pypy3", "cpython_adapter.py", "", "apt install pypy3"},
    // Its default heap of 2 MiB cannot hold a large request.
    {"micropython",
     "micropython",
     "micropython_adapter.py",
     "",
     "micromamba install -c conda-forge micropython=1.29",
     {"-X", "heapsize=64M"}},
    {"astroid", "python3", "astroid_adapter.py", "",
     "micromamba install -c conda-forge astroid=4.0.4"},
    {"mypy", "python3", "mypy_adapter.py", "", "micromamba install -c conda-forge mypy=1.20"},
    {"perl", "perl", "perl_adapter.pl", "mro", "apt install perl"},
    {"class-c3-xs", "perl", "perl_adapter.pl", "Class::C3::XS", "apt install libclass-c3-xs-perl"},
    {"algorithm-c3", "perl", "perl_adapter.pl", "Algorithm::C3",
     "apt install libalgorithm-c3-perl"},
    {"pyright", "node", "pyright_adapter.js", "",
     "npm install pyright@1.1.414 vscode-jsonrpc@8.2.1"},
    {"solc", "node", "solc_adapter.js", "", "npm install solc@0.8.39"},
    {"c3-linearization", "node", "c3_linearization_adapter.js", "",
     "npm install c3-linearization@0.3.0"},
    {"brython", "node", "web_python_adapter.js", "brython", "npm install brython@3.15.1"},
    {"skulpt", "node", "web_python_adapter.js", "skulpt", "npm install skulpt@1.2.0"},
}};

}  // namespace

std::vector<std::string> BundledAdapter::command(const std::filesystem::path& folder,
                                                 const std::string& other_interpreter) const {
  std::vector<std::string> words{other_interpreter.empty() ? std::string(interpreter)
                                                           : other_interpreter};
  words.insert(words.end(), options.begin(), options.end());
  words.insert(words.end(), {(folder / script).string(), std::string(argument)});
  std::erase(words, "");
  return words;
}

std::filesystem::path BundledAdapter::known_file(const std::filesystem::path& folder) const {
  // Any of these can be given any of the interpreters, so they share a file.
  return folder / (std::string(script == "cpython_adapter.py" ? "cpython" : name) + ".known");
}

std::span<const BundledAdapter> bundled_adapters() { return kAdapters; }

const BundledAdapter& find_bundled_adapter(std::string_view name) {
  if (const auto* found = std::ranges::find(kAdapters, name, &BundledAdapter::name);
      found != kAdapters.end())
    return *found;
  std::array<std::string_view, kAdapters.size()> names;
  std::ranges::transform(kAdapters, names.begin(), &BundledAdapter::name);
  throw std::invalid_argument("there is no bundled adapter " + mention(name) +
                              " ('c3check adapters' lists them)" + did_you_mean(name, names));
}

}  // namespace c3::check
