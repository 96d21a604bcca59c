#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "c3/text/text.hpp"

namespace c3 {

/// `key`, `key=word` or `key="any text"`, between the brackets after a name.
struct Attribute {
  std::string key;
  std::string value;
  bool operator==(const Attribute&) const = default;
};

/// One line of the form `name [attributes]: words`, which all our text formats share.
struct Declaration {
  std::string_view name;
  std::vector<Attribute> attributes;
  /// A word may begin with `!`, as the rejections of `.mro` files do.
  std::vector<std::string_view> words;
};

enum class Hyphens : bool { refused, allowed };
/// Whether a word after the colon may end in one name in brackets, as `A[int]` does.
enum class Subscripts : bool { refused, allowed };

/// Reads the next declaration, skipping blank lines; false at the end. Throws InputError.
bool read_declaration(TextLines& lines, Declaration& declaration,
                      Hyphens in_names = Hyphens::refused,
                      Subscripts in_words = Subscripts::refused);

/// Whether `name` can be written without quotes.
bool is_plain_name(std::string_view name);

/// Appends the declaration as one line. Its name and words must be plain.
void write_declaration(std::string& out, const Declaration& declaration);

}  // namespace c3
