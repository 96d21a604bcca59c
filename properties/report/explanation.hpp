#pragma once

#include "c3/hierarchy/hier_format.hpp"
#include "c3/linearize/linearization.hpp"

namespace c3::check {

/// How the order of `id` comes about, step by step, or why it has none and what would cure that.
/// `source` names the file in which the document's lines are.
std::string explain(const Document& document, std::string_view source, const Linearization& orders,
                    ClassId id);

/// The class and its ancestors in Graphviz's DOT, with base order, places in the order, and any
/// conflict marked.
std::string draw(const Hierarchy& hierarchy, const Linearization& orders, ClassId id);

}  // namespace c3::check
