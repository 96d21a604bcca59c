#pragma once

#include "c3/hierarchy/hier_format.hpp"
#include "properties/cases/case.hpp"
#include "properties/cases/features.hpp"

namespace c3::check {

/// `.hier`, `.scenario` or `.program` text that reads back as the same case.
std::string format_case(const Case& written, const Features& features);

/// Throws InputError if the annotations make no sense.
HierarchyCase to_case(const Document& document, std::string_view source);

/// The extension of the file that holds such a case, without its dot.
std::string_view extension_of(const Case& saved);

/// In lower case, and without its dot.
std::string extension_of_file(const std::filesystem::path& path);
bool is_case_extension(std::string_view extension);

/// Reads text of the kind that has this extension. Throws InputError.
Case parse_case(std::string_view extension, std::string_view text, std::string_view source);
/// Reads a `.scenario` or `.program` file, or any other as a hierarchy. Throws InputError.
Case read_case(const std::filesystem::path& path);

/// Replaces the file in one step, making its folder if need be. Throws std::runtime_error.
void write_atomically(const std::filesystem::path& path, std::string_view text);

/// Saves the case in `folder`, named by `stem` and its content, with `remark` as a comment on top.
std::filesystem::path save_case(const std::filesystem::path& folder, std::string_view stem,
                                const Case& saved, const Features& features,
                                std::string_view remark);

}  // namespace c3::check
