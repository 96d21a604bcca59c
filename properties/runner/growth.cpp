#include "properties/runner/growth.hpp"

#include <fmt/core.h>

#include <cmath>

namespace c3::check {
namespace {

/// Sizes are multiples of this, the size of one diamond.
constexpr std::size_t kUnit = 3;
constexpr std::size_t kFirstSize = 15;
constexpr std::size_t kLastSize = 2100;
/// Forty diamonds have 2^40 paths, so exponential growth shows by here, however fast the subject.
constexpr std::size_t kDecisiveSize = 120;
/// A careless C3 takes about the fourth power of the size. Above the first of these, growth is
/// looked into. It must be above the second to count as exponential.
constexpr double kSuspectPower = 4.5;
constexpr double kExponentialPower = 6;

std::string property_of(const Family& family) { return fmt::format("scaling/{}", family.name); }

struct Point {
  std::size_t size = 0;
  double seconds = 0;
};

class Measurement {
 public:
  Measurement(const Family& family, double seconds, Subject& subject)
      : checker(subject, select_laws(subject.features())),
        row{family.name},
        family_(family),
        subject_(subject),
        budget_(subject.budget()),
        end_(budget_.elapsed() + seconds),
        fixed_(subject.cost().fixed()),
        least_measurable_(Budget::least_measurable(fixed_, 0)) {}

  void run() {
    // Where each request is costly, the small sizes would tell too little to be worth theirs.
    const bool is_costly = Budget::is_costly_request(fixed_) && subject_.can_time_out();
    for (std::size_t size = is_costly ? kDecisiveSize : kFirstSize; size != 0; size = next_size()) {
      const bool may_explode = is_undecided();
      std::optional<double> seconds = time(family_, size, may_explode);
      const bool was_late = outcome_ == Outcome::too_slow || outcome_ == Outcome::timed_out;
      const bool is_suspect = seconds ? is_steep({size, *seconds}) : outcome_ == Outcome::too_slow;
      if (may_explode && is_suspect && look_into(size, seconds)) return;
      if (!seconds) {
        if (was_late) row.timed_out_at = size;
        break;
      }
      points_.push_back({size, *seconds});
      if (row.fails_at == 0) row.size = size;
      if (row.fails_at == 0) row.seconds = *seconds;
    }
    row.exponent = steady_power();
  }

  Checker checker;
  GrowthRow row;
  /// The time rose steeply, but no size could be timed well enough to say how.
  bool is_unclear = false;

 private:
  [[nodiscard]] double net(double seconds) const { return seconds - fixed_; }
  [[nodiscard]] bool is_measurable(double seconds) const {
    return net(seconds) >= least_measurable_;
  }
  [[nodiscard]] double power(const Point& from, const Point& to) const {
    return std::log(std::max(net(to.seconds), least_measurable_) /
                    std::max(net(from.seconds), least_measurable_)) /
           std::log(static_cast<double>(to.size) / static_cast<double>(from.size));
  }

  /// Whether it is still open if the growth is exponential.
  [[nodiscard]] bool is_undecided() const {
    return family_.control != nullptr && !has_looked_ &&
           (points_.empty() || points_.back().size < kDecisiveSize);
  }

  [[nodiscard]] bool is_telling(const Point& point) const {
    return net(point.seconds) >= Budget::telling_time(least_measurable_);
  }

  [[nodiscard]] bool is_steep(const Point& point) const {
    return is_telling(point) && (points_.empty() || power(points_.back(), point) > kSuspectPower);
  }

  /// 0 to stop.
  [[nodiscard]] std::size_t next_size() const {
    const Point& last = points_.back();
    // A subject that cannot be interrupted must never be handed a size that takes for ever.
    if (is_undecided()) return subject_.can_time_out() ? 2 * last.size : last.size + (2 * kUnit);
    // Time is taken to grow as the cube of the size.
    const std::size_t factor =
        64 * net(last.seconds) < fixed_ && Budget::is_costly_request(fixed_) ? 4 : 2;
    const double expected = fixed_ + (net(last.seconds) * std::pow(factor, 3));
    const bool goes_on = row.fails_at == 0 && last.size < kLastSize &&
                         budget_.elapsed() + expected < end_ && expected < budget_.timeout();
    return goes_on ? std::min(factor * last.size, kLastSize) : 0;
  }

  /// The subject's time for one member, or nothing if it gave no answer; `outcome_` says why.
  std::optional<double> time(const Family& family, std::size_t size, bool briefly) {
    // The first answer after a start is often slow, and must not be one that is measured.
    if (!subject_.is_warm()) ask(family_, kUnit, false);
    const std::size_t seen_before = checker.sightings.size();
    ask(family, size, briefly);
    if (&family == &family_ && row.fails_at == 0 && checker.sightings.size() != seen_before)
      row.fails_at = size;
    return outcome_ == Outcome::answered ? std::optional(checker.seconds()) : std::nullopt;
  }

  void ask(const Family& family, std::size_t size, bool briefly) {
    Random random(size);
    build_family(family, size, checker.features(), random, make_hierarchy(case_), oracle_);
    const double wait = budget_.growth_wait(fixed_, least_measurable_);
    checker.check_some({&case_, 1}, {.patience = briefly ? std::optional(wait) : std::nullopt});
    outcome_ = checker.answer(0).outcome;
  }

  /// The lesser timing counts, because a busy machine only ever adds time.
  void time_again(const Family& family, Point& point) {
    point.seconds = std::min(point.seconds, time(family, point.size, true).value_or(point.seconds));
  }

  /// Times a point again until that has stopped lowering it. A costly one gets fewer tries.
  void settle(Point& point) {
    constexpr double kNoticeably = 0.9;
    constexpr int kMostTries = 6;
    const int tries_in_vain = Budget::is_costly_request(fixed_) ? 1 : 3;
    for (int tries = 0, in_vain = 0; tries < kMostTries && in_vain < tries_in_vain; ++tries) {
      const double before = net(point.seconds);
      time_again(family_, point);
      in_vain = net(point.seconds) < kNoticeably * before ? 0 : in_vain + 1;
    }
  }

  Point timed(const Family& family, std::size_t size) {
    return {size, time(family, size, true).value_or(Budget::kUnlimited)};
  }

  void measure_fixed_cost() {
    std::array<double, 3> timings{};
    for (double& seconds : timings) seconds = time(family_, kUnit, false).value_or(fixed_);
    std::ranges::sort(timings);
    fixed_ = timings[0];
    least_measurable_ = Budget::least_measurable(fixed_, timings[1] - timings[0]);
  }

  /// Bisects below a size that was not answered, for one that is answered in a telling time.
  std::optional<Point> find_telling_point(std::size_t unanswered) {
    for (std::size_t quick = points_.empty() ? 0 : points_.back().size;
         quick + kUnit < unanswered;) {
      Point point = timed(family_, (quick + unanswered) / (2 * kUnit) * kUnit);
      if (point.seconds != Budget::kUnlimited && is_telling(point)) settle(point);
      if (point.seconds == Budget::kUnlimited) {
        unanswered = point.size;
      } else if (!is_telling(point)) {
        quick = point.size;
      } else {
        return point;
      }
    }
    // There is a step here. The whole timeout shows whether it is a hang, or only a long wait.
    if (const std::optional<double> seconds = time(family_, unanswered, false)) {
      Point point{unanswered, *seconds};
      settle(point);
      return point;
    }
    is_unclear = outcome_ == Outcome::too_slow;
    return std::nullopt;
  }

  /// Time has risen steeply at `size`. Returns whether it is exponential: it must be the paths that
  /// cost, and equal steps of size must multiply the time by equal factors. A power of the size,
  /// however shifted, gives ever smaller factors.
  bool look_into(std::size_t size, std::optional<double>& seconds) {
    constexpr double kLeastOverControl = 4;
    measure_fixed_cost();
    std::optional<Point> top = seconds ? Point{size, *seconds} : find_telling_point(size);
    if (seconds) settle(*top);
    if (seconds) seconds = top->seconds;
    // If it was only a stall of the machine, the question is still open.
    if (top && !is_telling(*top)) {
      if (!seconds) seconds = time(family_, size, false);
      return false;
    }
    has_looked_ = true;
    if (!top) return false;
    const Family control{.name = "", .build = family_.control};
    Point few_paths = timed(control, top->size);
    const auto paths_cost = [&] {
      return net(top->seconds) >= kLeastOverControl * net(few_paths.seconds);
    };
    if (!paths_cost()) time_again(control, few_paths);
    if (!paths_cost()) return false;
    // The paths do cost, so a "no" that noise has caused would be a false pass. The first "no"
    // therefore leaves the question open: if time rises steeply again, it is timed afresh.
    has_looked_ = std::exchange(has_had_a_no_, true);
    return multiplies_up_to(*top);
  }

  /// Finds a step of size that divides the time by three or more, and times two such steps down.
  bool multiplies_up_to(const Point& top) {
    constexpr double kLeastFactor = 3;
    const auto is_a_fraction = [&](const Point& point) {
      return net(top.seconds) >= kLeastFactor * net(point.seconds);
    };
    for (std::size_t step = kUnit; 2 * step < top.size;
         step += std::max(kUnit, step / (2 * kUnit) * kUnit)) {
      Point middle = timed(family_, top.size - step);
      // Noise can make a point look too slow. That matters only where a good step would be missed.
      if (!is_a_fraction(middle) && step > kUnit) settle(middle);
      if (!is_a_fraction(middle)) continue;
      Point bottom = timed(family_, middle.size - step);
      settle(bottom);
      settle(middle);
      if (is_a_fraction(middle)) return is_exponential(bottom, middle, top);
    }
    return false;
  }

  /// The three sizes are evenly spaced. If the growth is exponential, this records the failure.
  bool is_exponential(const Point& bottom, const Point& middle, const Point& top) {
    // How far the second factor may fall short of the first, as a share of its logarithm.
    constexpr double kSteadiness = 0.7;
    if (!is_measurable(bottom.seconds) || power(middle, top) <= kExponentialPower ||
        power(bottom, middle) <= kSuspectPower ||
        std::log(net(top.seconds) / net(middle.seconds)) <
            kSteadiness * std::log(net(middle.seconds) / net(bottom.seconds)))
      return false;
    row.exponential = true;
    row.size = top.size;
    row.seconds = top.seconds;
    Random random(top.size);
    build_family(family_, top.size, checker.features(), random, make_hierarchy(case_), oracle_);
    std::string times;
    for (const Point& point : {bottom, middle, top})
      times += fmt::format("{}{:.3f} s at size {}", times.empty() ? "" : ", ", point.seconds,
                           point.size);
    checker.sightings.push_back({{std::make_shared<Case>(case_),
                                  std::make_shared<Answer>(),
                                  {.law = property_of(family_),
                                   .symptom = Symptom::exponential,
                                   .detail = "time grows exponentially, as it does when a class is "
                                             "visited once for each path to it",
                                   .expected = "time polynomial in the size",
                                   .actual = times}}});
    return true;
  }

  /// The power of the size that the last three timings follow, if they do follow one.
  [[nodiscard]] std::optional<double> steady_power() const {
    constexpr double kMostDisagreement = 0.6;
    constexpr double kLeastPower = 0.5;
    if (points_.size() < 3) return std::nullopt;
    const std::span<const Point> last = std::span(points_).last(3);
    const double overall = power(last[0], last[2]);
    const bool is_steady =
        is_measurable(last[0].seconds) && net(last[0].seconds) > fixed_ / 10 &&
        std::abs(power(last[0], last[1]) - power(last[1], last[2])) <= kMostDisagreement;
    return is_steady && overall >= kLeastPower && overall <= kExponentialPower
               ? std::optional(overall)
               : std::nullopt;
  }

  const Family& family_;
  Subject& subject_;
  const Budget& budget_;
  double end_;
  /// The cost of any request at all, and the least time beyond it that is not noise.
  double fixed_;
  double least_measurable_;
  std::vector<Point> points_;
  bool has_looked_ = false;
  bool has_had_a_no_ = false;
  Outcome outcome_ = Outcome::answered;
  Case case_;
  Oracle oracle_;
};

}  // namespace

std::vector<std::string> property_names() {
  std::vector<std::string> names;
  for (const Law& law : all_laws()) names.emplace_back(law.name);
  for (const Family& family : families()) {
    if (family.probed) names.push_back(property_of(family));
  }
  return names;
}

std::vector<const Family*> measured_families(const Features& features,
                                             std::span<const std::string> globs) {
  std::vector<const Family*> selected;
  for (const Family& family : families()) {
    if (family.probed && (family.needs == nullptr || features.*family.needs) &&
        matches(globs, property_of(family)))
      selected.push_back(&family);
  }
  std::ranges::stable_partition(selected, &Family::many_paths);
  return selected;
}

const Family* many_paths_family_of(const Case& saved, const Features& features) {
  // A member has at most this many classes more than its size.
  constexpr std::size_t kMostExtra = 6;
  const auto* const hierarchy = std::get_if<HierarchyCase>(&saved);
  if (hierarchy == nullptr || hierarchy->size() < kFirstSize ||
      hierarchy->size() > 2 * kDecisiveSize)
    return nullptr;
  HierarchyCase member;
  Oracle oracle;
  for (const Family* const family : measured_families(features, {})) {
    for (std::size_t extra = 0; extra <= kMostExtra && family->many_paths; ++extra) {
      Random random(0);
      build_family(*family, hierarchy->size() - extra, features, random, member, oracle);
      if (content_hash(member) == content_hash(*hierarchy)) return family;
    }
  }
  return nullptr;
}

bool measure_growth(const Family& family, double seconds, Run& run,
                    const std::filesystem::path& origin) {
  Subject& subject = run.checker().subject();
  Measurement measurement(family, seconds, subject);
  std::vector<Sighting>& sightings = measurement.checker.sightings;
  try {
    measurement.run();
  } catch (...) {
    std::ranges::move(sightings, std::back_inserter(run.checker().sightings));
    throw;
  }
  run.report.growth.push_back(measurement.row);
  if (measurement.is_unclear) {
    run.report.missing.push_back(fmt::format(
        "time rises steeply on {}, and could not be measured there; raise --timeout", family.name));
  }
  for (KnownResult& known : run.report.known) {
    const Facts& pattern = known.entry.pattern;
    known.trigger_met |= pattern.symptom == Symptom::exponential && family.many_paths &&
                         measurement.row.size >= kDecisiveSize &&
                         pattern.has_any("rebase") == (family.needs == &Features::rebase);
  }
  return run.triage.consider(std::move(sightings), subject, origin);
}

}  // namespace c3::check
