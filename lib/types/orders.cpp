// Computing orders, and changing them by assigning `__bases__`.
#include <algorithm>
#include <array>
#include <unordered_set>
#include <utility>

#include "c3/types/runtime.hpp"
#include "layouts.hpp"
#include "messages.hpp"

namespace c3::types {
namespace {

std::vector<Class*> depth_first_order(Class* target) {
  std::vector<Class*> order{target};
  std::unordered_set<const Class*> seen;
  for (const Class* base : target->bases) {
    std::ranges::copy_if(base->mro, std::back_inserter(order),
                         [&](const Class* member) { return seen.insert(member).second; });
  }
  return order;
}

}  // namespace

std::vector<Class*> Runtime::default_order(Class* target) {
  if (target->classic) return depth_first_order(target);
  const std::vector<Class*>& bases = target->bases;
  for (const Class* base : bases) {
    if (!base->has_order)
      raise_type_error("Cannot extend an incomplete type " + quoted(base->name));
  }
  std::vector<Class*> order;
  if (bases.size() == 1 && (version() >= Version{3, 7} || !bases[0]->custom_order)) {
    order.reserve(bases[0]->mro.size() + 1);
    order.push_back(target);
    order.insert(order.end(), bases[0]->mro.begin(), bases[0]->mro.end());
    return order;
  }

  if (chains_.size() <= bases.size()) chains_.resize(bases.size() + 1);
  const std::span chains = std::span(chains_).first(bases.size() + 1);
  for (std::size_t i = 0; i < chains.size(); ++i) {
    chains[i].clear();
    for (const Class* member : i < bases.size() ? bases[i]->mro : bases)
      chains[i].push_back(member->id);
  }
  if (merger_.merge(chains, class_count())) {
    order.reserve(merger_.taken().size() + 1);
    order.push_back(target);
    for (const ClassId id : merger_.taken()) order.push_back(class_with(id));
    return order;
  }

  std::unordered_map<const Class*, std::size_t> times_listed;
  for (const Class* base : bases) ++times_listed[base];
  for (const Class* base : bases) {
    if (times_listed[base] > 1)
      raise_type_error("duplicate base class " + base->name, Refusal::duplicate_base);
  }
  ClassList heads;
  for (const ClassList& chain : chains) merger_.append_stalled_head(chain, heads);
  std::string message = "Cannot create a consistent method resolution";
  message += version() >= Version{3, 13} ? " order (MRO) for bases" : "\norder (MRO) for bases";
  for (const ClassId head : heads)
    message.append(head == heads.front() ? " " : ", ").append(class_with(head)->name);
  constexpr std::size_t kLongestMessage = 999;
  raise_type_error(message.substr(0, kLongestMessage), Refusal::inconsistent);
}

void Runtime::compute_order(Class* target) {
  Value standard = lookup(type(), special().mro);
  Value hook = target->classic ? standard : lookup(target->type, special().mro);
  // This happens if the metaclass has a custom order of its own that leaves `type` out.
  if (hook == nullptr) throw Error(kAttributeError, "mro");
  target->custom_order =
      hook != standard || std::ranges::any_of(target->bases, &Class::custom_order);
  target->mro = hook == standard ? default_order(target)
                                 : checked_order(target, call_found(hook, target, {}));
}

/// What a custom `mro()` returned, as classes. They need not be ancestors, but their methods must
/// be able to work on the instances of `target`.
std::vector<Class*> Runtime::checked_order(Class* target, Value returned) {
  const auto refuse = [&](const std::string& what, const std::string& name, Refusal refusal) {
    std::string owner;
    if (version() >= Version{3, 15}) {
      const std::string module = module_of(*this, target);
      owner = (module == "__main__" ? "" : module + ".") + target->name + ".";
    }
    raise_type_error(owner + "mro() returned " + what + " (" + quoted(name) + ")", refusal);
  };
  std::vector<Class*> order;
  for (Value item : items_of(*this, returned)) {
    auto* const member = as<Class>(item);
    if (member == nullptr) refuse("a non-class", item->type->name, Refusal::other);
    if (!member->classic && !is_subclass(target->layout.solid_base, member->layout.solid_base))
      refuse("base with unsuitable layout", member->name, Refusal::layout_conflict);
    order.push_back(member);
  }
  if (order.empty() && version() >= Version{3, 10}) raise_type_error("type MRO must not be empty");
  // CPython copies the position of the dict from such a class, though instances have no room there.
  if (!target->has_order && !target->layout.has_dict &&
      std::ranges::any_of(order, [](const Class* member) { return member->layout.has_dict; }))
    throw NotModelled("an order that brings a dict to instances without one is not modelled");
  return order;
}

std::vector<Class*> Runtime::with_descendants(Class* root) {
  std::vector<Class*> finished;
  std::unordered_set<const Class*> seen;
  std::vector<std::pair<Class*, std::size_t>> path{{root, root->subclasses.size()}};
  while (!path.empty()) {
    auto& [member, unvisited] = path.back();
    if (unvisited == 0) {
      finished.push_back(member);
      path.pop_back();
    } else if (Class* const subclass = member->subclasses[--unvisited];
               seen.insert(subclass).second) {
      path.emplace_back(subclass, subclass->subclasses.size());
    }
  }
  std::ranges::reverse(finished);
  return finished;
}

void Runtime::set_bases(Class* target, Values bases) {
  if (target->builtin) refuse_change_of_builtin(version(), target, "__bases__");
  if (bases.empty() && !target->classic)
    raise_type_error("can only assign non-empty tuple to " + target->name + ".__bases__, not ()");
  const std::vector<Class*> affected = with_descendants(target);
  const std::unordered_set<const Class*> below(affected.begin(), affected.end());
  std::vector<Class*> new_bases;
  for (Value value : bases) {
    auto* const base = as<Class>(value);
    if (target->classic && (base == nullptr || !base->classic))
      raise_type_error("__bases__ items must be classes");
    if (base == nullptr) {
      raise_type_error(target->name + ".__bases__ must be tuple of " +
                       (is_python2() ? "old- or new-style " : "") + "classes, not " +
                       quoted(value->type->name));
    }
    // CPython goes by the order of the base, which a custom `mro()` may have put the target in.
    if (below.contains(base) || (base->custom_order && is_subclass(base, target)))
      raise_type_error("a __bases__ item causes an inheritance cycle");
    new_bases.push_back(base);
  }
  Class* const new_best = target->classic ? nullptr : best_base(bases);
  if (new_best != nullptr) check_change_of_best_base(version(), target, new_best);

  std::vector<std::pair<std::vector<Class*>, bool>> old_orders;
  old_orders.reserve(affected.size());
  for (const Class* member : affected) old_orders.emplace_back(member->mro, member->custom_order);
  std::vector<Class*> old_bases = std::exchange(target->bases, std::move(new_bases));
  Class* const old_best = std::exchange(target->base, new_best);
  try {
    // A custom mro() may look attributes up, and so fill the cache, between any two steps.
    for (Class* const member : affected) {
      compute_order(member);
      invalidate(member);
    }
  } catch (...) {
    target->bases = std::move(old_bases);
    target->base = old_best;
    for (std::size_t i = 0; i < affected.size(); ++i) {
      std::tie(affected[i]->mro, affected[i]->custom_order) = std::move(old_orders[i]);
      invalidate(affected[i]);
    }
    throw;
  }
  // Only a change that is accepted moves the class to the end of each list of subclasses.
  for (Class* const base : old_bases) std::erase(base->subclasses, target);
  for (Class* const base : target->bases) base->subclasses.push_back(target);
  invalidate(target);
  for (Class* const member : affected) member->ever_overrode_new = overrides_new(member);
}

bool Runtime::is_subclass(const Class* derived, const Class* base) const {
  // Until a class has its order, CPython follows its best bases.
  if (!derived->has_order) {
    while (derived != nullptr && derived != base) derived = derived->base;
    return derived != nullptr;
  }
  return std::ranges::find(derived->mro, base) != derived->mro.end();
}

bool Runtime::is_instance(Value value, const Class* of) const {
  return value->type == of || of == object() || is_subclass(value->type, of);
}

}  // namespace c3::types
