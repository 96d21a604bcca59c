#include "properties/generators/shapes.hpp"

#include <mutex>

namespace c3::check {
namespace {

/// Units of work begin where this many classes are finished.
constexpr std::size_t kUnitClasses = 5;

/// All shapes of one size, each as its base lists end to end, every list closed by kListEnd.
class ShapeTable final : ShapeWalk {
 public:
  explicit ShapeTable(std::size_t classes) : ShapeWalk(classes), classes_(classes) { run(); }

  void copy(std::size_t index, Case& out) const {
    out.reset(classes_);
    const std::uint8_t* next = &bytes_[starts_[index]];
    for (ClassDecl& declared : out.classes) {
      for (; *next != kListEnd; ++next) declared.bases.push_back(*next);
      ++next;
    }
    out.ask_all();
  }

 private:
  static constexpr std::uint8_t kListEnd = 0xFF;

  void on_shape() override {
    copy_shape(shape_);
    starts_.push_back(bytes_.size());
    for (const ClassDecl& declared : shape_.classes) {
      for (const ClassId base : declared.bases) bytes_.push_back(static_cast<std::uint8_t>(base));
      bytes_.push_back(kListEnd);
    }
  }

  std::size_t classes_;
  Case shape_;
  std::vector<std::size_t> starts_;
  std::vector<std::uint8_t> bytes_;
};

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

void ShapeWalk::copy_shape(Case& out) const {
  out.reset(classes_);
  for (std::size_t id = 0; id < classes_; ++id)
    out.classes[id].bases.assign(finished_[id].ids.data(),
                                 finished_[id].ids.data() + finished_[id].count);
  out.ask_all();
}

std::size_t small_shape(std::size_t index, Case& out) {
  static std::array<std::once_flag, kShapeCounts.size()> built;
  static std::array<std::unique_ptr<const ShapeTable>, kShapeCounts.size()> tables;
  std::size_t classes = 1;
  while (index >= kShapeCounts.at(classes)) index -= kShapeCounts[classes++];
  std::call_once(built[classes],
                 [&] { tables[classes] = std::make_unique<const ShapeTable>(classes); });
  tables[classes]->copy(index, out);
  return classes;
}

}  // namespace c3::check
