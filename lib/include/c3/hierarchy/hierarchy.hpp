#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "c3/text/assert.hpp"

namespace c3 {

/// A dense index in declaration order. It is the class's identity; a name is only a label.
using ClassId = std::uint32_t;
using ClassSpan = std::span<const ClassId>;
using ClassList = std::vector<ClassId>;
inline constexpr ClassId kNoClass = ~ClassId{0};

/// `classic` is a Python 2 old-style class, whose order is depth-first.
enum class Style : std::uint8_t { modern, classic };

/// New bases for a class that is already declared.
struct BasesChange {
  ClassId id = 0;
  ClassList bases;
  bool operator==(const BasesChange&) const = default;
};

/// Classes with ordered base lists. Repeated bases, forward references and cycles can all be
/// stored: judging them is the linearizer's job. Accessors require `id < size()`.
class Hierarchy {
 public:
  /// Declares a class. A base may be an id that is declared later.
  ClassId add(std::string_view name, ClassSpan bases = {}, Style style = Style::modern);
  ClassId add(std::string_view name, std::initializer_list<ClassId> bases,
              Style style = Style::modern) {
    return add(name, ClassSpan(bases.begin(), bases.size()), style);
  }
  /// Throws std::out_of_range if `id` is not declared.
  void set_bases(ClassId id, ClassSpan bases);
  /// Removes the last class. There must be one.
  void pop_back();
  void clear();

  [[nodiscard]] std::size_t size() const { return classes_.size(); }
  /// Valid until the hierarchy next changes, as is the result of `name`.
  C3_CHECKED [[nodiscard]] ClassSpan bases(ClassId id) const {
    C3_ASSERT(id < size());
    return {bases_.data() + classes_[id].first_base, classes_[id].base_count};
  }
  /// The base of a class that has exactly one, or else kNoClass. It is quicker than `bases`.
  C3_CHECKED [[nodiscard]] ClassId only_base(ClassId id) const {
    C3_ASSERT(id < size());
    return classes_[id].only_base;
  }
  C3_CHECKED [[nodiscard]] std::string_view name(ClassId id) const {
    C3_ASSERT(id < size());
    return {names_.data() + name_starts_[id], name_starts_[id + 1] - name_starts_[id]};
  }
  C3_CHECKED [[nodiscard]] Style style(ClassId id) const {
    C3_ASSERT(id < size());
    return classes_[id].style;
  }
  C3_CHECKED [[nodiscard]] bool is_classic(ClassId id) const { return style(id) == Style::classic; }
  /// The first class of that name, in linear time. NameIndex serves many look-ups.
  [[nodiscard]] std::optional<ClassId> find(std::string_view wanted) const;
  /// True only if every base is declared before its subclass. Constant time.
  [[nodiscard]] bool bases_come_first() const { return forward_references_ == 0; }

 private:
  struct Class {
    std::uint32_t first_base;
    std::uint32_t base_count;
    ClassId only_base;
    Style style;
  };

  std::uint32_t store(ClassSpan bases);
  [[nodiscard]] std::size_t count_forward(ClassId id) const;

  std::vector<Class> classes_;
  ClassList bases_;
  std::string names_;
  std::vector<std::size_t> name_starts_{0};
  std::size_t forward_references_ = 0;
};

}  // namespace c3
