#pragma once

#include "c3/hierarchy/hier_format.hpp"
#include "c3/linearize/status.hpp"

namespace c3 {

/// Appends the `.mro` line of one class. `order` is any range of ids.
template <typename Ids>
void append_mro_line(std::string& out, const Hierarchy& hierarchy, ClassId id, Status status,
                     const Ids& order) {
  out.append(hierarchy.name(id)).push_back(':');
  if (status != Status::ok) out.append(" !").append(to_string(status));
  for (const ClassId member : order) {
    out.push_back(' ');
    out.append(hierarchy.name(member));
  }
  out.push_back('\n');
}

/// Reads the `.mro` text that belongs to `document`: one Resolution for each declared class, with
/// no classes for a rejection. Throws InputError.
std::vector<Resolution> parse_mro(std::string_view text, std::string_view source,
                                  const Document& document);

}  // namespace c3
