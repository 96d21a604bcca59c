#pragma once

#include "properties/cases/case.hpp"
#include "properties/cases/features.hpp"
#include "properties/generators/random.hpp"
#include "properties/generators/shapes.hpp"

namespace c3::check {

/// A source of cases. A timed run passes only if the subject answered some from each that suits it.
struct Generator {
  /// Completes "no answers to ...".
  std::string_view name;
  /// The feature that it needs, if any.
  bool Features::* needs = nullptr;
};

inline constexpr Generator kShapes{"small shapes"};
inline constexpr Generator kRandom{"random hierarchies"};
inline constexpr Generator kTwisted{"hierarchies with awkward names or bases"};
inline constexpr Generator kRebased{"changes of bases", &Features::rebase};
inline constexpr Generator kForward{"forward references", &Features::forward};
inline constexpr Generator kBadBases{"subclasses of rejected classes", &Features::bad_bases};
inline constexpr Generator kClassic{"old-style classes", &Features::classic};
inline constexpr Generator kFamilyMembers{"size families"};
inline constexpr Generator kScenarios{"scenarios", &Features::scenarios};
inline constexpr Generator kPrograms{"programs", &Features::programs};

/// Where a case came from.
struct Origin {
  const Generator* generator = &kRandom;
  /// A shape's classes, or a family's size.
  std::size_t size = 0;
  /// An index into `families()`.
  std::size_t family = 0;
  /// For a shape: this is the last of its root mixes.
  bool completes_shape = false;
  /// For a member of a family: it was above the size given to `make`, so it was not built.
  bool postponed = false;
};

/// The kinds of case that a stream draws on.
struct Sources {
  bool shapes = true;
  bool hierarchies = true;
  bool scenarios = true;
  bool programs = true;
};

/// A stream opens with every shape of up to this many classes.
inline constexpr std::size_t kOpeningClasses = 4;

/// The cases of a `verify` run. After the opening, larger shapes, random hierarchies, size
/// families, scenarios and programs take turns, so that a short run meets every dimension. Case i
/// depends only on the seed, i, the features and the sources.
class CaseStream {
 public:
  CaseStream(Features features, std::uint64_t seed, Sources sources = {});

  /// Makes `out` case number `index`, unless that is a member of a family above `most_size`.
  Origin make(std::uint64_t index, Case& out, std::size_t most_size = ~std::size_t{0});

  /// The generators that it draws on.
  [[nodiscard]] std::vector<const Generator*> generators() const;
  /// The cases that it makes of the shapes of one size.
  [[nodiscard]] ShapeList shapes_of(std::size_t classes) const {
    return {classes, features_.root.has_value()};
  }

 private:
  std::optional<Origin> make_shape(std::uint64_t index, Case& out);
  Origin make_in_turn(std::uint64_t index, Random& random, std::size_t most_size, Case& out);
  Origin make_numbered_shape(std::size_t classes, std::uint64_t number, Case& out);
  Origin make_later_shape(std::uint64_t turn, Random& random, Case& out);
  Origin make_program(std::uint64_t turn, Random& random, Case& out);
  Origin make_family(std::uint64_t turn, std::size_t most_size, Random& random, Case& made);
  Origin make_random(std::uint64_t turn, Random& random, HierarchyCase& out);

  Features features_;
  std::uint64_t seed_;
  Sources sources_;
  /// The number of cases in the opening.
  std::uint64_t opening_ = 0;
  /// For a subject that is mainly asked programs: the kind of each case of a round. Else empty.
  std::string round_;
  std::vector<std::size_t> families_;
  Oracle oracle_;
};

}  // namespace c3::check
