#pragma once

#include "properties/findings/failure.hpp"
#include "properties/laws/judge.hpp"
#include "properties/subjects/subject.hpp"

namespace c3::check {

/// A failure, and where it was seen.
struct Sighting {
  Failure failure;
  /// The number that the caller gave the case which led to it.
  std::uint64_t number = 0;
  Recording::Mark mark = {};
  /// The case was answered when it was asked again, so it cannot be shrunk by itself.
  bool needs_history = false;
};

struct Tally {
  /// Cases whose answer, crash or hang was judged.
  std::uint64_t cases = 0;
  /// Cases that the subject declined, and the ordinary ones among them.
  std::uint64_t unsupported = 0;
  std::uint64_t ordinary_unsupported = 0;
  /// Its reason for declining the first case, or the first ordinary one if there is any.
  std::string first_unsupported;
  /// Large cases that it did not answer in time.
  std::uint64_t too_slow = 0;
  /// Calls about which a checker gave no sign of what it finds.
  std::uint64_t undecided = 0;
  /// For each law, the cases on which it had something to decide.
  std::array<std::uint64_t, kMostLaws> exercised{};

  void add(const Tally& other);
  void add_unsupported(const std::string& reason, bool is_ordinary);
};

/// Which of the occasional laws to apply.
enum class Depth : std::uint8_t { none, in_turn, all };

struct Asking {
  Depth depth = Depth::none;
  /// A number for each case, for its sightings. By default that is its index.
  std::span<const std::uint64_t> numbers = {};
  /// As for Subject::ask.
  std::optional<double> patience = {};
  /// The cases' lookups are asked as they stand, instead of being planned.
  bool keeps_lookups = false;
};

/// Puts cases to a subject and judges the answers. Every driver goes through here. Its calls throw
/// what Subject throws; the failures seen until then are in `sightings`.
class Checker {
 public:
  Checker(Subject& subject, LawSet laws);

  /// Sends the cases as one request, and returns how many of them, from the first, it has dealt
  /// with. They must conform to the subject's features.
  std::size_t check_some(std::span<Case> cases, const Asking& asking = {});
  /// Checks all of the cases in as many requests as it takes, and then their variants.
  void check_all(std::span<Case> cases, Asking asking = {});
  /// Sends the cases as one request, with no search for a culprit: if the subject dies, that is
  /// taken as the answer to case `blamed`. Returns whether it answered.
  bool check_as_one(std::span<Case> cases, std::size_t blamed, const Asking& asking);
  /// Judges an answer that was had in some other way.
  void check_answer(const Case& asked, const Answer& answer);

  /// The relations derive variants of the cases. Those wait to fill a request, or for this call.
  void check_variants();
  [[nodiscard]] std::size_t variants_waiting() const { return waiting_.size(); }

  /// Of the last `check_some`: the answer to case `index`, and the subject's time.
  [[nodiscard]] const Answer& answer(std::size_t index) const { return answers_[index]; }
  [[nodiscard]] double seconds() const { return seconds_; }
  [[nodiscard]] Subject& subject() const { return subject_; }
  [[nodiscard]] const Features& features() const { return subject_.features(); }

  /// The caller takes these away.
  std::vector<Sighting> sightings;
  Tally tally;

 private:
  struct WaitingVariant {
    const Law* relation;
    Variant variant;
    /// Packed, since it is hardly ever needed.
    std::string original;
    std::uint64_t number;
  };

  [[nodiscard]] const LawPlan& plan_for(const Case& asked, Depth depth) const;
  void prepare(Case& asked, const LawPlan& plan, const Asking& asking = {});
  std::size_t send(std::span<const Case> cases, std::span<Answer> answers, const Asking& asking);
  LawSet judge(const Case& asked, const Answer& answer, const LawPlan& plan, std::uint64_t number,
               const std::function<Recording::Mark()>& mark);
  void count(const Case& asked, const Answer& answer, LawSet exercised);
  void derive_variants(const Case& asked, const LawPlan& plan, std::uint64_t number);
  bool is_hang(const HierarchyCase& large, const Answer& timeout, Recording::Mark mark,
               std::uint64_t number);

  Subject& subject_;
  LawPlan regular_;
  LawPlan everything_;
  /// The regular laws and one occasional law each.
  std::vector<LawPlan> turns_;
  Judge judge_;
  Oracle oracle_;
  std::vector<const LawPlan*> plans_;
  std::vector<Answer> answers_;
  double seconds_ = 0;
  std::vector<Violation> violations_;
  std::vector<WaitingVariant> waiting_;
  std::string packed_;
};

/// As many of `cases`, from the first, as make one request.
std::span<Case> next_request(std::span<Case> cases, const CostModel& cost);

/// Whether it is a hierarchy that any implementation of C3 must take: a small one with plain names,
/// bases first, and nothing malformed but perhaps a conflict.
bool is_ordinary(const Case& asked);

}  // namespace c3::check
