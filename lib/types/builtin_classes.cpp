// Making a built-in class from its rows in the table.
#include "builtin_methods.hpp"
#include "builtin_table.hpp"
#include "messages.hpp"

namespace c3::types {
namespace {

[[noreturn]] void refuse_placeholder(const Class* owner) {
  throw NotModelled("this built-in attribute of " + quoted(owner->name) + " is not modelled");
}

Value get_placeholder(Runtime& /*runtime*/, const Field& field, Value /*target*/) {
  refuse_placeholder(field.owner);
}

void set_placeholder(Runtime& /*runtime*/, const Field& field, Value /*target*/, Value /*value*/) {
  refuse_placeholder(field.owner);
}

}  // namespace

Class* Heap::builtin(std::string_view name) {
  const BuiltinTable& table = builtin_table();
  const std::size_t wanted = table.index_of(name, version_);
  // Each round makes the highest ancestor that is still missing.
  while (builtins_[wanted] == nullptr) {
    std::size_t missing = wanted;
    for (std::size_t index = wanted; builtins_[index] == nullptr;
         index = table.index_of(table.classes[index].base, version_))
      missing = index;
    declare_builtin(missing);
    fill_builtin(missing);
  }
  return builtins_[wanted];
}

Class* Heap::declare_builtin(std::size_t index) {
  const BuiltinTable& table = builtin_table();
  const BuiltinClass& row = table.classes[index];
  const auto has = [&](unsigned trait) { return (row.traits & trait) != 0; };
  Class* const made = builtins_[index] = make_class(row.name, type_);
  made->builtin = made->has_order = true;
  made->is_final = has(kFinal);
  made->layout = {.solid_base = made,
                  .allocator = made,
                  .variable_sized = has(kVariableSized),
                  .has_dict = has(kDict),
                  .has_weakref = has(kWeakref),
                  .collected = has(kCollected)};
  if (row.base.empty()) {
    made->mro = {made};
    return made;
  }
  Class* const base = made->base = builtins_[table.index_of(row.base, version_)];
  made->bases = {base};
  made->mro.reserve(base->mro.size() + 1);
  made->mro.push_back(made);
  made->mro.insert(made->mro.end(), base->mro.begin(), base->mro.end());
  if (!has(kSolid)) made->layout.solid_base = base->layout.solid_base;
  if (has(kBasesAllocator)) made->layout.allocator = base->layout.allocator;
  return made;
}

void Heap::fill_builtin(std::size_t index) {
  using Sort = BuiltinMember::Sort;
  Class* const owner = builtins_[index];
  // The members that the model lacks share one placeholder of each sort, which keeps a Runtime
  // cheap to make. They are there so that they hide what comes later in an order.
  Value method = nullptr;
  Value field = nullptr;
  Value fallback = nullptr;
  const auto placeholder = [&](const BuiltinMember& member) -> Value {
    if (member.sort == Sort::none) return none();
    Value& shared = member.sort == Sort::method  ? method
                    : member.sort == Sort::field ? field
                                                 : fallback;
    if (shared != nullptr) return shared;
    if (member.sort != Sort::method) {
      return shared = make_field(owner, member.name, get_placeholder,
                                 member.sort == Sort::field ? set_placeholder : nullptr);
    }
    shared = function([owner](Runtime&, const Arguments&) -> Value { refuse_placeholder(owner); });
    as<Function>(shared)->native_to = owner;
    return shared;
  };

  const std::vector<BuiltinMember>& members = builtin_table().members[index];
  std::vector<Entry> entries;
  entries.reserve(members.size());
  for (const BuiltinMember& member : members) {
    if (!member.versions.contains(version_)) continue;
    Value modelled = BuiltinMethods::make(*this, owner, member.name);
    entries.push_back({member.name, modelled != nullptr ? modelled : placeholder(member)});
  }
  owner->attributes = Namespace(std::move(entries));
}

}  // namespace c3::types
