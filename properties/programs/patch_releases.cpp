#include "properties/programs/patch_releases.hpp"

#include <algorithm>

#include "properties/cases/python_names.hpp"

namespace c3::check {
namespace {

/// What a class and its ancestors have, as far as these rules care.
struct Ancestry {
  bool is_enumeration = false;
  bool is_flag = false;
  bool has_builtin = false;
  bool has_init = false;
  /// One of them names a metaclass that derives from EnumMeta.
  bool names_enum_metaclass = false;
};

bool is_enum_metaclass(const Program& program, const Use& metaclass) {
  const auto is_enum_meta = [](const Use& use) { return use.target == library("enum.EnumMeta"); };
  if (!metaclass.is_step()) return is_enum_meta(metaclass);
  const std::vector<bool> is_ancestor = ancestry_of(program, metaclass.step());
  for (std::size_t index = 0; index < is_ancestor.size(); ++index) {
    if (is_ancestor[index] && std::ranges::any_of(program.steps[index].uses, is_enum_meta))
      return true;
  }
  return false;
}

Ancestry survey(const Program& program, std::size_t last) {
  Ancestry found;
  const std::vector<bool> is_ancestor = ancestry_of(program, last);
  for (std::size_t index = 0; index < is_ancestor.size(); ++index) {
    if (!is_ancestor[index]) continue;
    const Step& step = program.steps[index];
    found.has_init |= step.method("__init__") != nullptr;
    found.names_enum_metaclass |= step.metaclass && is_enum_metaclass(program, *step.metaclass);
    for (const Use& use : step.uses) {
      if (use.is_step()) continue;
      const LibraryName& entry = library_name(use.target);
      found.is_enumeration |= entry.traits.has(Trait::enumeration) && !entry.is_metaclass;
      found.is_flag |= entry.name == "Flag";
      found.has_builtin |= entry.traits.has(Trait::builtin);
    }
  }
  return found;
}

}  // namespace

bool differs_between_patch_releases(const Program& program, std::size_t step) {
  const Step& declared = program.steps[step];
  if (declared.verb != Verb::define) return false;
  const Ancestry own = survey(program, step);
  // Early releases of 3.11 take a mixin with `__init__` for a data type.
  if (own.is_enumeration && own.has_init) return true;
  // Those of 3.11 and 3.12 do arithmetic on a flag's member after the mixin has converted it.
  if (own.is_flag && own.has_builtin && declared.constant) return true;
  // Those of 3.11 want Enum itself above any base that has its metaclass.
  return std::ranges::any_of(declared.uses, [&](const Use& use) {
    const Ancestry base = use.is_step() ? survey(program, use.step()) : Ancestry();
    return base.names_enum_metaclass && !base.is_enumeration;
  });
}

}  // namespace c3::check
