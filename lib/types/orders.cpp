// Computing orders, and changing them by assigning `__bases__`.
#include <algorithm>
#include <array>
#include <unordered_set>

#include "c3/types/runtime.hpp"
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

void relink(Class* target, std::vector<Class*> bases) {
  for (Class* const base : target->bases) std::erase(base->subclasses, target);
  target->bases = std::move(bases);
  for (Class* const base : target->bases) base->subclasses.push_back(target);
}

}  // namespace

std::vector<Class*> Runtime::default_order(Class* target) {
  if (target->classic) return depth_first_order(target);
  const std::vector<Class*>& bases = target->bases;
  std::vector<Class*> order;
  if (bases.size() == 1 && (version_ >= Version{3, 7} || !bases[0]->custom_order)) {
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
  if (merger_.merge(chains, classes_.size())) {
    order.reserve(merger_.taken().size() + 1);
    order.push_back(target);
    for (const ClassId id : merger_.taken()) order.push_back(&classes_[id]);
    return order;
  }

  std::unordered_map<const Class*, std::size_t> times_listed;
  for (const Class* base : bases) ++times_listed[base];
  for (const Class* base : bases) {
    if (times_listed[base] > 1) raise_type_error("duplicate base class " + base->name);
  }
  ClassList heads;
  for (const ClassList& chain : chains) merger_.append_stalled_head(chain, heads);
  std::string message = "Cannot create a consistent method resolution";
  message += version_ >= Version{3, 13} ? " order (MRO) for bases" : "\norder (MRO) for bases";
  for (const ClassId head : heads)
    message.append(head == heads.front() ? " " : ", ").append(classes_[head].name);
  constexpr std::size_t kLongestMessage = 999;
  raise_type_error(message.substr(0, kLongestMessage));
}

void Runtime::compute_order(Class* target) {
  Value hook = target->classic ? type_mro_ : lookup(target->type, special_.mro);
  target->custom_order =
      hook != type_mro_ || std::ranges::any_of(target->bases, &Class::custom_order);
  if (hook == type_mro_) {
    target->mro = default_order(target);
    return;
  }
  Value result = call_found(hook, target, {});
  if (result->kind != Kind::tuple)
    raise_type_error(quoted(result->type->name) + " object is not iterable");
  std::vector<Class*> order;
  for (Value member : as<Tuple>(result)->items) {
    if (member->kind != Kind::klass)
      raise_type_error("mro() returned a non-class (" + quoted(member->type->name) + ")");
    order.push_back(as<Class>(member));
  }
  if (order.empty()) raise_type_error("type MRO must not be empty");
  target->mro = std::move(order);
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
  if (target->builtin)
    raise_type_error("cannot set '__bases__' attribute of immutable type " + quoted(target->name));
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
    if (below.contains(base)) raise_type_error("a __bases__ item causes an inheritance cycle");
    new_bases.push_back(base);
  }
  if (!target->classic &&
      std::ranges::any_of(checked_bases(bases), &Class::is_metaclass) != target->is_metaclass) {
    raise_type_error("__bases__ assignment: " + quoted(new_bases[0]->name) +
                     " deallocator differs from " + quoted(target->bases[0]->name));
  }

  std::vector<std::pair<std::vector<Class*>, bool>> old_orders;
  old_orders.reserve(affected.size());
  for (const Class* member : affected) old_orders.emplace_back(member->mro, member->custom_order);
  std::vector<Class*> old_bases = target->bases;
  relink(target, std::move(new_bases));
  try {
    // A custom mro() may look attributes up, and so fill the cache, between any two steps.
    for (Class* const member : affected) {
      compute_order(member);
      invalidate(member);
    }
  } catch (...) {
    relink(target, std::move(old_bases));
    for (std::size_t i = 0; i < affected.size(); ++i) {
      std::tie(affected[i]->mro, affected[i]->custom_order) = std::move(old_orders[i]);
      invalidate(affected[i]);
    }
    throw;
  }
  for (Class* const member : affected)
    member->ever_overrode_new = !member->classic && overrides_new(member);
}

bool Runtime::is_subclass(const Class* derived, const Class* base) const {
  return std::ranges::find(derived->mro, base) != derived->mro.end();
}

bool Runtime::is_instance(Value value, const Class* of) const {
  return value->type == of || of == object_ || is_subclass(value->type, of);
}

}  // namespace c3::types
