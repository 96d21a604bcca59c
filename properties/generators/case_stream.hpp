#pragma once

#include <functional>

#include "properties/cases/features.hpp"
#include "properties/generators/random.hpp"
#include "properties/oracle/oracle.hpp"

namespace c3::check {

/// Where a case came from.
struct Origin {
  enum class Kind : std::uint8_t { shape, random, family, scenario, declined };
  Kind kind = Kind::random;
  /// A shape's classes, or a family's size.
  std::size_t size = 0;
  /// An index into `families()`.
  std::size_t family = 0;
};

/// The generators that a stream draws on.
struct Sources {
  bool shapes = true;
  bool hierarchies = true;
  bool scenarios = true;
};

/// The cases of a `verify` run. It opens with every shape of up to four classes. From then on
/// larger shapes, random hierarchies, size families and scenarios take turns, so that a short run
/// meets every dimension. Case i depends only on the seed, i, the features and the sources.
class CaseStream {
 public:
  CaseStream(Features features, std::uint64_t seed, Sources sources = {});

  Origin make(std::uint64_t index, Case& out);

  /// If set, it is asked before a member of a family is built, and may decline it.
  std::function<bool(const Origin&)> admit;

 private:
  Origin make_shape(std::size_t number, Case& out);
  Origin make_family(std::uint64_t turn, Random& random, Case& out);
  void make_random(std::uint64_t turn, Random& random, Case& out);

  Features features_;
  std::uint64_t seed_;
  Sources sources_;
  std::vector<std::size_t> families_;
  Oracle oracle_;
};

}  // namespace c3::check
