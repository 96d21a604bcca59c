#include "properties/report/explanation.hpp"

#include <fmt/format.h>

#include <deque>

#include "c3/explain/conflict.hpp"
#include "c3/explain/cure.hpp"
#include "c3/explain/merge_steps.hpp"

namespace c3::check {
namespace {

constexpr std::size_t kMostSteps = 32;
constexpr std::size_t kMostInList = 12;
constexpr std::size_t kMostInOrder = 80;

/// Joins `count` items, leaving out the middle if there are more than `most`.
template <typename Item>
std::string abridged(std::size_t count, std::size_t most, std::string_view separator,
                     const Item& item) {
  std::string out;
  for (std::size_t i = 0; i < count; ++i) {
    out += i == 0 ? "" : separator;
    if (count > most && i == most / 2) {
      const std::size_t omitted = count - (most / 2) - (most / 4);
      out += fmt::format("({} more)", omitted);
      i += omitted - 1;
    } else {
      out += item(i);
    }
  }
  return out;
}

class Explainer {
 public:
  Explainer(const Document& document, std::string_view source, const Linearization& orders)
      : document_(document), hierarchy_(document.hierarchy), source_(source), orders_(orders) {}

  std::string explain(ClassId id) && {
    // A class with a rejected base has nothing wrong with it, so the base is explained in its
    // place.
    const ClassId asked = id;
    while (orders_.status(id) == Status::bad_base) id = orders_.resolution(id).classes[0];
    if (id != asked)
      say("{} has no order because its ancestor {} has none.\n", name(asked), name(id));
    say("{}\n", declaration(id));
    if (orders_.status(id) == Status::cycle) {
      tell_cycle(id);
    } else if (orders_.status(id) == Status::duplicate_base) {
      say("{} is rejected (duplicate-base): it lists {} more than once.", name(id),
          name(orders_.resolution(id).classes[0]));
      tell_cures(id);
    } else if (hierarchy_.is_classic(id)) {
      say("{} is a classic class, so its order is depth-first: {}", name(id),
          list(orders_.order(id).to_vector(), kMostInOrder));
    } else {
      tell_merge(id);
      orders_.status(id) == Status::ok ? tell_result(id) : tell_conflict(id);
    }
    return std::move(out_);
  }

 private:
  template <typename... Arguments>
  void say(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    out_.append(fmt::format(format, std::forward<Arguments>(arguments)...)).push_back('\n');
  }

  [[nodiscard]] std::string_view name(ClassId id) const { return hierarchy_.name(id); }
  [[nodiscard]] std::string list(ClassSpan ids, std::size_t most = kMostInList,
                                 std::string_view separator = " ") const {
    return abridged(ids.size(), most, separator, [&](std::size_t i) { return name(ids[i]); });
  }
  [[nodiscard]] std::string place(ClassId id) const {
    return id < document_.lines.size() ? fmt::format("{}:{}", source_, document_.lines[id])
                                       : "built in";
  }
  [[nodiscard]] std::string declaration(ClassId id) const {
    return fmt::format("{}:{}{} ({})", name(id), hierarchy_.bases(id).empty() ? "" : " ",
                       list(hierarchy_.bases(id)), place(id));
  }

  void tell_merge(ClassId id) {
    const std::vector<ClassList> chains = merge_chains(hierarchy_, orders_, id);
    const MergeAccount account = retell_merge(chains, hierarchy_.size(), kMostSteps);
    const ClassSpan bases = hierarchy_.bases(id);
    if (bases.empty()) return say("L({0}) = {0}", name(id));
    say("L({0}) = {0} + merge({1}, {2})", name(id),
        abridged(bases.size(), kMostInList, ", ",
                 [&](std::size_t i) { return fmt::format("L({})", name(bases[i])); }),
        list(bases));
    std::size_t due = 0;
    for (const MergeStep& step : account.steps) {
      if (step.taken != due) say("    ({} more steps)", step.taken - due);
      due = step.taken + 1;
      std::string line(name(id));
      if (step.taken > 0)
        line += " + " + list(ClassSpan(account.merged).first(step.taken), kMostInList, " + ");
      if (!step.chains.empty())
        line += fmt::format(" + merge({})",
                            abridged(step.chains.size(), kMostInList, ", ",
                                     [&](std::size_t i) { return list(step.chains[i]); }));
      say("  = {}", line);
      for (const auto& [head, by] : step.passed_over)
        say("        {} is passed over: it is in the tail of {}", name(head), list(by));
    }
  }

  void tell_result(ClassId id) {
    const ClassList order = orders_.order(id).to_vector();
    AncestorWalk walk;
    const ClassSpan depth_first = walk.keep_first(hierarchy_, id);
    say("\nC3:          {}", list(order, kMostInOrder));
    const auto [ours, theirs] = std::ranges::mismatch(order, depth_first);
    if (ours == order.end()) return say("The depth-first order is the same.");
    say("depth-first: {}", list(depth_first, kMostInOrder));
    say("They first differ at place {}, where C3 has {} and depth-first has {}.",
        ours - order.begin() + 1, name(*ours), name(*theirs));
  }

  void tell_conflict(ClassId id) {
    say("\n{} is rejected (inconsistent): the merge stalls on {}.", name(id),
        list(orders_.resolution(id).classes, kMostInList, ", "));
    const Conflict conflict = find_conflict(hierarchy_, orders_, id);
    say("These constraints form a cycle{}:",
        conflict.shortest ? "" : " (the search for a shorter one was cut short)");
    say("  {}", abridged(conflict.cycle.size(), kMostSteps, "\n  ", [&](std::size_t i) {
          const auto& [before, after, cause, origin] = conflict.cycle[i];
          std::string why = fmt::format("{} inherits from {}", name(before), name(after));
          if (cause == Constraint::Cause::base_list)
            why = fmt::format("{} lists them so", name(origin));
          if (cause == Constraint::Cause::merge)
            why = fmt::format("the merge of {} put them so, and subclasses keep its order",
                              name(origin));
          return fmt::format("{} before {}, because {}\n      {}", name(before), name(after), why,
                             declaration(origin));
        }));
    tell_cures(id);
  }

  void tell_cure(std::string_view title, const Cure& cure) {
    if (cure.empty()) return;
    say("\n{}:", title);
    say("  {}", abridged(cure.size(), kMostSteps, "\n  ", [&](std::size_t i) {
          return fmt::format("{}: {}\n      instead of {}", name(cure[i].id),
                             list(cure[i].bases, kMostInOrder), declaration(cure[i].id));
        }));
  }

  void tell_cures(ClassId id) {
    const Cures cures = find_cures(hierarchy_, orders_, id);
    tell_cure("Cure by reordering bases", cures.reordering);
    if (cures.no_reordering_helps)
      say("\nNo reordering can help: every order of every base list was tried.");
    tell_cure("Cure by reordering and adding redundant bases, which keeps every ancestor",
              cures.redundant_bases);
    tell_cure(cures.removal_keeps_ancestors ? "Cure by removing bases, which keeps every ancestor"
                                            : "Cure by removing bases, which loses ancestors",
              cures.removal);
    if (cures.cut_short) say("\nThe search for cures was cut short, so there may be others.");
  }

  void tell_cycle(ClassId id) {
    constexpr ClassId kUnreached = ~ClassId{0};
    ClassList reached_from(hierarchy_.size(), kUnreached);
    for (std::deque<ClassId> queue{id}; reached_from[id] == kUnreached; queue.pop_front()) {
      for (const ClassId base : hierarchy_.bases(queue.front())) {
        if (reached_from[base] != kUnreached) continue;
        reached_from[base] = queue.front();
        queue.push_back(base);
      }
    }
    ClassList cycle{reached_from[id]};
    while (cycle.back() != id) cycle.push_back(reached_from[cycle.back()]);
    std::ranges::reverse(cycle);
    say("{} is rejected (cycle): it is its own ancestor.", name(id));
    say("  {}", abridged(cycle.size(), kMostSteps, "\n  ", [&](std::size_t i) {
          return fmt::format("{} inherits from {} ({})", name(cycle[i]),
                             name(cycle[(i + 1) % cycle.size()]), place(cycle[i]));
        }));
  }

  const Document& document_;
  const Hierarchy& hierarchy_;
  std::string_view source_;
  const Linearization& orders_;
  std::string out_;
};

}  // namespace

std::string explain(const Document& document, std::string_view source, const Linearization& orders,
                    ClassId id) {
  return Explainer(document, source, orders).explain(id);
}

}  // namespace c3::check
