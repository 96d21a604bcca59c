#include "properties/subjects/commands/workspace.hpp"

#include <fmt/os.h>

#include <thread>

#include "properties/budget/budget.hpp"
#include "properties/budget/interruption.hpp"
#include "properties/subjects/commands/spawn.hpp"

namespace c3::check {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kMostOutputBytes = std::uintmax_t{256} << 20;

}  // namespace

std::string CommandResult::tail() const {
  constexpr std::size_t kMostBytes = 1000;
  std::string text;
  for (std::string_view stream : {std::string_view(output), std::string_view(errors)}) {
    if (stream.size() > kMostBytes) {
      stream.remove_prefix(stream.size() - kMostBytes);
      if (const std::size_t end = stream.find('\n'); end + 1 < stream.size())
        stream.remove_prefix(end + 1);
    }
    text.append(stream).append(stream.empty() || stream.ends_with('\n') ? "" : "\n");
  }
  return text;
}

Workspace::Workspace() {
  std::string pattern = (fs::absolute(fs::temp_directory_path()) / "c3check-XXXXXX").string();
  if (::mkdtemp(pattern.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), "cannot make the folder " + pattern);
  root_ = pattern;
}

Workspace::~Workspace() {
  if (removal_.valid()) removal_.wait();
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

fs::path Workspace::lay_out(std::span<const SourceFile> files, const Workspace* caches) {
  const fs::path old = std::exchange(folder_, root_ / fmt::format("batch{}", folders_made_++));
  fs::create_directory(folder_);
  if (caches != nullptr)
    fs::copy(caches->root_, folder_, fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  for (const SourceFile& source : files) {
    fmt::file file((folder_ / source.name).string(), fmt::file::WRONLY | fmt::file::CREATE);
    for (std::string_view rest = source.text; !rest.empty();)
      rest.remove_prefix(file.write(rest.data(), rest.size()));
  }
  removal_ = std::async(std::launch::async, [old] {
    std::error_code ignored;
    fs::remove_all(old, ignored);
  });
  return folder_;
}

void Workspace::move_caches_to(const Workspace& caches) const {
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    if (entry.is_directory() && fs::exists(entry.path() / "CACHEDIR.TAG"))
      fs::rename(entry.path(), caches.root_ / entry.path().filename());
  }
}

CommandResult Workspace::run(std::span<const std::string> command, const fs::path& folder,
                             double seconds) {
  namespace process = boost::process;
  const std::array streams{root_ / "stdout", root_ / "stderr"};
  for (const fs::path& stream : streams) fs::remove(stream);
  std::optional<ProcessGroup> group;
  {
    const auto spawning = ProcessGroup::lock_for_spawning();
    spawn(command, group, process::start_dir = folder.string(), (process::std_in < process::null),
          (process::std_out > streams[0].string()), (process::std_err > streams[1].string()));
  }
  CommandResult result;
  const double start = real_clock().now();
  while (!group->has_exited() && !result.timed_out) {
    throw_if_interrupted();
    if (fs::file_size(streams[0]) + fs::file_size(streams[1]) > kMostOutputBytes)
      throw ProtocolError(
          fmt::format("the subject {} sent a flood of output", mention(command[0])));
    // Nothing signals its exit, so this looks up often enough to lose a fiftieth of the time.
    const double waited = real_clock().now() - start;
    std::this_thread::sleep_for(
        std::chrono::duration<double>(std::min(Budget::kPoll, waited / 50)));
    result.timed_out = waited > seconds;
  }
  result.ending = group->kill();
  result.output = read_file(streams[0]);
  result.errors = read_file(streams[1]);
  return result;
}

}  // namespace c3::check
