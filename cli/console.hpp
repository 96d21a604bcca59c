// The program's surroundings: its output streams and its installed files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>

namespace c3::cli {

/// These write to standard output, and throw if the disk is full or the pipe closed.
void print(std::string_view text);
void flush();

/// Standard output is a terminal, and NO_COLOR is not set.
bool wants_colour();

/// Draws a bar on standard error; empty unless that is a terminal.
std::function<void(double, std::uint64_t)> progress_bar();
void erase_progress_bar();

std::filesystem::path own_executable();
/// Where the adapters and the importer are, relative to the executable.
std::filesystem::path scripts_folder();

}  // namespace c3::cli
