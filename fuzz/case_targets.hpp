// What the three targets that decode to a Case have in common.
#pragma once

#include "properties/generators/codec.hpp"
#include "properties/runner/checker.hpp"

namespace c3::fuzzing {

enum class CaseKind : std::uint8_t { hierarchy, rebases, scenario };

/// Each target that uses the structural mutator defines this.
CaseKind target_kind();

/// Makes `decoded` a case that our engines can be asked.
void decode_case(CaseKind kind, check::ByteSpan bytes, check::Case& decoded);

/// The first law that our engines break on the case, if any. `thorough` runs every law; otherwise
/// the engines are compared with the oracle and with each other, and the other laws take turns.
std::optional<check::Failure> find_failure(check::Case& asked, bool thorough);

/// The body of a target: on a failure it prints the case and aborts.
int fuzz_case(CaseKind kind, check::ByteSpan bytes);

/// Changes the case that the bytes stand for in one structural way, and encodes it again. Returns
/// the new size, or 0 if the result would not fit.
std::size_t mutate_case(CaseKind kind, std::span<std::uint8_t> buffer, std::size_t size,
                        unsigned seed);

}  // namespace c3::fuzzing
