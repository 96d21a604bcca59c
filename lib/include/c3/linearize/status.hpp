#pragma once

#include <array>

#include "c3/hierarchy/hierarchy.hpp"

namespace c3 {

/// Whether a class has an order. Where several rejections apply, the last listed is given.
enum class Status : std::uint8_t { ok, inconsistent, duplicate_base, bad_base, cycle };

inline constexpr std::array kRejections{Status::inconsistent, Status::duplicate_base,
                                        Status::bad_base, Status::cycle};

/// The word used in `.mro` files and the adapter protocol.
constexpr std::string_view to_string(Status status) {
  constexpr std::array<std::string_view, 5> kWords{"ok", "inconsistent", "duplicate-base",
                                                   "bad-base", "cycle"};
  return kWords[static_cast<std::size_t>(status)];
}

/// Why a class has no order.
struct Rejection {
  Status reason = Status::inconsistent;
  /// `inconsistent`: the heads of the unfinished chains, as CPython lists them.
  /// `duplicate_base`: the leftmost base that occurs again. `bad_base`: the first rejected base.
  ClassList classes;
  bool operator==(const Rejection&) const = default;
};

/// A class's outcome as a plain value.
struct Resolution {
  Status status = Status::ok;
  /// The order, or the classes of the Rejection.
  ClassList classes;
  bool operator==(const Resolution&) const = default;
};

}  // namespace c3
