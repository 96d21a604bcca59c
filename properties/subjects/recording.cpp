#include "properties/subjects/recording.hpp"

#include "properties/cases/packing.hpp"

namespace c3::check {
namespace {

/// About 100,000 small cases. A log that is full is let go, and a new one begins.
constexpr std::size_t kMostBytes = std::size_t{32} << 20;

}  // namespace

Recording::Mark Recording::Mark::advanced(std::size_t cases) const {
  Mark later = *this;
  later.position_ += cases;
  return later;
}

std::optional<History> Recording::Mark::history() const {
  if (!log_) return std::nullopt;
  History history{std::vector<std::vector<Case>>(request_ + 1), position_};
  for (std::size_t i = 0; i <= request_; ++i) unpack(log_->requests[i], history.requests[i]);
  return history;
}

Recording::Mark Recording::add(std::span<const Case> request) {
  if (!log_ || log_->bytes > kMostBytes) log_ = std::make_shared<Log>();
  pack(request, packed_);
  log_->requests.push_back(packed_);
  log_->bytes += packed_.size();
  Mark mark;
  mark.log_ = log_;
  mark.request_ = log_->requests.size() - 1;
  mark.request_size_ = request.size();
  mark.cases_before_request_ = cases_;
  cases_ += request.size();
  return mark;
}

}  // namespace c3::check
