#include "properties/runner/triage.hpp"

#include <fmt/format.h>

#include "properties/cases/case_file.hpp"
#include "properties/shrink/shrinker.hpp"

namespace c3::check {
namespace {

// Our own engines are bounded by work alone, so that their findings do not depend on the clock.
constexpr std::size_t kWorkPerShrink = 30'000'000;
constexpr std::size_t kMostAudits = 24;
constexpr double kSecondsPerShrink = 20;
constexpr double kSecondsOfShrinking = 45;
constexpr double kSecondsOfAudits = 4;

constexpr std::size_t kShrinksPerKind = 3;
/// Each hang costs a wait and a restart, so a search ends after this many.
constexpr std::size_t kMostHangs = 8;

std::string kind_of(const Signature& raw, bool covered) {
  return fmt::format("{} {} {} {} {} {} {}", to_string(raw.symptom), raw.like, raw.says,
                     raw.traits.to_ulong(), raw.is_large(), covered,
                     fmt::join(covered ? std::set<std::string>() : raw.uses, ","));
}

}  // namespace

bool Triage::has_enough() const {
  return report_.findings.size() >= options_.max_findings || hangs_ >= kMostHangs;
}

double Triage::seconds_outside_search() const { return std::min(seconds_, kSecondsOfShrinking); }

bool Triage::consider(const Failure& failure, Checker& checker,
                      const std::filesystem::path& origin) {
  const Stopwatch stopwatch;
  const bool is_hang = failure.violation.symptom == Symptom::hang;
  Tally before = checker.tally;
  const bool counts = classify(failure, checker, origin);
  checker.tally = std::move(before);
  hangs_ += is_hang && counts ? 1 : 0;
  seconds_ += stopwatch.seconds();
  return counts;
}

bool Triage::classify(const Failure& failure, Checker& checker,
                      const std::filesystem::path& origin) {
  const Signature raw = signature_of(failure, checker);
  KnownResult* const known = find_known(raw, &Signature::covers);
  const bool covered =
      known != nullptr || std::ranges::any_of(report_.findings, [&](const Finding& finding) {
        return std::ranges::any_of(finding.patterns,
                                   [&](const Signature& pattern) { return pattern.covers(raw); });
      });
  const auto repeat_of = [](KnownResult* entry) {
    if (entry != nullptr) ++entry->failures;
    return entry == nullptr;
  };
  const bool measured =
      raw.symptom == Symptom::exponential || raw.symptom == Symptom::recorded_answer;
  auto& [shrunk_before, last_known] = history_[kind_of(raw, covered)];
  // The first failures that a known entry covers are always shrunk, so that its size can be shown.
  const bool is_audit = covered && (known == nullptr || known->failures > 0 ||
                                    first_shrinks_[known]++ >= kShrinksPerKind);
  const bool audits_spent = audits_ >= kMostAudits ||
                            (audit_seconds_ > kSecondsOfAudits && !checker.features().own_engine);
  if (is_audit && (shrunk_before > 0 || audits_spent || raw.symptom == Symptom::hang))
    return repeat_of(known);
  if (!covered && shrunk_before >= kShrinksPerKind && raw.symptom != Symptom::hang)
    return repeat_of(last_known);
  ++shrunk_before;
  const auto law = std::ranges::find(all_laws(), failure.violation.law, &Law::name);
  depth_ = law != all_laws().end() && law->occasional ? Depth::all : Depth::none;

  Finding finding{.failure = failure, .patterns = {}, .file = {}, .save_error = {}};
  if (!measured) {
    finding.minimal = shrink_failure(finding.failure, raw, is_audit, checker);
    const auto confirm = [&](Case repeated) {
      return find_again({&repeated, 1}, raw, checker, Patience::full);
    };
    std::optional<Failure> confirmed = confirm(finding.failure.failing);
    if (!confirmed && content_hash(finding.failure.failing) != content_hash(failure.failing)) {
      finding.minimal = false;
      confirmed = confirm(failure.failing);
    }
    if (!confirmed && raw.symptom == Symptom::hang) return false;
    finding.flaky = !confirmed;
    finding.minimal = finding.minimal && !finding.flaky;
    finding.failure = std::move(confirmed).value_or(failure);
  }

  const Signature shrunk = signature_of(finding.failure, checker);
  // Only a minimal case shows what a failure needs.
  last_known =
      find_known(shrunk, finding.minimal || measured ? &Signature::explains : &Signature::covers);
  if (last_known == nullptr && covered && !finding.minimal && !measured) return repeat_of(known);
  if (last_known == nullptr) {
    const bool unchanged = content_hash(finding.failure.failing) == content_hash(failure.failing);
    add_finding(std::move(finding), shrunk, unchanged ? origin : std::filesystem::path());
  } else if (const std::size_t size = class_count(finding.failure.failing);
             last_known->smallest == 0 || size < last_known->smallest) {
    last_known->smallest = size;
  }
  return repeat_of(last_known);
}

Signature Triage::signature_of(const Failure& failure, Checker& checker) {
  const Mistake* const mistake = diagnosis_.likely_mistake(failure, checker.subject());
  return describe(failure, checker.features(), mistake == nullptr ? "" : mistake->name);
}

/// The first of `cases` that fails as `wanted` describes; its `source` is its index.
std::optional<Failure> Triage::find_again(std::span<Case> cases, const Signature& wanted,
                                          Checker& checker, Patience patience) {
  std::vector<Failure> failures;
  for (std::size_t done = 0; done < cases.size();) {
    failures.clear();
    const std::size_t checked = checker.check_some(cases.subspan(done), failures, depth_, patience);
    for (Failure& failure : failures) {
      // A failure of a variant is no failure of the case that it came from.
      if (failure.violation.symptom != wanted.symptom ||
          failure.failing != cases[done + failure.source])
        continue;
      const Signature found = signature_of(failure, checker);
      const auto gained = [&](Trait trait) { return found.has(trait) && !wanted.has(trait); };
      if (found.like != wanted.like || found.says != wanted.says || gained(Trait::rebase_root) ||
          gained(Trait::rebase_diamond))
        continue;
      failure.source += done;
      return std::move(failure);
    }
    done += checked;
  }
  return std::nullopt;
}

bool Triage::shrink_failure(Failure& failure, const Signature& raw, bool is_audit,
                            Checker& checker) {
  const Stopwatch stopwatch;
  const double allowed = is_audit
                             ? kSecondsOfAudits / 2
                             : std::clamp(kSecondsOfShrinking - seconds_, 2.0, kSecondsPerShrink);
  std::size_t work = 0;
  const ShrinkTest test{
      .first_failing = [&](std::span<Case> candidates) -> std::optional<std::size_t> {
        for (const Case& candidate : candidates)
          work += 20 + (candidate.size() * (10 + (candidate.size() / 64)));
        const std::optional<Failure> found = find_again(candidates, raw, checker, Patience::brief);
        return found ? std::optional(found->source) : std::nullopt;
      },
      .batch_size =
          [&] { return checker.subject().can_time_out() ? checker.subject().batch_size() : 1; },
      .give_up =
          [&] {
            return work > kWorkPerShrink / (is_audit ? 30 : 1) ||
                   (!checker.features().own_engine && stopwatch.seconds() > allowed);
          }};
  const bool minimal = shrink(failure.failing, checker.features(), test);
  if (is_audit) {
    ++audits_;
    audit_seconds_ += stopwatch.seconds();
  }
  return minimal;
}

void Triage::add_finding(Finding finding, const Signature& signature,
                         const std::filesystem::path& origin) {
  const Signature pattern = generalize(signature);
  const bool is_recorded = pattern.symptom == Symptom::recorded_answer;
  for (Finding& earlier : report_.findings) {
    const auto related = [&](const Signature& other) {
      // What an unshrunk case needs is not known, so its symptom is all there is to go by.
      const bool vague =
          (!finding.minimal || earlier.flaky) && pattern.symptom != Symptom::exponential;
      return same_fault(other, pattern) ||
             (vague && other.symptom == pattern.symptom && other.says == pattern.says);
    };
    if (is_recorded || std::ranges::none_of(earlier.patterns, related)) continue;
    if (std::ranges::none_of(earlier.patterns,
                             [&](const Signature& other) { return other.explains(signature); }))
      earlier.patterns.push_back(pattern);
    return;
  }
  if (has_enough()) return;

  finding.patterns = {pattern};
  if (!pattern.like.empty())
    finding.mistake = &*std::ranges::find(known_mistakes(), pattern.like, &Mistake::name);
  finding.file = origin;
  const Violation& violation = finding.failure.violation;
  try {
    if (origin.empty() && !options_.out.empty()) {
      finding.file = save_case(options_.out, to_string(violation.symptom), finding.failure.failing,
                               report_.features,
                               fmt::format("{} broke {}; expected {}", report_.features.name,
                                           violation.law, violation.expected));
    }
  } catch (const std::runtime_error& error) {
    finding.save_error = error.what();
  }
  report_.findings.push_back(std::move(finding));
  if (options_.on_finding) options_.on_finding(report_.findings.back(), report_.features);
}

KnownResult* Triage::find_known(const Signature& signature,
                                bool (Signature::*accepts)(const Signature&) const) const {
  const auto found = std::ranges::find_if(report_.known, [&](const KnownResult& known) {
    return (known.entry.pattern.*accepts)(signature);
  });
  return found == report_.known.end() ? nullptr : &*found;
}

}  // namespace c3::check
