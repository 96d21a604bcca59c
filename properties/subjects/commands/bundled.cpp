#include "properties/subjects/commands/bundled.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "c3/hierarchy/names.hpp"
#include "c3/text/errors.hpp"
#include "c3/text/text.hpp"

namespace c3::check {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr std::string_view kAdaptersFolder = "adapters";
constexpr std::string_view kManifestFile = "manifest.json";

/// The last three are for `./dev tools`, the tests and the reader.
constexpr std::array<std::string_view, 7> kKeys{
    "kind", "command", "known", "packages", "conda_environment", "test", "note"};

struct PackageSource {
  std::string_view key;
  std::string_view install_command;
};
constexpr std::array<PackageSource, 3> kPackageSources{{
    {"debian", "apt install"},
    {"conda", "micromamba install -c conda-forge"},
    {"npm", "npm install"},
}};

/// Reads one manifest. Every fault in it is thrown as an InputError that names the file.
class ManifestReader {
 public:
  explicit ManifestReader(const fs::path& folder)
      : folder_(folder), file_(folder / kManifestFile) {}

  [[nodiscard]] BundledAdapter read() const {
    const json manifest = parse();
    BundledAdapter adapter;
    adapter.name = folder_.filename().string();
    adapter.usual_command = words(required(manifest, "command"), "command");
    for (std::string& word : adapter.usual_command) {
      if (word.starts_with("./") || word.starts_with("../")) word = existing_file(word).string();
    }
    if (const auto kind = manifest.find("kind"); kind != manifest.end()) {
      if (*kind != "checker" && *kind != "runtime") fail("'kind' must be 'checker' or 'runtime'");
      adapter.kind = *kind == "checker" ? SubjectKind::checker : SubjectKind::runtime;
    }
    if (const auto known = manifest.find("known"); known != manifest.end()) {
      if (!known->is_string()) fail("'known' must be the path of a file");
      adapter.known_file = existing_file(known->get<std::string>());
    }
    adapter.how_to_get = how_to_get(required(manifest, "packages"));
    return adapter;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(file_.string(), 0, cause);
  }

  [[nodiscard]] json parse() const {
    json manifest;
    try {
      manifest = json::parse(read_file(file_));
    } catch (const json::exception& error) {
      // The message starts with the library's own code for the error, in brackets.
      const std::string message = error.what();
      fail("not JSON:" + message.substr(message.find(']') + 1));
    }
    if (!manifest.is_object()) fail("a manifest must be a JSON object");
    for (const auto& item : manifest.items()) {
      if (std::ranges::find(kKeys, item.key()) == kKeys.end())
        fail("unknown key " + mention(item.key()) + did_you_mean(item.key(), kKeys));
    }
    return manifest;
  }

  [[nodiscard]] const json& required(const json& manifest, const char* key) const {
    if (!manifest.contains(key)) fail(mention(key) + " is missing");
    return manifest[key];
  }

  [[nodiscard]] std::vector<std::string> words(const json& list, std::string_view key) const {
    const auto is_string = [](const json& word) { return word.is_string(); };
    if (!list.is_array() || list.empty() || !std::all_of(list.begin(), list.end(), is_string))
      fail(mention(key) + " must be a list of one or more strings");
    return list.get<std::vector<std::string>>();
  }

  [[nodiscard]] fs::path existing_file(const std::string& relative) const {
    fs::path path = (folder_ / relative).lexically_normal();
    if (std::error_code ignored; !fs::is_regular_file(path, ignored))
      fail("there is no file " + mention(relative));
    return path;
  }

  [[nodiscard]] std::string how_to_get(const json& packages) const {
    if (!packages.is_object() || packages.empty())
      fail("'packages' must be an object with 'debian', 'conda' or 'npm'");
    std::string text;
    for (const auto& item : packages.items()) {
      const auto* source = std::ranges::find(kPackageSources, item.key(), &PackageSource::key);
      if (source == kPackageSources.end())
        fail("packages come from 'debian', 'conda' or 'npm', not " + mention(item.key()));
      text.append(text.empty() ? "" : " && ").append(source->install_command);
      for (const std::string& package : words(item.value(), item.key()))
        text.append(" ").append(package);
    }
    return text;
  }

  fs::path folder_;
  fs::path file_;
};

/// The sorted names of the folders in `adapters` that hold a manifest.
std::vector<std::string> adapter_names(const fs::path& adapters) {
  std::error_code error;
  const fs::directory_iterator entries(adapters, error);
  if (error)
    throw InputError(adapters.string(), 0, "cannot list the bundled adapters: " + error.message());
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : entries) {
    if (fs::exists(entry.path() / kManifestFile, error))
      names.push_back(entry.path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace

std::vector<std::string> BundledAdapter::command(const std::string& other_interpreter) const {
  std::vector<std::string> words = usual_command;
  if (!other_interpreter.empty()) words.front() = other_interpreter;
  return words;
}

std::vector<BundledAdapter> bundled_adapters(const fs::path& scripts_folder) {
  const fs::path folder = scripts_folder / kAdaptersFolder;
  std::vector<BundledAdapter> adapters;
  for (const std::string& name : adapter_names(folder))
    adapters.push_back(ManifestReader(folder / name).read());
  return adapters;
}

BundledAdapter find_bundled_adapter(const fs::path& scripts_folder, std::string_view name) {
  const fs::path folder = scripts_folder / kAdaptersFolder;
  const std::vector<std::string> names = adapter_names(folder);
  if (std::ranges::find(names, name) != names.end()) return ManifestReader(folder / name).read();
  const std::vector<std::string_view> candidates(names.begin(), names.end());
  throw std::invalid_argument("there is no bundled adapter " + mention(name) +
                              " ('c3check adapters' lists them)" + did_you_mean(name, candidates));
}

}  // namespace c3::check
