#include "properties/runner/search_job.hpp"

#include "properties/generators/families.hpp"

namespace c3::check {

void Coverage::add(const Coverage& other) {
  for (const auto& [generator, count] : other.answers) answers[generator] += count;
  for (std::size_t size = 0; size < kShapeCounts.size(); ++size) {
    shape_cases[size] += other.shape_cases[size];
    shapes[size] += other.shapes[size];
    has_gap[size] = has_gap[size] || other.has_gap[size];
  }
  left_out += other.left_out;
  too_many_paths += other.too_many_paths;
  slow_families.insert(other.slow_families.begin(), other.slow_families.end());
}

void SearchJob::take(std::uint64_t first, std::uint64_t end) {
  numbers_.clear();
  origins_.clear();
  done_ = 0;
  cases_.resize(std::max<std::size_t>(cases_.size(), end - first));
  for (std::uint64_t index = first; index < end; ++index) {
    const Origin origin = stream_.make(index, cases_[numbers_.size()], Pacer::kLargestUnpaced);
    if (origin.postponed) {
      pacer_.add(index, origin);
    } else {
      numbers_.push_back(index);
      origins_.push_back(origin);
    }
  }
}

void SearchJob::count(const Origin& origin, bool was_judged) {
  if (was_judged) ++coverage.answers[origin.generator];
  if (origin.generator != &kShapes) return;
  ++coverage.shape_cases[origin.size];
  coverage.shapes[origin.size] += was_judged && origin.completes_shape ? 1 : 0;
  coverage.has_gap[origin.size] = coverage.has_gap[origin.size] || !was_judged;
}

void SearchJob::check_taken() {
  // The cases that would hang are moved to the front, and passed over.
  const std::size_t end = std::min(numbers_.size(), done_ + checker_.subject().cost().batch_size());
  for (std::size_t i = done_; i < end; ++i) {
    if (!triggers.would_hang(cases_[i])) continue;
    ++coverage.left_out;
    // Its generator has given all the answer that it is going to.
    ++coverage.answers[origins_[i].generator];
    count(origins_[i], false);
    std::swap(cases_[i], cases_[done_]);
    std::swap(numbers_[i], numbers_[done_]);
    std::swap(origins_[i], origins_[done_++]);
  }
  if (done_ == end) return;
  const std::size_t checked =
      checker_.check_some(std::span(cases_).subspan(done_, end - done_),
                          {.depth = Depth::in_turn, .numbers = std::span(numbers_).subspan(done_)});
  for (std::size_t i = 0; i < checked; ++i, ++done_) {
    const bool was_judged = is_judged(checker_.answer(i).outcome);
    count(origins_[done_], was_judged);
    if (was_judged) triggers.note(cases_[done_]);
  }
}

bool SearchJob::check_paced() {
  const CostModel& cost = checker_.subject().cost();
  const std::vector<Pacer::Member> group = pacer_.next_group(cost);
  std::vector<Pacer::Member> members;
  std::vector<Case> cases;
  std::vector<std::uint64_t> numbers;
  for (const Pacer::Member& member : group) {
    Case made;
    stream_.make(member.index, made);
    if (triggers.would_hang(made)) {
      ++coverage.left_out;
    } else if (families()[member.origin.family].many_paths &&
               (avoids_many_paths || triggers.would_explode(made))) {
      ++coverage.too_many_paths;
    } else {
      members.push_back(member);
      cases.push_back(std::move(made));
      numbers.push_back(member.index);
    }
  }
  if (cases.empty()) return !group.empty();
  const std::size_t checked =
      checker_.check_some(cases, {.depth = Depth::in_turn, .numbers = numbers});
  pacer_.put_back(std::span(members).subspan(checked));
  if (checked == 0) return true;
  const Outcome last = checker_.answer(checked - 1).outcome;
  pacer_.record(std::span(members).first(checked),
                last != Outcome::too_slow && last != Outcome::timed_out, checker_.seconds(), cost);
  if (const std::size_t family = members[checked - 1].origin.family;
      last == Outcome::too_slow && families()[family].many_paths)
    coverage.slow_families.insert(family);
  for (std::size_t i = 0; i < checked; ++i) {
    if (!is_judged(checker_.answer(i).outcome)) continue;
    count(members[i].origin, true);
    triggers.note(cases[i]);
  }
  return true;
}

}  // namespace c3::check
