#pragma once

#include <iterator>

#include "c3/hierarchy/hierarchy.hpp"

namespace c3 {

namespace detail {
/// One entry of an order. Orders that end alike share their last cells.
struct Cell {
  ClassId id;
  std::uint32_t next;
};
/// A linked list of `length` cells, which starts at the cell with the index `first`.
struct List {
  std::uint32_t first = 0;
  std::uint32_t length = 0;
};
}  // namespace detail

/// A class, then its ancestors: a sized forward range, valid until its owner changes or dies.
class Order {
 public:
  class iterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = ClassId;
    using difference_type = std::ptrdiff_t;
    using pointer = const ClassId*;
    using reference = const ClassId&;

    iterator() = default;
    iterator(const detail::Cell* cells, std::uint32_t at, std::uint32_t left)
        : cells_(cells), at_(at), left_(left) {}

    C3_CHECKED reference operator*() const {
      C3_ASSERT(left_ != 0);
      return cells_[at_].id;
    }
    C3_CHECKED iterator& operator++() {
      C3_ASSERT(left_ != 0);
      at_ = cells_[at_].next;
      --left_;
      return *this;
    }
    C3_CHECKED iterator operator++(int) {
      const iterator before = *this;
      ++*this;
      return before;
    }
    // Iterators compare by the count of entries left, and not by cell. The processor then knows
    // where a loop ends without waiting for each link to load.
    bool operator==(const iterator& other) const { return left_ == other.left_; }

   private:
    const detail::Cell* cells_ = nullptr;
    std::uint32_t at_ = 0;
    std::uint32_t left_ = 0;
  };
  using const_iterator = iterator;
  using value_type = ClassId;

  Order() = default;
  Order(const detail::Cell* cells, std::uint32_t first, std::uint32_t size)
      : cells_(cells), first_(first), size_(size) {}

  [[nodiscard]] iterator begin() const { return {cells_, first_, size_}; }
  [[nodiscard]] iterator end() const { return {cells_, 0, 0}; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  C3_CHECKED [[nodiscard]] ClassId front() const {
    C3_ASSERT(!empty());
    return *begin();
  }
  C3_CHECKED [[nodiscard]] ClassList to_vector() const { return {begin(), end()}; }

 private:
  const detail::Cell* cells_ = nullptr;
  std::uint32_t first_ = 0;
  std::uint32_t size_ = 0;
};

}  // namespace c3
