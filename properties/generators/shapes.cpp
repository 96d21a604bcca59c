#include "properties/generators/shapes.hpp"

#include <algorithm>
#include <memory>
#include <mutex>

namespace c3::check {
namespace {

/// Units of work begin where this many classes are finished.
constexpr std::size_t kUnitClasses = 5;

/// All shapes of one size, each as its base lists end to end, every list closed by kListEnd.
class ShapeTable final : ShapeWalk {
 public:
  explicit ShapeTable(std::size_t classes) : ShapeWalk(classes), classes_(classes) { run(); }

  void copy(std::size_t index, HierarchyCase& out) const {
    out.reset(classes_);
    const std::uint8_t* next = &bytes_[starts_[index]];
    for (ClassDecl& declared : out.classes) {
      for (; *next != kListEnd; ++next) declared.bases.push_back(*next);
      ++next;
    }
    out.ask_all();
  }

  /// For each shape, the root mixes of it and of all before it.
  std::vector<std::size_t> mixes_so_far;

 private:
  static constexpr std::uint8_t kListEnd = 0xFF;

  void on_shape() override {
    copy_shape(shape_);
    mixes_so_far.push_back((starts_.empty() ? 0 : mixes_so_far.back()) + count_root_mixes(shape_));
    starts_.push_back(bytes_.size());
    for (const ClassDecl& declared : shape_.classes) {
      for (const ClassId base : declared.bases) bytes_.push_back(static_cast<std::uint8_t>(base));
      bytes_.push_back(kListEnd);
    }
  }

  std::size_t classes_;
  HierarchyCase shape_;
  std::vector<std::size_t> starts_;
  std::vector<std::uint8_t> bytes_;
};

const ShapeTable& table_of(std::size_t classes) {
  static std::array<std::once_flag, kShapeCounts.size()> built;
  static std::array<std::unique_ptr<const ShapeTable>, kShapeCounts.size()> tables;
  std::call_once(built.at(classes),
                 [&] { tables[classes] = std::make_unique<const ShapeTable>(classes); });
  return *tables[classes];
}

}  // namespace

ShapeWalk::ShapeWalk(std::size_t classes) : classes_(classes) {
  if (classes == 0 || classes > kMostShapeClasses)
    throw std::out_of_range("a shape has 1 to 9 classes");
}

void ShapeWalk::run() {
  units_ = 0;
  if (classes_ > 1 || claim(0)) extend(0, 1);
}

// These three recurse once for each edge of one shape, so at most 36 deep.
// NOLINTBEGIN(misc-no-recursion)
void ShapeWalk::extend(std::size_t depth, std::size_t started) {
  if (depth > 0 || started == classes_) finish(depth, started);
  for (ClassId base = 0; base < oracle_.size(); ++base) {
    if ((open_[depth].members >> base & 1U) == 0) extend_with(base, depth, started);
  }
  if (started < classes_) {
    open_[depth + 1] = {};
    extend(depth + 1, started + 1);
  }
}

void ShapeWalk::extend_with(ClassId base, std::size_t depth, std::size_t started) {
  BaseList& list = open_[depth];
  list.ids[list.count++] = base;
  list.members ^= 1U << base;
  extend(depth, started);
  list.members ^= 1U << base;
  --list.count;
}

void ShapeWalk::finish(std::size_t depth, std::size_t started) {
  const ClassId id = oracle_.size();
  const BaseList& list = finished_[id] = open_[depth];
  const ClassSpan bases(list.ids.data(), list.count);
  const bool has_order = oracle_.declare(bases) == Status::ok;
  if (depth == 0 ||
      (has_order && (id + 1 != std::min(kUnitClasses, classes_ - 1) || claim(units_++)))) {
    on_declare(bases);
    if (depth == 0) {
      on_shape();
    } else {
      extend_with(id, depth - 1, started);
      open_[depth] = list;
    }
    on_retract();
  }
  oracle_.retract();
}
// NOLINTEND(misc-no-recursion)

void ShapeWalk::copy_shape(HierarchyCase& out) const {
  out.reset(classes_);
  for (std::size_t id = 0; id < classes_; ++id)
    out.classes[id].bases.assign(finished_[id].ids.data(),
                                 finished_[id].ids.data() + finished_[id].count);
  out.ask_all();
}

std::size_t small_shape(std::size_t index, HierarchyCase& out) {
  std::size_t classes = 1;
  while (index >= kShapeCounts.at(classes)) index -= kShapeCounts[classes++];
  table_of(classes).copy(index, out);
  return classes;
}

std::size_t count_root_mixes(const HierarchyCase& shape) {
  return std::size_t{1} << std::ranges::count(shape.classes, ClassList(), &ClassDecl::bases);
}

void add_root(HierarchyCase& shape, std::size_t mix) {
  insert_class(shape, 0, {});
  shape.rooted = true;
  for (ClassDecl& declared : std::span(shape.classes).subspan(1)) {
    if (!declared.bases.empty()) continue;
    declared.bases = {0};
    declared.implied_root = mix % 2 == 1;
    mix /= 2;
  }
}

ShapeList::ShapeList(std::size_t classes, bool rooted) : classes_(classes), rooted_(rooted) {}

std::size_t ShapeList::size() const {
  return rooted_ ? table_of(classes_).mixes_so_far.back() : kShapeCounts[classes_];
}

bool ShapeList::make(std::size_t index, HierarchyCase& out) const {
  const ShapeTable& table = table_of(classes_);
  if (!rooted_) {
    table.copy(index, out);
    return true;
  }
  const auto shape = std::ranges::upper_bound(table.mixes_so_far, index);
  table.copy(shape - table.mixes_so_far.begin(), out);
  add_root(out, count_root_mixes(out) - (*shape - index));
  return index + 1 == *shape;
}

}  // namespace c3::check
