#pragma once

#include <memory>

#include "properties/cases/case.hpp"

namespace c3::check {

/// The latest requests that the running copy of a subject was sent, kept as bytes in case a failure
/// turns out to need them.
class Recording {
  struct Log {
    std::vector<std::string> requests;
    std::size_t bytes = 0;
  };

 public:
  /// The place of one case. It keeps what came before it alive.
  class Mark {
   public:
    /// How many cases that copy of the subject was asked before this one.
    [[nodiscard]] std::size_t earlier_cases() const { return cases_before_request_ + position_; }
    /// The case had a fresh copy and a request to itself.
    [[nodiscard]] bool is_alone() const { return cases_before_request_ == 0 && request_size_ == 1; }
    /// The mark of a later case of the same request.
    [[nodiscard]] Mark advanced(std::size_t cases) const;
    /// Nothing for a mark that no recording gave.
    [[nodiscard]] std::optional<History> history() const;

   private:
    friend class Recording;
    std::shared_ptr<const Log> log_;
    std::size_t request_ = 0;
    std::size_t request_size_ = 0;
    std::size_t position_ = 0;
    std::size_t cases_before_request_ = 0;
  };

  /// A fresh copy has started.
  void reset() { *this = {}; }
  /// Returns the mark of the request's first case.
  Mark add(std::span<const Case> request);
  [[nodiscard]] bool is_empty() const { return cases_ == 0; }

 private:
  std::shared_ptr<Log> log_;
  std::size_t cases_ = 0;
  std::string packed_;
};

}  // namespace c3::check
