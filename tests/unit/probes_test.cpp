// The scaling probes, on subjects whose times are made up, so that nothing here depends on a clock.
#include "properties/runner/probes.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace c3::check {
namespace {

class PretendSubject final : public Subject {
 public:
  PretendSubject(std::function<double(double)> seconds_for, std::uint64_t seed)
      : seconds_for_(std::move(seconds_for)), noise_(seed) {}

  [[nodiscard]] const Features& features() const override { return features_; }
  [[nodiscard]] std::size_t batch_size() const override { return 1; }
  [[nodiscard]] bool can_time_out() const override { return true; }
  std::size_t answer(std::span<const Case> cases, std::span<Answer> answers,
                     Patience /*patience*/) override {
    // A busy machine: one answer in four takes up to four times as long.
    const double seconds =
        seconds_for_(cases[0].size()) * (noise_.one_in(4) ? noise_.between(1, 4) : 1);
    answers[0].clear();
    engine_(cases[0], answers[0]);
    if (seconds > 3) answers[0].fail(Outcome::timed_out, "");
    add_busy_seconds(std::min(seconds, 3.0));
    return 1;
  }

 private:
  Features features_;
  AnswerFunction engine_ = engine_function();
  std::function<double(double)> seconds_for_;
  Random noise_;
};

std::size_t findings_in_twenty_runs(const std::function<double(double)>& seconds_for) {
  std::size_t findings = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    PretendSubject subject(seconds_for, seed);
    const RunOptions options;
    Report report = open_report(subject.features(), options);
    Triage triage(report, options);
    Pacer pacer(1e6, true);
    probe_family(
        select_probes(subject.features(), std::vector<std::string>{"scaling/diamonds"}).at(0), 1e6,
        subject, triage, pacer);
    findings += report.findings.size();
  }
  return findings;
}

TEST(Probes, FindExponentialGrowthInQuickAndSlowSubjects) {
  for (const double per_path : {1e-9, 1e-6, 1e-4}) {
    EXPECT_EQ(findings_in_twenty_runs(
                  [=](double size) { return 0.001 + (per_path * std::exp2(size / 3)); }),
              20)
        << per_path;
  }
}

TEST(Probes, RaiseNoAlarmOnPolynomialsOrCliffs) {
  for (const double scale : {1e-7, 1e-6, 1e-5}) {
    EXPECT_EQ(
        findings_in_twenty_runs([=](double size) { return 0.001 + (scale * std::pow(size, 3)); }),
        0)
        << scale;
    EXPECT_EQ(findings_in_twenty_runs(
                  [=](double size) { return 0.02 + (scale / 30 * std::pow(size, 4)); }),
              0)
        << scale;
  }
  EXPECT_EQ(
      findings_in_twenty_runs([](double size) { return size < 50 ? 0.002 : 0.6 + (size / 200); }),
      0);
}

}  // namespace
}  // namespace c3::check
