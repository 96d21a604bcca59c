#include <algorithm>
#include <bit>

#include "c3/text/text.hpp"
#include "properties/cases/labels.hpp"
#include "properties/generators/shapes.hpp"
#include "properties/oracle/cycles.hpp"
#include "properties/shrink/passes.hpp"

namespace c3::check {
namespace {

/// Edits that are tried on every edge or pair are kept for cases up to these sizes.
constexpr std::size_t kMostEdgesEdited = 300;
constexpr ClassId kMostClassesPaired = 14;
/// In a larger case, only its last classes are paired.
constexpr ClassId kLastClassesPaired = 5;

template <typename Visit>
void for_each_base_list(HierarchyCase& edited, const Visit& visit) {
  for (ClassDecl& declared : edited.classes) visit(declared.bases);
  for (BasesChange& change : edited.rebases) visit(change.bases);
}

bool has_names(const HierarchyCase& from) {
  return std::ranges::any_of(from.classes,
                             [](const ClassDecl& declared) { return !declared.name.empty(); });
}

void drop_run(HierarchyCase& edited, ClassId first, ClassId end) {
  ClassList kept;
  for (ClassId id = 0; id < edited.size(); ++id) {
    if (id < first || id >= end) kept.push_back(id);
  }
  keep_classes(edited, kept);
}

void keep_ancestry_of_asked(HierarchyCase& edited) {
  ClassList wanted = edited.ask;
  for (const BasesChange& change : edited.rebases) wanted.push_back(change.id);
  const std::vector<bool> needed = ancestry_of(edited, wanted);
  ClassList kept;
  for (ClassId id = 0; id < edited.size(); ++id) {
    if (needed[id]) kept.push_back(id);
  }
  keep_classes(edited, kept);
}

void add_question_edits(const HierarchyCase& from, Edits<HierarchyCase>& edits) {
  edits.emplace_back(keep_ancestry_of_asked);
  // A fault that needs only depth survives when each class keeps just one of its bases.
  for (const bool keep_first : {true, false}) {
    edits.emplace_back([=](HierarchyCase& edited) {
      for_each_base_list(edited, [&](ClassList& bases) {
        if (bases.size() > 1) bases = {keep_first ? bases.front() : std::ranges::max(bases)};
      });
      keep_ancestry_of_asked(edited);
    });
  }
  const std::size_t count = from.ask.size();
  for (std::size_t run = std::bit_floor(count - 1); run > 0 && count / run <= 32; run /= 2) {
    for (std::size_t first = 0; first < count; first += run) {
      edits.emplace_back([=](HierarchyCase& edited) {
        edited.ask.erase(
            edited.ask.begin() + static_cast<std::ptrdiff_t>(first),
            edited.ask.begin() + static_cast<std::ptrdiff_t>(std::min(first + run, count)));
      });
    }
  }
}

void add_class_edits(const HierarchyCase& from, Edits<HierarchyCase>& edits) {
  const ClassId first_free = from.rooted ? 1 : 0;
  const ClassId count = from.size() - first_free;
  // A large case first tries a few places for each length of run, then all of them.
  for (const bool every_place : {false, true}) {
    for (ClassId run = std::bit_floor(count); run > 0; run /= 2) {
      const ClassId stride = every_place ? run : std::max(run, count / 8);
      for (ClassId offset = 0; offset + run <= count; offset += stride) {
        const ClassId end = from.size() - offset;
        edits.emplace_back([=](HierarchyCase& edited) { contract_run(edited, end - run, end); });
        if (!every_place || count <= kSmallCase)
          edits.emplace_back([=](HierarchyCase& edited) { drop_run(edited, end - run, end); });
      }
      // Runs that begin at the first class, which the strides from the end can miss.
      edits.emplace_back(
          [=](HierarchyCase& edited) { contract_run(edited, first_free, first_free + run); });
    }
  }
}

void add_step_edits(const HierarchyCase& from, Edits<HierarchyCase>& edits) {
  if (from.rebases.empty()) return;
  edits.emplace_back([](HierarchyCase& edited) { edited.rebases.clear(); });
  for (std::size_t step = 0; step < from.rebases.size(); ++step) {
    for (const bool as_declared : {false, true}) {
      edits.emplace_back([=](HierarchyCase& edited) {
        if (as_declared) edited.classes[edited.rebases[step].id].bases = edited.rebases[step].bases;
        edited.rebases.erase(edited.rebases.begin() + static_cast<std::ptrdiff_t>(step));
      });
    }
  }
}

void add_decoration_edits(const HierarchyCase& from, Edits<HierarchyCase>& edits) {
  const auto reset_all = [&](auto member) {
    edits.emplace_back([=](HierarchyCase& edited) {
      for (ClassDecl& declared : edited.classes) declared.*member = {};
    });
  };
  reset_all(&ClassDecl::name);
  reset_all(&ClassDecl::classic);
  reset_all(&ClassDecl::implied_root);
  if (from.bases_come_first()) return;
  edits.emplace_back([](HierarchyCase& edited) {
    ClassList order;
    for (const ClassList& component : components_bases_first(edited))
      order.insert(order.end(), component.begin(), component.end());
    if (edited.rooted) std::ranges::stable_partition(order, [](ClassId id) { return id == 0; });
    keep_classes(edited, order);
  });
}

/// `index` counts the classes' base lists, then those of the rebases.
ClassList& base_list(HierarchyCase& edited, std::size_t index) {
  return index < edited.size() ? edited.classes[index].bases
                               : edited.rebases[index - edited.size()].bases;
}

ClassId first_paired_class(const HierarchyCase& from) {
  return from.size() <= kMostClassesPaired ? 0 : from.size() - kLastClassesPaired;
}

void add_edge_edits(const HierarchyCase& original, Edits<HierarchyCase>& edits) {
  HierarchyCase from = original;
  std::size_t edges = 0;
  for_each_base_list(from, [&](const ClassList& bases) { edges += bases.size(); });
  if (edges > kMostEdgesEdited) return;
  const ClassId first_paired = first_paired_class(from);
  for (std::size_t list = from.size() + from.rebases.size(); list-- > 0;) {
    const ClassList& bases = base_list(from, list);
    for (std::size_t at = 0; at < bases.size(); ++at) {
      edits.emplace_back([=](HierarchyCase& edited) {
        base_list(edited, list)
            .erase(base_list(edited, list).begin() + static_cast<std::ptrdiff_t>(at));
      });
      if (list < first_paired) continue;
      if (at > 0)
        edits.emplace_back([=](HierarchyCase& edited) {
          std::swap(base_list(edited, list)[at - 1], base_list(edited, list)[at]);
        });
      for (ClassId other = first_paired; other < bases[at]; ++other)
        edits.emplace_back([=](HierarchyCase& edited) { base_list(edited, list)[at] = other; });
    }
  }
}

/// Lets one class stand in for another everywhere.
void add_stand_in_edits(const HierarchyCase& from, Edits<HierarchyCase>& edits) {
  const ClassId first_paired = first_paired_class(from);
  for (ClassId gone = std::max<ClassId>(first_paired, from.rooted ? 1 : 0); gone < from.size();
       ++gone) {
    for (ClassId heir = first_paired; heir < from.size(); ++heir) {
      if (heir == gone) continue;
      edits.emplace_back([=](HierarchyCase& edited) {
        for_each_base_list(edited,
                           [&](ClassList& bases) { std::ranges::replace(bases, gone, heir); });
        std::ranges::replace(edited.ask, gone, heir);
        if (edited.classes[heir].name.empty())
          edited.classes[heir].name = edited.classes[gone].name;
        drop_run(edited, gone, gone + 1);
      });
    }
  }
}

/// A fault in the total length of a merge needs the fewest classes when its chains overlap most. So
/// this makes the last class's bases one of them and its parent, and gives up a class.
void add_overlap_edits(const HierarchyCase& from, Edits<HierarchyCase>& edits) {
  const ClassId last = from.size() - 1;
  if (from.size() <= kMostClassesPaired || from.bases(last).size() != 2) return;
  for (const ClassId kept : from.bases(last)) {
    if (from.bases(kept).empty()) continue;
    edits.emplace_back([=](HierarchyCase& edited) {
      edited.classes[last].bases = {kept, edited.bases(kept).front()};
      contract_run(edited, last / 2, (last / 2) + 1);
    });
  }
}

void add_detail_edits(const HierarchyCase& from, Edits<HierarchyCase>& edits) {
  if (from.size() > kMostEdgesEdited) return;
  for (ClassId id = 0; id < from.size(); ++id) {
    const ClassDecl& declared = from.classes[id];
    if (has_names(from) && from.size() <= kMostClassesPaired) {
      // Default names shift when a class goes, which would part them from the names that they clash
      // with.
      edits.emplace_back([=](HierarchyCase& edited) {
        const std::vector<std::string> names = labels(edited, {});
        for (ClassId other = 0; other < edited.size(); ++other)
          edited.classes[other].name = names[other];
        contract_run(edited, id, id + 1);
      });
    }
    if (declared.classic)
      edits.emplace_back([=](HierarchyCase& edited) { edited.classes[id].classic = false; });
    if (declared.implied_root)
      edits.emplace_back([=](HierarchyCase& edited) { edited.classes[id].implied_root = false; });
    if (from.size() <= kMostClassesPaired)
      edits.emplace_back([=](HierarchyCase& edited) { edited.ask = {id}; });
    const std::string& name = declared.name;
    if (name.empty()) continue;
    edits.emplace_back([=](HierarchyCase& edited) { edited.classes[id].name.clear(); });
    // Classes that share a name are renamed together.
    for (const std::string& shorter :
         {std::string("A"), name.substr(0, name.size() / 2), name.substr(name.size() / 2),
          name.substr(1), name.substr(0, name.size() - 1)}) {
      if (valid_utf8_prefix(shorter) != shorter.size()) continue;
      edits.emplace_back([=](HierarchyCase& edited) {
        for (ClassDecl& other : edited.classes) {
          if (other.name == name) other.name = shorter;
        }
      });
    }
  }
}

void add_smaller_shapes(const HierarchyCase& from, Edits<HierarchyCase>& edits) {
  constexpr std::size_t kLargestTried = 5;
  if (from.size() > kMostClassesPaired || !from.rebases.empty() || has_names(from) ||
      from.has_classic() || !from.bases_come_first())
    return;
  std::size_t number = 0;
  for (std::size_t classes = 1;
       classes <= kLargestTried && classes + (from.rooted ? 1 : 0) < from.size(); ++classes) {
    for (std::size_t count = 0; count < kShapeCounts[classes]; ++count, ++number)
      edits.emplace_back([=](HierarchyCase& edited) { small_shape(number, edited); });
  }
}

constexpr auto kPasses = std::to_array<Pass<HierarchyCase>>({
    {"drop changes of bases", add_step_edits},
    {"drop names, styles and forward references", add_decoration_edits},
    {"ask about fewer classes", add_question_edits},
    {"drop runs of classes", add_class_edits},
    {"drop, swap and lower bases", add_edge_edits},
    {"let one class stand in for another", add_stand_in_edits},
    {"overlap the last merge", add_overlap_edits},
    {"simplify one class", add_detail_edits},
});

}  // namespace

std::span<const Pass<HierarchyCase>> hierarchy_passes() { return kPasses; }

constexpr Pass<HierarchyCase> kSmallerShapes{"try every smaller shape", add_smaller_shapes};

void contract_run(HierarchyCase& edited, ClassId first, ClassId end) {
  std::vector<std::size_t> seen_in(edited.size());
  std::size_t list_number = 0;
  const std::vector<ClassDecl> before = edited.classes;
  const auto in_run = [&](ClassId id) { return id >= first && id < end; };
  const auto contract = [&](ClassList& bases) {
    if (std::ranges::none_of(bases, in_run)) return;
    ++list_number;
    for (const ClassId base : bases) seen_in[base] = in_run(base) ? 0 : list_number;
    ClassList contracted;
    for (const ClassId base : bases) {
      if (!in_run(base)) contracted.push_back(base);
      for (ClassList pending(in_run(base) ? 1 : 0, base); !pending.empty();) {
        const ClassId next = pending.back();
        pending.pop_back();
        if (std::exchange(seen_in[next], list_number) == list_number ||
            (edited.rooted && next == 0))
          continue;
        if (in_run(next)) {
          pending.insert(pending.end(), before[next].bases.rbegin(), before[next].bases.rend());
        } else {
          contracted.push_back(next);
        }
      }
    }
    bases = std::move(contracted);
  };
  for (ClassId id = 0; id < edited.size(); ++id) {
    if (!in_run(id)) contract(edited.classes[id].bases);
  }
  for (BasesChange& change : edited.rebases) contract(change.bases);
  drop_run(edited, first, end);
}

}  // namespace c3::check
