// Faults around a right merge: in sizes, names, roots and malformed input.
#include <cctype>
#include <map>
#include <set>

#include "c3/hierarchy/graph.hpp"
#include "properties/cases/labels.hpp"
#include "properties/oracle/cycles.hpp"
#include "properties/oracle/oracle.hpp"
#include "tests/planted/faults.hpp"

namespace c3::planted {
namespace {

using namespace check;
using Orders = std::vector<ClassList>;

/// Linearizes rightly, but not the hierarchy that it was given.
Fault misreading(std::string name, std::size_t minimum, std::function<void(HierarchyCase&)> misread,
                 Features features = usual_features()) {
  return {
      std::move(name), minimum,
      on_hierarchies([misread = std::move(misread)](const HierarchyCase& asked, Answer& answer) {
        HierarchyCase seen = asked;
        misread(seen);
        answer_with(right_orders(seen), asked, answer);
      }),
      std::move(features)};
}

/// Linearizes rightly, and then spoils a class's order.
Fault spoiling(std::string name, std::size_t minimum,
               std::function<void(const HierarchyCase&, ClassId, ClassList&)> spoil,
               Features features = usual_features()) {
  return {std::move(name), minimum,
          on_hierarchies([spoil = std::move(spoil)](const HierarchyCase& asked, Answer& answer) {
            Orders orders = right_orders(asked);
            for (const ClassId id : std::set(asked.ask.begin(), asked.ask.end()))
              spoil(asked, id, orders[id]);
            answer_with(orders, asked, answer);
          }),
          std::move(features)};
}

std::function<void(HierarchyCase&)> each_base_list(std::function<void(ClassList&)> change) {
  return [change = std::move(change)](HierarchyCase& seen) {
    for (ClassDecl& declared : seen.classes) change(declared.bases);
  };
}

/// Takes a base for the first class whose name has the same key.
Fault confusing(std::string name, std::function<std::string(std::string)> key,
                Features features = {}) {
  return misreading(
      std::move(name), 3,
      [key = std::move(key)](HierarchyCase& seen) {
        const std::vector<std::string> names = labels(seen, {});
        std::map<std::string, ClassId> first;
        for (ClassId id = 0; id < seen.size(); ++id) first.emplace(key(names[id]), id);
        each_base_list([&](ClassList& bases) {
          for (ClassId& base : bases) base = first.at(key(names[base]));
        })(seen);
      },
      std::move(features));
}

std::size_t depth_of(const HierarchyCase& asked, ClassId id) {
  std::size_t depth = 1;
  for (; !asked.bases(id).empty() && depth <= asked.size(); id = asked.bases(id)[0]) ++depth;
  return depth;
}

void add_size_faults(std::vector<Fault>& faults) {
  for (const std::size_t limit : {100U, 1000U}) {
    faults.push_back(spoiling("size/recursion-limit-" + std::to_string(limit), limit + 1,
                              [=](const HierarchyCase& asked, ClassId id, ClassList&) {
                                if (depth_of(asked, id) > limit)
                                  throw std::runtime_error("RecursionError");
                              },
                              {}));
  }
  for (const std::size_t limit : {8U, 16U, 64U}) {
    faults.push_back(misreading("size/reads-" + std::to_string(limit) + "-bases", limit + 2,
                                each_base_list([=](ClassList& bases) {
                                  if (std::set(bases.begin(), bases.end()).size() == bases.size())
                                    bases.resize(std::min(bases.size(), limit));
                                }),
                                {}));
  }
  faults.push_back(spoiling("size/order-cut-at-2000", 2001,
                            [](const HierarchyCase&, ClassId, ClassList& order) {
                              order.resize(std::min<std::size_t>(order.size(), 2000));
                            },
                            {}));
  faults.push_back(spoiling("size/ids-in-a-byte", 257,
                            [](const HierarchyCase&, ClassId, ClassList& order) {
                              for (ClassId& member : order) member %= 256;
                            },
                            {}));
  faults.push_back(spoiling("size/order-of-exactly-32", 32,
                            [](const HierarchyCase&, ClassId, ClassList& order) {
                              if (order.size() == 32) order.pop_back();
                            },
                            {}));
}

void add_name_faults(std::vector<Fault>& faults) {
  faults.push_back(confusing("names/identity-by-name", std::identity(), usual_features()));
  faults.push_back(confusing("names/ignores-case", [](std::string name) {
    for (char& letter : name) letter = static_cast<char>(std::tolower(letter));
    return name;
  }));
  faults.push_back(
      confusing("names/cut-at-255", [](const std::string& name) { return name.substr(0, 255); }));
  faults.push_back(spoiling("names/prefix-counts-as-present", 2,
                            [](const HierarchyCase& asked, ClassId id, ClassList& order) {
                              const std::string& own = asked.classes[id].name;
                              std::erase_if(order, [&](ClassId member) {
                                return member != id && !asked.classes[member].name.empty() &&
                                       own.starts_with(asked.classes[member].name);
                              });
                            },
                            {}));
  const auto tripping_on = [&](const char* name, bool (*trips)(const std::string&),
                               Features features) {
    faults.push_back(spoiling(
        name, 2,
        [=](const HierarchyCase& asked, ClassId id, ClassList& order) {
          std::erase_if(order, [&](ClassId member) {
            return member != id && trips(asked.classes[member].name);
          });
        },
        std::move(features)));
  };
  tripping_on(
      "names/zero-is-false", [](const std::string& name) { return name == "0"; }, usual_features());
  tripping_on("names/inherited-property",
              [](const std::string& name) { return name == "constructor"; }, {});
  tripping_on(
      "names/ascii-only",
      [](const std::string& name) {
        return std::ranges::any_of(name, [](unsigned char byte) { return byte > 127; });
      },
      usual_features());
}

void add_root_faults(std::vector<Fault>& faults) {
  Features rooted;
  rooted.root = "object";
  faults.push_back(spoiling(
      "root/class-missing-from-own-order", 2,
      [](const HierarchyCase&, ClassId id, ClassList& order) {
        if (order.size() > 1) std::erase(order, id);
      },
      rooted));
  faults.push_back(misreading(
      "root/missing-when-implied", 2,
      [](HierarchyCase& seen) {
        for (ClassDecl& declared : seen.classes) {
          if (declared.implied_root) declared.bases.clear();
        }
      },
      rooted));
  faults.push_back(spoiling(
      "root/early-when-mixed", 4,
      [](const HierarchyCase& asked, ClassId id, ClassList& order) {
        const ClassList& bases = asked.bases(id);
        if (bases.size() > 1 && !order.empty() && asked.bases(bases[0]) == ClassList{0} &&
            !asked.classes[bases[0]].implied_root && asked.classes[bases[1]].implied_root)
          std::rotate(order.begin() + 2, order.end() - 1, order.end());
      },
      rooted));
  faults.push_back(spoiling(
      "root/doubled-when-listed-last", 3,
      [](const HierarchyCase& asked, ClassId id, ClassList& order) {
        if (asked.bases(id).size() > 1 && asked.bases(id).back() == 0 && !order.empty())
          order.push_back(0);
      },
      rooted));
  faults.push_back(spoiling(
      "root/crash-when-listed-first", 3,
      [](const HierarchyCase& asked, ClassId id, ClassList&) {
        if (asked.bases(id).size() > 1 && asked.bases(id)[0] == 0 && asked.bases(id)[1] != 0)
          throw std::out_of_range("IndexError");
      },
      rooted));
}

void drop_repeats(ClassList& bases, std::size_t least_distance) {
  for (std::size_t at = bases.size(); at-- > 0;) {
    const auto first =
        static_cast<std::size_t>(std::ranges::find(bases, bases[at]) - bases.begin());
    if (at - first >= least_distance) bases.erase(bases.begin() + static_cast<std::ptrdiff_t>(at));
  }
}

/// Ignores the edges that close cycles of more than `length` classes.
std::function<void(HierarchyCase&)> missing_cycles_above(std::size_t length) {
  return [=](HierarchyCase& seen) {
    for (const ClassList& component : components_bases_first(seen)) {
      if (component.size() > length)
        std::erase_if(seen.classes[component[0]].bases,
                      [&](ClassId base) { return std::ranges::count(component, base) != 0; });
    }
  };
}

void add_malformed_faults(std::vector<Fault>& faults) {
  faults.push_back(misreading("malformed/drops-repeated-base", 2,
                              each_base_list([](ClassList& bases) { drop_repeats(bases, 1); })));
  faults.push_back(misreading("malformed/sees-adjacent-repeats-only", 3,
                              each_base_list([](ClassList& bases) { drop_repeats(bases, 2); })));
  faults.push_back(misreading("malformed/sees-repeats-within-16", 18,
                              each_base_list([](ClassList& bases) { drop_repeats(bases, 17); })));
  faults.push_back(misreading("malformed/sees-self-loops-only", 2, missing_cycles_above(1)));
  faults.push_back(misreading("malformed/sees-cycles-up-to-32", 33, missing_cycles_above(32)));
  faults.push_back(misreading("malformed/ignores-later-bases", 2, [](HierarchyCase& seen) {
    for (ClassId id = 0; id < seen.size(); ++id)
      std::erase_if(seen.classes[id].bases, [&](ClassId base) { return base > id; });
  }));
  Features bad_bases;
  bad_bases.bad_bases = true;
  faults.push_back(misreading(
      "malformed/crash-on-rejected-base", 3,
      [](HierarchyCase& seen) {
        Oracle oracle;
        oracle.judge(seen);
        for (ClassId id = 0; id < seen.size(); ++id) {
          if (oracle.status(id) == Status::bad_base) throw std::runtime_error("AttributeError");
        }
      },
      bad_bases));
}

}  // namespace

void add_input_faults(std::vector<Fault>& faults) {
  for (const auto add : {add_size_faults, add_name_faults, add_root_faults, add_malformed_faults})
    add(faults);
  Features classic;
  classic.classic = true;
  faults.push_back(spoiling(
      "classic/keeps-last-visits", 3,
      [](const HierarchyCase& asked, ClassId id, ClassList& order) {
        if (!asked.classes[id].classic || order.empty()) return;
        Hierarchy hierarchy;
        to_hierarchy(asked, hierarchy);
        AncestorWalk walk;
        const ClassSpan walked = walk.keep_last(hierarchy, id);
        order.assign(walked.begin(), walked.end());
      },
      classic));
}

}  // namespace c3::planted
