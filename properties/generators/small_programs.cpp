#include "properties/generators/small_programs.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "properties/cases/program_file.hpp"
#include "properties/cases/python_names.hpp"

namespace c3::check {
namespace {

/// A kind of base, in the syntax of `.program` files. `@` stands for a new name.
struct Base {
  std::string word;
  std::string_view declarations = {};
};

const std::vector<Base>& bases() {
  static const std::vector<Base> all = [] {
    std::vector<Base> kinds{
        {"@", "@:\n"},
        {"@", "@ [slots=field]:\n"},
        {"@", "@ [slots=weakref]:\n"},
        {"@", "M@: type\n@ [metaclass=M@]:\n"},
        {"@", "@: typing.Protocol\n"},
        {"@[int]", "@: typing.Generic[T]\n"},
        {"typing.Generic[T]"},
        {"object"},
        {"dict"},
        {"int"},
        {"Exception"},
        {"abc.ABC"},
        {"collections.abc.MutableMapping"},
        {"enum.Enum"},
        {"typing.Protocol"},
        {"typing.List[int]"},
        {"@", "@: typing.NamedTuple\n"},
        {"@", "@: typing.TypedDict\n"},
        {"OSError"},
        {"ImportError"},
        {"@", "@ [constant]: enum.Enum\n"},
        {"@", "@ [slots=empty]:\n"},
        {"@", "@ [slots=dict]:\n"},
        {"@[T]", "@ [type-parameter]:\n"},
        {"list[int]"},
        {"typing.Protocol[T]"},
    };
    for (const LibraryName& entry : library_names()) {
      if (std::ranges::count(kinds, entry.spelling(), &Base::word) == 0)
        kinds.push_back({entry.spelling()});
    }
    return kinds;
  }();
  return all;
}

/// The programs about one base, for which `$` stands. The last ones have a mixin with a method.
/// The base must not hide it, whether the base comes first, or comes second and has the method too.
constexpr auto kExtras = std::to_array<std::string_view>({
    "X: $",
    "X [slots=field]: $",
    "X [slots=weakref]: $",
    "X [slots=dict]: $",
    "X [type-parameter]: $",
    "M: type\nX [metaclass=M]: $",
    "X: $\nY [def=__init__]:\nZ: X Y\n_ [create]: Z",
    "X: $\nY [def=m]:\nZ: X Y\n_ [call=m]: Z",
    "X [def=__init__]: $\nY [def=__init__]:\nZ: Y X\n_ [create]: Z",
});

/// The method `$`, where a depth-first search finds the wrong one; only in a second base; and in a
/// chain of `super()` calls that passes to a sibling, or has a first parameter that is not `self`.
constexpr auto kMethodPatterns = std::to_array<std::string_view>({
    "A [def=$]:\nB: A\nC [def=$]: A\nD: B C\n",
    "A:\nC [def=$]:\nD: A C\n",
    "A [def=$]:\nB [chain=$]: A\nC [chain=$]: A\nD: B C\n",
    "A [def=$]:\nD [odd-chain=$]: A\n",
});

/// Each pattern comes with each special method, and with `__init__`.
std::size_t method_program_count() {
  return kMethodPatterns.size() * (special_methods().size() + 1);
}

std::string method_program(std::size_t number) {
  const std::size_t method = number / kMethodPatterns.size();
  const bool is_init = method == special_methods().size();
  const std::string text = std::string(kMethodPatterns[number % kMethodPatterns.size()]) +
                           (is_init ? "_ [create]: D" : "_ [call=$]: D");
  return boost::replace_all_copy(text, "$", is_init ? "__init__" : special_methods()[method].name);
}

// Each kind of base has a turn: alone with each extra, and then before and after each earlier kind.
std::string bases_program(std::size_t number) {
  std::size_t kind = 0;
  for (; number >= kExtras.size() + (2 * kind) + 1; ++kind)
    number -= kExtras.size() + (2 * kind) + 1;
  std::vector<std::size_t> chosen{kind};
  std::string_view pattern = "X: $";
  if (number < kExtras.size()) {
    pattern = kExtras[number];
  } else {
    number -= kExtras.size();
    chosen.insert(number % 2 == 0 ? chosen.end() : chosen.begin(), number / 2);
  }
  std::string text;
  std::string words;
  for (std::size_t at = 0; at < chosen.size(); ++at) {
    const Base& base = bases()[chosen[at]];
    const std::string name = at == 0 ? "A" : "B";
    text += boost::replace_all_copy(std::string(base.declarations), "@", name);
    words += " " + boost::replace_all_copy(base.word, "@", name);
  }
  text += boost::replace_all_copy(std::string(pattern), "$", words);
  return text;
}

}  // namespace

std::size_t small_program_count() {
  return method_program_count() + (bases().size() * (kExtras.size() + bases().size()));
}

Program small_program(std::size_t number) {
  const std::string text = number < method_program_count()
                               ? method_program(number)
                               : bases_program(number - method_program_count());
  Program program = parse_program(text, "a small program");
  for (Step& step : program.steps) {
    if (!step.is_question()) step.name.clear();
  }
  return program;
}

}  // namespace c3::check
