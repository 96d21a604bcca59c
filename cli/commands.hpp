// The commands, after their arguments are parsed. Each returns the exit status, or throws for
// status 2.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace c3::cli {

inline constexpr int kFinding = 1;
inline constexpr int kTrouble = 2;

/// What `verify`, `replay` and `enumerate` share.
struct CheckArguments {
  /// All of argv.
  std::vector<std::string> invocation;
  std::optional<std::string> adapter;
  std::string interpreter;
  std::vector<std::string> command;
  bool is_checker = false;
  bool is_runtime = false;
  /// "X.Y", or empty.
  std::string python;
  std::optional<std::size_t> jobs;
  std::optional<double> timeout;
  std::optional<std::size_t> max_findings;
  std::vector<std::string> only;
  std::vector<std::filesystem::path> known;
  std::filesystem::path write_known;
  bool no_bundled_known = false;
  std::filesystem::path out = "c3check-findings";
  bool json = false;
  std::filesystem::path junit;
};

struct VerifyArguments {
  std::optional<std::uint64_t> seed;
  std::optional<double> seconds;
  std::optional<std::uint64_t> cases;
};

struct EnumerateArguments {
  std::size_t classes = 0;
  std::string shard = "1/1";
  bool all_laws = false;
};

struct ExportArguments {
  std::vector<std::filesystem::path> paths;
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> cases;
  std::optional<std::size_t> classes;
  std::optional<std::string> root;
  std::vector<std::string> features;
};

struct ImportArguments {
  std::vector<std::string> paths;
  std::vector<std::string> modules;
  std::string out;
  std::string interpreter = "python3";
};

int run_verify(const CheckArguments& common, const VerifyArguments& arguments);
int run_replay(const CheckArguments& common, const std::vector<std::filesystem::path>& paths);
int run_enumerate(const CheckArguments& common, const EnumerateArguments& arguments);
int run_serve();

int run_mro(const std::filesystem::path& file, const std::vector<std::string>& classes,
            const std::string& order);
int run_explain(const std::filesystem::path& file, const std::string& name, bool dot);
int run_trace(const std::filesystem::path& file, const std::string& version, bool as_python);

int run_import(const ImportArguments& arguments);
int run_export(const ExportArguments& arguments);
int list_adapters();
int list_laws();

}  // namespace c3::cli
