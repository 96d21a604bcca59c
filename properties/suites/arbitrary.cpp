#include "properties/suites/arbitrary.hpp"

#include "properties/cases/case_file.hpp"
#include "properties/shrink/shrinker.hpp"

namespace c3::check {
namespace {

rc::Seq<Case> simpler_cases(const Case& from) {
  return rc::Seq<Case>(
      [candidates = Simplifications(from, Features::of_engine(""))]() mutable -> rc::Maybe<Case> {
        std::optional<Case> next = candidates.next([](std::uint64_t /*hash*/) { return true; });
        return next ? rc::Maybe<Case>(std::move(*next)) : rc::Nothing;
      });
}

/// One draw seeds a whole case. Shrinking the draws would only give unrelated cases.
rc::Gen<Case> from_seed(std::function<Case(std::uint64_t)> build) {
  return [build = std::move(build)](rc::Random random, int /*size*/) {
    return rc::shrinkable::shrinkRecur(build(random.next()), &simpler_cases);
  };
}

rc::Gen<HierarchyCase> as_hierarchies(rc::Gen<Case> cases) {
  return rc::gen::map(std::move(cases),
                      [](Case made) { return std::get<HierarchyCase>(std::move(made)); });
}

}  // namespace

rc::Gen<Case> any_case(Sources sources) {
  return from_seed([=](std::uint64_t seed) {
    CaseStream stream(Features::of_engine(""), seed, sources);
    Case made;
    for (Random random(seed); stream.make(random.below(100'000), made, 300).postponed;) {
    }
    return made;
  });
}

rc::Gen<HierarchyCase> any_hierarchy() {
  return as_hierarchies(any_case({.scenarios = false, .programs = false}));
}

rc::Gen<HierarchyCase> hierarchy_of(Growth growth) {
  return as_hierarchies(from_seed([=](std::uint64_t seed) {
    Random random(seed);
    Case made;
    Oracle oracle;
    grow_hierarchy(growth, random.between(4, 14), false, random, make_hierarchy(made), oracle);
    return made;
  }));
}

void showValue(const HierarchyCase& shown, std::ostream& out) { showValue(Case(shown), out); }

void showValue(const Case& shown, std::ostream& out) { out << '\n' << format_case(shown, {}); }

}  // namespace c3::check
