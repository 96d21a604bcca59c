#include "properties/runner/probes.hpp"

#include <fmt/core.h>

#include <cmath>

#include "properties/generators/families.hpp"

namespace c3::check {
namespace {

constexpr std::size_t kFirstSize = 6;
constexpr std::size_t kLastSize = 2100;
/// Exponential growth shows by this size, however fast the subject is.
constexpr std::size_t kExponentialRange = 130;
/// Growth counts as exponential above this power of the size. A careless C3 is about the fourth.
constexpr double kExponentialPower = 6;

std::string property_of(const Family& family) { return fmt::format("scaling/{}", family.name); }

class Probe {
 public:
  Probe(std::size_t family, double seconds, Subject& subject, Triage& triage)
      : family_(families()[family]),
        seconds_(seconds),
        checker_(subject, select_laws(subject.features())),
        triage_(triage) {
    row_.family = family_.name;
  }

  GrowthRow run() {
    bool careful = false;
    for (std::size_t size = kFirstSize;;) {
      const Outcome outcome = measure(size);
      if (!failures_.empty()) return report_failure(size);
      if (outcome == Outcome::timed_out && !careful && size <= kExponentialRange &&
          !points_.empty()) {
        careful = true;
      } else if (outcome != Outcome::answered) {
        if (outcome == Outcome::timed_out) row_.timed_out_at = size;
        return row_;
      } else if (const std::optional<std::size_t> start = exponential_since()) {
        return report_exponential(*start);
      }
      const Point last = points_.back();
      const bool small_step = last.size <= kExponentialRange &&
                              (careful || row_.exponent.value_or(0) > kExponentialPower - 2);
      const bool gradual = family_.many_paths && last.size <= kExponentialRange;
      size = small_step ? last.size + 3 + (last.size / 48 * 3)
             : gradual  ? last.size + std::max<std::size_t>(3, last.size / 12 * 3)
                        : std::min(2 * last.size, kLastSize);
      const double expected = last.seconds + (net(last) * (small_step ? 2 : 7));
      if (last.size == kLastSize || stopwatch_.seconds() + expected > seconds_) return row_;
    }
  }

 private:
  struct Point {
    std::size_t size;
    double seconds;
  };

  /// Without the cost of any request at all.
  [[nodiscard]] double net(const Point& point) const { return point.seconds - baseline_; }
  [[nodiscard]] bool is_measurable(const Point& point) const {
    return net(point) > std::max(baseline_ / 2, 0.0005);
  }
  [[nodiscard]] double power(const Point& from, const Point& to) const {
    return std::log(net(to) / net(from)) /
           std::log(static_cast<double>(to.size) / static_cast<double>(from.size));
  }

  double ask(std::size_t size) {
    Random random(size);
    build_family(family_, size, checker_.features(), random, case_, oracle_);
    failures_.clear();
    const double before = checker_.subject().busy_seconds();
    checker_.check_some({&case_, 1}, failures_, Depth::none);
    // Here a slow answer is something to measure, not a hang.
    std::erase_if(failures_, [](const Failure& failure) {
      return failure.violation.symptom == Symptom::hang;
    });
    return checker_.subject().busy_seconds() - before;
  }

  /// The lesser timing counts, because a busy machine only ever adds time.
  void time_again(Point& point) { point.seconds = std::min(point.seconds, ask(point.size)); }

  Outcome measure(std::size_t size) {
    Point point{size, ask(size)};
    const Outcome outcome = checker_.answer(0).outcome;
    if (outcome != Outcome::answered || !failures_.empty()) return outcome;
    if (size <= kExponentialRange && point.seconds < seconds_ / 8) time_again(point);
    baseline_ = points_.empty() ? point.seconds : std::min(baseline_, point.seconds);
    const bool comparable =
        !points_.empty() && is_measurable(points_.back()) && is_measurable(point);
    row_.exponent = comparable ? std::optional(power(points_.back(), point)) : std::nullopt;
    row_.size = size;
    row_.seconds = point.seconds;
    points_.push_back(point);
    return outcome;
  }

  /// The start of a run of three or more steadily steep points that ends in a slow one.
  std::optional<std::size_t> exponential_since() {
    Point& last = points_.back();
    if (last.size > kExponentialRange + 20 || net(last) < 0.15) return std::nullopt;
    for (std::size_t i = points_.size() - 1; i-- > 0;) {
      const auto steady = [&] {
        return is_measurable(points_[i]) &&
               power(points_[i], points_[i + 1]) >= kExponentialPower / 2;
      };
      if (!steady()) time_again(points_[i]);
      if (!steady()) break;
      const auto steep = [&] {
        return net(last) >= 8 * net(points_[i]) && power(points_[i], last) > kExponentialPower;
      };
      if (i + 2 >= points_.size() || !steep()) continue;
      time_again(last);
      return steep() ? std::optional(i) : std::nullopt;
    }
    return std::nullopt;
  }

  GrowthRow report_exponential(std::size_t start) {
    std::string times;
    for (const Point& point : std::span(points_).subspan(start))
      times += fmt::format("{}{:.3f} s at size {}", times.empty() ? "" : ", ", point.seconds,
                           point.size);
    row_.exponential = true;
    triage_.consider({case_,
                      checker_.answer(0),
                      {.law = property_of(family_),
                       .symptom = Symptom::exponential,
                       .detail = "time grows exponentially, as it does when a class is visited "
                                 "once for each path to it",
                       .expected = "time polynomial in the size",
                       .actual = times}},
                     checker_);
    return row_;
  }

  GrowthRow report_failure(std::size_t size) {
    Failure smallest = std::move(failures_.front());
    for (std::size_t passing = row_.size;
         passing >= kFirstSize && passing + 1 < size && stopwatch_.seconds() < seconds_;) {
      const std::size_t middle = (passing + size) / 2;
      ask(middle);
      (failures_.empty() ? passing : size) = middle;
      if (!failures_.empty()) smallest = std::move(failures_.front());
    }
    row_.fails_at = size;
    triage_.consider(smallest, checker_);
    return row_;
  }

  const Family& family_;
  double seconds_;
  Stopwatch stopwatch_;
  Checker checker_;
  Triage& triage_;
  GrowthRow row_;
  std::vector<Point> points_;
  double baseline_ = 0;
  Case case_;
  Oracle oracle_;
  std::vector<Failure> failures_;
};

}  // namespace

std::vector<std::size_t> select_probes(const Features& features,
                                       std::span<const std::string> globs) {
  std::vector<std::size_t> selected;
  for (std::size_t i = 0; i < families().size(); ++i) {
    const Family& family = families()[i];
    if (family.probed && (family.needs == nullptr || features.*family.needs) &&
        matches(globs, property_of(family)))
      selected.push_back(i);
  }
  // Exponential growth is a finding and the rest only figures, so those families get their time
  // first.
  std::ranges::stable_partition(selected, [](std::size_t i) { return families()[i].many_paths; });
  return selected;
}

GrowthRow probe_family(std::size_t family, double seconds, Subject& subject, Triage& triage,
                       Pacer& pacer) {
  const GrowthRow row = Probe(family, seconds, subject, triage).run();
  if (row.exponential || row.size > kExponentialRange) pacer.record_growth(family, row.exponential);
  return row;
}

}  // namespace c3::check
