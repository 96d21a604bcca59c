#include "properties/generators/twists.hpp"

#include <algorithm>
#include <numeric>

#include "properties/cases/labels.hpp"

namespace c3::check {
namespace {

using namespace std::string_view_literals;

constexpr std::array kIdentifiers{
    "constructor"sv, "toString"sv, "valueOf"sv, "hasOwnProperty"sv, "prototype"sv,
    "length"sv,      "name"sv,     "mro"sv,     "type"sv,           "object"sv,
    "Object"sv,      "self"sv,     "super"sv,   "this"sv,           "null"sv,
    "undefined"sv,   "NaN"sv,      "nil"sv,     "true"sv,           "false"sv,
    "main"sv,        "get"sv,      "keys"sv,    "Base"sv,           "root"sv};
constexpr std::array kOtherNames{
    "0"sv,     "1"sv,   "00"sv,  "0.0"sv, "-1"sv,    "1e0"sv,    "__proto__"sv, "__class__"sv,
    "_"sv,     " "sv,   "A B"sv, "A,B"sv, " A"sv,    "a.b"sv,    "a::b"sv,      "None"sv,
    "class"sv, "'"sv,   "\""sv,  "\\"sv,  "\n"sv,    "#"sv,      "$x"sv,        "%s"sv,
    "{}"sv,    "<a>"sv, "*"sv,   "类"sv,  "Класс"sv, "\u00E9"sv, "e\u0301"sv,   "\U0001D400"sv};

/// Names that are equal to a careless comparison: by case, by prefix, by position, or when joined.
std::string look_alike(std::size_t style, std::size_t number) {
  switch (style) {
    case 0: {
      std::string name = "abcdef";
      for (std::size_t i = 0; i < name.size(); ++i)
        name[i] = static_cast<char>(name[i] - ((number >> i & 1U) != 0 ? 'a' - 'A' : 0));
      return name;
    }
    case 1:
      return std::string(number + 1, 'A');
    case 2:
      return std::string(300, 'L').append(std::to_string(number));
    case 3:
      return std::string("C1")
          .append(std::to_string(number))
          .substr(0, number == 0 ? 2 : std::string::npos);
    default:
      return std::array{
          "A", "B", "AB", "BA", "Aa", "BB", "a", "b", "ABA", "A_B", "A_", "BAB"}[number % 12];
  }
}

ClassId pick_non_root(const HierarchyCase& from, Random& random) {
  return from.rooted ? random.between(1, from.size() - 1) : random.below(from.size());
}

void insert_anywhere(ClassList& list, ClassId id, Random& random) {
  list.insert(list.begin() + random.below(list.size() + 1), id);
}

/// Half of the time the last class, because a rejection there costs no subclasses.
ClassId pick_victim(const HierarchyCase& from, Random& random) {
  return random.one_in(2) ? from.size() - 1 : pick_non_root(from, random);
}

}  // namespace

std::span<const std::string_view> awkward_names() {
  static const std::vector<std::string_view> all = [] {
    std::vector<std::string_view> names{"A", "a", "AA", "B"};
    names.insert(names.end(), kIdentifiers.begin(), kIdentifiers.end());
    names.insert(names.end(), kOtherNames.begin(), kOtherNames.end());
    return names;
  }();
  return all;
}

void twist_names(HierarchyCase& edited, const Features& features, Random& random) {
  std::vector<std::size_t> numbers(edited.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  random.shuffle(numbers);
  const std::size_t style = random.below(18);
  const std::span<const std::string_view> words =
      style % 2 == 0 && features.any_names ? std::span<const std::string_view>(kOtherNames)
                                           : kIdentifiers;
  const std::size_t first_word = random.below(words.size());
  // Half of the time most classes keep their default names, so that a fault in one awkward name
  // shows without any other near it.
  const bool sparse = style >= 8 && random.one_in(2);
  for (ClassId id = 0; id < edited.size(); ++id) {
    if (sparse && numbers[id] % 3 != 0) continue;
    std::string& name = edited.classes[id].name;
    if (style < 5) {
      name = look_alike(style, numbers[id]);
    } else if (style == 5) {
      name = default_name(numbers[id]);
    } else if (style < 8 && features.same_names) {
      name = default_name(random.below(style == 6 ? edited.size() : 2));
    } else {
      name = words[(first_word + numbers[id]) % words.size()];
    }
  }
}

void twist_questions(HierarchyCase& edited, Random& random) {
  ClassList& ask = edited.ask;
  switch (random.below(5)) {
    case 0:
      std::ranges::reverse(ask);
      break;
    case 1:
      random.shuffle(ask);
      break;
    case 2:
      ask = {ask.back()};
      break;
    case 3:
      random.shuffle(ask);
      ask.resize(random.between(1, ask.size()));
      break;
    default:
      ask.insert(ask.begin(), ask.back());
  }
}

void repeat_a_base(HierarchyCase& edited, Random& random) {
  ClassList& bases = edited.classes[pick_victim(edited, random)].bases;
  if (!bases.empty()) insert_anywhere(bases, random.pick(bases), random);
}

void list_the_root(HierarchyCase& edited, Random& random) {
  const ClassId id = pick_victim(edited, random);
  if (id != 0 && std::ranges::count(edited.bases(id), 0) == 0)
    insert_anywhere(edited.classes[id].bases, 0, random);
}

void add_bad_bases(HierarchyCase& edited, Random& random) {
  const ClassId base = pick_non_root(edited, random);
  const ClassId subclass = edited.add({base});
  ClassId bad = edited.add({base, random.one_in(3) ? base : subclass});
  for (std::size_t count = random.between(1, 3); count > 0; --count) {
    ClassList bases{bad};
    if (random.one_in(2)) insert_anywhere(bases, random.below(subclass + 1), random);
    bad = edited.add(std::move(bases));
  }
  edited.add({subclass, base});
  edited.ask_all();
}

void shuffle_declarations(HierarchyCase& edited, Random& random) {
  ClassList order(edited.size());
  std::iota(order.begin(), order.end(), 0);
  std::span movable = std::span(order).subspan(edited.rooted ? 1 : 0);
  random.shuffle(movable);
  keep_classes(edited, order);
  if (random.one_in(2)) edited.ask_all();
}

void close_a_cycle(HierarchyCase& edited, const Oracle& oracle, Random& random) {
  const ClassId bottom = pick_victim(edited, random);
  const ClassSpan lineage = oracle.keep_first(bottom);
  const ClassId top = lineage.empty() ? bottom : random.pick(lineage);
  ClassList& bases = edited.classes[edited.rooted && top == 0 ? bottom : top].bases;
  if (random.one_in(2)) bases.clear();
  insert_anywhere(bases, bottom, random);
}

void add_rebases(HierarchyCase& edited, Random& random) {
  // Runtimes restrict changes that swap the root for another first base. Most cases keep clear of
  // those, by way of one class below the root, so that other faults can show.
  if (edited.rooted && !random.one_in(8)) {
    insert_class(edited, 0, {});
    edited.classes[1].bases = {0};
    edited.rooted = true;
    edited.ask_all();
  }
  std::vector<ClassDecl> current = edited.classes;
  for (std::size_t steps = random.between(1, 4); steps > 0; --steps) {
    const ClassId id =
        std::max(pick_non_root(edited, random), std::min(random.below(4), edited.size() - 1));
    ClassList bases = current[id].bases;
    const ClassId other = id == 0 || random.one_in(4)
                              ? pick_non_root(edited, random)
                              : random.between(edited.rooted && id > 1 ? 1 : 0, id - 1);
    const std::size_t edit = random.below(6);
    if (edit < 2 && bases.size() > 1) {
      random.shuffle(bases);
    } else if (edit == 2 && bases.size() > 1) {
      bases.erase(bases.begin() + random.below(bases.size()));
    } else if (edit == 3 && !bases.empty()) {
      random.pick(bases) = other;
    } else if (edit == 4 && !edited.rebases.empty()) {
      edited.rebases.push_back({edited.rebases.back().id, edited.bases(edited.rebases.back().id)});
      continue;
    } else {
      insert_anywhere(bases, other, random);
    }
    if (random.one_in(2)) current[id].bases = bases;
    edited.rebases.push_back({id, std::move(bases)});
  }
}

}  // namespace c3::check
