// Cases as bytes, for fuzzers. Any bytes decode, and fewer bytes mean a simpler case.
//
// A hierarchy is a run of records, each a tag byte and then numbers (base 128, low digits first):
//
//   tag bits 0-2  how many bases; 7 means 7 plus a number that follows
//   tag bit 3     the bases may be any class, so later ones too; otherwise they are earlier ones
//   tag bit 4     the class is classic
//   tag bit 5     a number follows that picks an awkward name
//   tag bit 6     no class, but a change of bases; a number follows that picks its class
//   tag bit 7     the class is repeated, as often as a number says and the length allows
//
// An earlier base is given by how far back it lies, 0 being the class just before. So a record
// means the same wherever it is moved, and a repeated one builds a chain or a ladder. Base order
// and redundant bases are kept, because C3 depends on both.
//
//   00 | 01 00 | 01 01 | 02 01 00     is     A:  B: A  C: A  D: B C
#pragma once

#include "properties/cases/case.hpp"

namespace c3::check {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

inline constexpr std::size_t kMostDecodedClasses = 400;

/// The result asks about every class, and needs `conform`.
void decode_hierarchy(ByteSpan bytes, HierarchyCase& out);
/// Decoding the result gives the same classes and rebases, apart from names that are not awkward
/// ones.
Bytes encode_hierarchy(const HierarchyCase& from);

/// Each statement is a byte for its action, one for its argument, one for its metaclass, one that
/// counts operands and members, and then a byte for each operand and two for each member.
Scenario decode_scenario(ByteSpan bytes);
Bytes encode_scenario(const Scenario& from);

}  // namespace c3::check
