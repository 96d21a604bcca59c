// Faults in what is kept between questions, in changing bases, and in using a right order.
#include <map>
#include <set>

#include "c3/hierarchy/graph.hpp"
#include "properties/oracle/lookups.hpp"
#include "properties/subjects/engines.hpp"
#include "tests/planted/faults.hpp"

namespace c3::planted {
namespace {

using namespace check;
using Orders = std::vector<ClassList>;

bool contains(const ClassList& list, ClassId id) { return std::ranges::count(list, id) != 0; }

void add_memory_faults(std::vector<Fault>& faults) {
  faults.push_back({"state/cache-ignores-base-order",
                    4,
                    on_hierarchies([](const HierarchyCase& asked, Answer& answer) {
                      HierarchyCase seen = asked;
                      std::map<std::multiset<ClassId>, ClassList> first_lists;
                      for (ClassDecl& declared : seen.classes)
                        declared.bases = first_lists
                                             .emplace(std::multiset(declared.bases.begin(),
                                                                    declared.bases.end()),
                                                      declared.bases)
                                             .first->second;
                      answer_with(right_orders(seen), asked, answer);
                    }),
                    {}});
  faults.push_back({"state/failed-merge-leaves-counts",
                    3,
                    on_hierarchies([](const HierarchyCase& asked, Answer& answer) {
                      Orders orders = right_orders(asked);
                      ClassList stuck;
                      for (ClassId id = 0; id < asked.size(); ++id) {
                        if (orders[id].empty()) stuck = asked.bases(id);
                        if (std::ranges::find_first_of(orders[id], stuck) != orders[id].end())
                          orders[id].clear();
                      }
                      answer_with(orders, asked, answer);
                    }),
                    {}});
  faults.push_back({"state/merge-consumes-stored-orders",
                    3,
                    on_hierarchies([](const HierarchyCase& asked, Answer& answer) {
                      Orders orders = right_orders(asked);
                      for (const ClassId id : asked.ask) {
                        HierarchyCase one;
                        one.ask = {id};
                        answer_with(orders, one, answer);
                        if (asked.bases(id).size() > 1 && !orders[id].empty())
                          orders[asked.bases(id)[0]].clear();
                      }
                    }),
                    {}});
  faults.push_back({"state/second-answer-is-empty",
                    1,
                    on_hierarchies([](const HierarchyCase& asked, Answer& answer) {
                      answer_with(right_orders(asked), asked, answer);
                      std::set<ClassId> answered;
                      for (std::size_t i = 0; i < asked.ask.size(); ++i) {
                        if (!answered.insert(asked.ask[i]).second) answer.verdicts[i].count = 0;
                      }
                    }),
                    {}});
}

struct Step {
  const BasesChange& change;
  /// The hierarchy and the orders that it should have, with the change made.
  const HierarchyCase& changed;
  const Orders& fresh;
  /// What the subject has stored.
  Orders& stored;
  [[nodiscard]] bool is_valid() const { return std::ranges::count(fresh, ClassList()) == 0; }
};

/// `apply` updates the stored orders, and says whether the change is accepted.
Fault rebasing(std::string name, std::size_t minimum, std::function<bool(const Step&)> apply) {
  Features features;
  features.rebase = true;
  return {std::move(name), minimum,
          on_hierarchies([apply = std::move(apply)](const HierarchyCase& asked, Answer& answer) {
            HierarchyCase state = asked;
            Orders stored = right_orders(state);
            for (const BasesChange& change : asked.rebases) {
              HierarchyCase changed = state;
              changed.classes[change.id].bases = change.bases;
              answer.rebased.push_back(apply({change, changed, right_orders(changed), stored}));
              if (answer.rebased.back()) state = std::move(changed);
            }
            answer_with(stored, asked, answer);
          }),
          features};
}

void add_rebase_faults(std::vector<Fault>& faults) {
  faults.push_back(rebasing("rebase/subclasses-stay-stale", 3, [](const Step& step) {
    if (step.is_valid()) step.stored[step.change.id] = step.fresh[step.change.id];
    return step.is_valid();
  }));
  faults.push_back(rebasing("rebase/grandchildren-stay-stale", 4, [](const Step& step) {
    for (ClassId id = 0; id < step.changed.size() && step.is_valid(); ++id) {
      if (id == step.change.id || contains(step.changed.bases(id), step.change.id))
        step.stored[id] = step.fresh[id];
    }
    return step.is_valid();
  }));
  faults.push_back(rebasing("rebase/refusal-is-not-undone", 3, [](const Step& step) {
    if (step.is_valid()) step.stored = step.fresh;
    if (!step.fresh[step.change.id].empty())
      step.stored[step.change.id] = step.fresh[step.change.id];
    return step.is_valid();
  }));
  faults.push_back(rebasing("rebase/subclasses-are-not-checked", 3, [](const Step& step) {
    if (!step.fresh[step.change.id].empty()) step.stored = step.fresh;
    return !step.fresh[step.change.id].empty();
  }));
  faults.push_back(rebasing("rebase/accepts-cycles", 2, [](const Step& step) {
    if (step.is_valid()) step.stored = step.fresh;
    return step.is_valid() || std::ranges::any_of(step.change.bases, [&](ClassId base) {
             return base != step.change.id && contains(step.stored[base], step.change.id);
           });
  }));
  faults.push_back(rebasing("rebase/refuses-later-bases", 2, [](const Step& step) {
    const bool accepted = step.is_valid() &&
                          std::ranges::none_of(step.change.bases,
                                               [&](ClassId base) { return base > step.change.id; });
    if (accepted) step.stored = step.fresh;
    return accepted;
  }));
}

Fault looking_up(std::string name, std::size_t minimum, bool shows_orders,
                 std::function<ClassId(const HierarchyCase&, const Orders&, const Lookup&)> find) {
  Features features;
  features.lookup = features.super = true;
  features.no_orders = !shows_orders;
  return {std::move(name), minimum,
          on_hierarchies(
              [shows_orders, find = std::move(find)](const HierarchyCase& asked, Answer& answer) {
                const Orders orders = right_orders(asked);
                answer_with(orders, asked, answer);
                for (Verdict& verdict : answer.verdicts)
                  verdict.has_order = verdict.has_order && shows_orders;
                for (const Lookup& lookup : asked.lookups)
                  answer.found.push_back(find(asked, orders, lookup));
              }),
          features};
}

/// Its `super()` searches only what `searched` makes of the order after the named class.
Fault searching(std::string name, std::size_t minimum,
                ClassList (*searched)(const HierarchyCase&, const Orders&, ClassSpan rest)) {
  return looking_up(std::move(name), minimum, true,
                    [=](const HierarchyCase& asked, const Orders& orders, Lookup lookup) {
                      const ClassSpan rest = searched_by(lookup, orders[lookup.on]);
                      if (std::exchange(lookup.after, kNoClass) == kNoClass || rest.empty())
                        return first_definition(lookup, rest);
                      return first_definition(lookup, searched(asked, orders, rest));
                    });
}

void add_lookup_faults(std::vector<Fault>& faults) {
  faults.push_back(searching(
      "lookup/super-tries-only-the-next-class", 3,
      [](const HierarchyCase&, const Orders&, ClassSpan rest) { return ClassList{rest[0]}; }));
  faults.push_back(searching(
      "lookup/super-follows-the-next-class-only", 3,
      [](const HierarchyCase&, const Orders& orders, ClassSpan rest) { return orders[rest[0]]; }));
  faults.push_back(looking_up(
      "lookup/super-wraps-around", 1, true,
      [](const HierarchyCase&, const Orders& orders, const Lookup& lookup) {
        const ClassId found = first_definition(lookup, orders[lookup.on]);
        return found != kNoClass
                   ? found
                   : first_definition({lookup.on, kNoClass, lookup.defined_in}, orders[lookup.on]);
      }));
  for (const bool shows_orders : {true, false}) {
    faults.push_back(looking_up(
        shows_orders ? "lookup/ignores-its-order" : "lookup/depth-first-without-orders", 4,
        shows_orders, [](const HierarchyCase& asked, const Orders& orders, const Lookup& lookup) {
          Hierarchy hierarchy;
          to_hierarchy(asked, hierarchy);
          AncestorWalk walk;
          return first_definition(lookup, lookup.after == kNoClass
                                              ? walk.keep_first(hierarchy, lookup.on)
                                              : orders[lookup.on]);
        }));
  }
  faults.push_back(looking_up("lookup/super-uses-the-named-class", 3, true,
                              [](const HierarchyCase&, const Orders& orders, const Lookup& lookup) {
                                return first_definition(
                                    lookup,
                                    orders[lookup.after == kNoClass ? lookup.on : lookup.after]);
                              }));
}

/// Our engine, with something wrong in its rejections.
Fault misreporting(std::string name, std::size_t minimum, bool is_inspected,
                   void (*spoil)(Verdict&)) {
  Features features;
  features.inspections = features.exact_reasons = is_inspected;
  return {std::move(name), minimum, on_hierarchies([=](const HierarchyCase& asked, Answer& answer) {
            HierarchyCase plain = asked;
            plain.inspections = {};
            engine_function()(plain, answer);
            std::ranges::for_each(answer.verdicts, spoil);
            Hierarchy hierarchy;
            to_hierarchy(asked, hierarchy);
            Inspector().inspect(asked, hierarchy, linearize(hierarchy), answer);
          }),
          features};
}

}  // namespace

void add_state_faults(std::vector<Fault>& faults) {
  for (const auto add : {add_memory_faults, add_rebase_faults, add_lookup_faults}) add(faults);
  faults.push_back(misreporting("rejection/calls-conflict-a-cycle", 3, false, [](Verdict& verdict) {
    if (verdict.reason == Status::inconsistent) verdict.reason = Status::cycle;
  }));
  faults.push_back(misreporting("rejection/lists-one-stalled-head", 3, true, [](Verdict& verdict) {
    if (verdict.reason == Status::inconsistent) verdict.count = 1;
  }));
  faults.push_back(misreporting("rejection/invents-a-conflict", 4, true, [](Verdict& verdict) {
    if (verdict.count > 3 && verdict.accepted) verdict = {.reason = Status::inconsistent};
  }));
}

}  // namespace c3::planted
