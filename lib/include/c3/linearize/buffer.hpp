#pragma once

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

#include "c3/text/assert.hpp"

namespace c3::detail {

/// Growable, uninitialized storage. The engine uses it in place of std::vector for two reasons: it
/// does not spend time zeroing new room, and it grows with realloc, which can extend a large block
/// without holding the old and the new copy in memory at once.
template <typename T>
  requires std::is_trivially_copyable_v<T>
class Buffer {
 public:
  Buffer() = default;
  Buffer(const Buffer& other) {
    if (other.capacity_ == 0) return;
    reallocate(other.capacity_);
    std::memcpy(data_, other.data_, capacity_ * sizeof(T));
  }
  Buffer(Buffer&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)), capacity_(std::exchange(other.capacity_, 0)) {}
  Buffer& operator=(Buffer other) noexcept {
    std::swap(data_, other.data_);
    std::swap(capacity_, other.capacity_);
    return *this;
  }
  ~Buffer() { std::free(data_); }

  /// Makes room for `count` items, keeping the contents. Growth is geometric.
  void reserve(std::size_t count) {
    if (count > capacity_) [[unlikely]]
      reallocate(std::max(count, 2 * capacity_));
  }
  void reallocate(std::size_t count) {
    void* const grown = std::realloc(data_, count * sizeof(T));
    if (grown == nullptr) throw std::bad_alloc();
    data_ = static_cast<T*>(grown);
    capacity_ = count;
  }

  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  T* data() { return data_; }
  [[nodiscard]] const T* data() const { return data_; }
  C3_CHECKED T& operator[](std::size_t index) {
    C3_ASSERT(index < capacity_);
    return data_[index];
  }
  C3_CHECKED const T& operator[](std::size_t index) const {
    C3_ASSERT(index < capacity_);
    return data_[index];
  }

 private:
  T* data_ = nullptr;
  std::size_t capacity_ = 0;
};

}  // namespace c3::detail
