// The parts of Python that a program may use. A subject can have any of them left out, a generator
// picks a few for each program, and a known entry names them with `with=`.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace c3::check {

enum class Trait : std::uint8_t {
  explicit_object,
  builtin,
  exception,
  slots,
  weakref_slot,
  dict_slot,
  metaclass,
  abc,
  collection_abc,
  abstract_method,
  generic,
  subscript,
  typing_alias,
  type_parameter,
  protocol,
  enumeration,
  constant,
  named_tuple,
  typed_dict,

  alias,
  nested,
  same_name,
  redefinition,
  modules,
  qualified_name,
  import_alias,
  star_import,
  import_cycle,
  stub,
  stub_import,

  call,
  create,
  init,
  special_method,
  descriptor,
  class_call,
  super_call,
  chain,
  odd_self,
  class_method,
  order,
  type_of,
};

/// By the value of a Trait.
inline constexpr auto kTraitNames = std::to_array<std::string_view>({
    "explicit-object",
    "builtin",
    "exception",
    "slots",
    "weakref-slot",
    "dict-slot",
    "metaclass",
    "abc",
    "collection-abc",
    "abstract-method",
    "generic",
    "subscript",
    "typing-alias",
    "type-parameter",
    "protocol",
    "enum",
    "constant",
    "named-tuple",
    "typed-dict",
    "alias",
    "nested",
    "same-name",
    "redefinition",
    "modules",
    "qualified-name",
    "import-alias",
    "star-import",
    "import-cycle",
    "stub",
    "stub-import",
    "call",
    "create",
    "init",
    "special-method",
    "descriptor",
    "class-call",
    "super-call",
    "chain",
    "odd-self",
    "class-method",
    "order",
    "type-of",
});
static_assert(kTraitNames.size() == static_cast<std::size_t>(Trait::type_of) + 1);

class Traits {
 public:
  constexpr Traits() = default;
  constexpr Traits(std::initializer_list<Trait> traits) {
    for (const Trait trait : traits) add(trait);
  }

  constexpr void add(Trait trait, bool if_so = true) {
    bits_ |= std::uint64_t{if_so} << static_cast<unsigned>(trait);
  }
  constexpr void add(Traits more) { bits_ |= more.bits_; }
  [[nodiscard]] constexpr bool has(Trait trait) const { return meets({trait}); }
  [[nodiscard]] constexpr bool meets(Traits others) const { return (bits_ & others.bits_) != 0; }
  [[nodiscard]] constexpr bool includes(Traits others) const {
    return others.without(*this).empty();
  }
  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  [[nodiscard]] constexpr Traits without(Traits others) const {
    others.bits_ = bits_ & ~others.bits_;
    return others;
  }

  void for_each_name(const auto& visit) const {
    for (std::size_t trait = 0; trait < kTraitNames.size(); ++trait) {
      if (has(static_cast<Trait>(trait))) visit(kTraitNames[trait]);
    }
  }

 private:
  std::uint64_t bits_ = 0;
};

}  // namespace c3::check
