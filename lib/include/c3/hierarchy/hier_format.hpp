#pragma once

#include <filesystem>

#include "c3/hierarchy/hierarchy.hpp"
#include "c3/text/syntax.hpp"

namespace c3 {

/// An attribute that leaves the hierarchy as it is: `name`, `root`, `implied` or `ask`.
struct Annotation {
  ClassId id = 0;
  Attribute attribute;
};

/// All that a `.hier` file holds.
struct Document {
  Hierarchy hierarchy;
  /// The line of each declared class. An undeclared `object` has the last id and no line.
  std::vector<std::uint32_t> lines;
  /// In order of class.
  std::vector<Annotation> annotations;
  /// The `[rebase]` lines, which are not applied to `hierarchy`.
  std::vector<BasesChange> changes;
};

/// These throw InputError. `source` names the text in messages; the path "-" is standard input.
Document parse_document(std::string_view text, std::string_view source = "<text>");
Document read_document(const std::filesystem::path& path);
Hierarchy parse_hierarchy(std::string_view text, std::string_view source = "<text>");
Hierarchy read_hierarchy(const std::filesystem::path& path);

/// A distinct plain name for each class: its own where that will do.
std::vector<std::string> file_names(const Hierarchy& hierarchy);

/// `.hier` text. A name that is repeated or not plain is kept in a `name` attribute.
std::string format_hierarchy(const Hierarchy& hierarchy,
                             std::span<const Annotation> annotations = {},
                             std::span<const BasesChange> changes = {});

}  // namespace c3
