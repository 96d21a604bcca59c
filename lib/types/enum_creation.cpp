// The class statement of an enumeration.
#include <array>
#include <bit>

#include "enum_module.hpp"

namespace c3::types {
namespace {

/// Whether an entry in the body of the class `owner` declares a member.
bool declares_member(Runtime& runtime, const std::string& owner, const Entry& entry) {
  const std::string& name = runtime.name_of(entry.name);
  if (name.size() > 4 && name.starts_with("__") && name.ends_with("__")) return false;
  if (name.starts_with('_') && (name.ends_with('_') || name.starts_with("_" + owner + "__")))
    leave_out("the reserved or private name " + name + " in an enumeration");
  if (entry.value->kind == Kind::function) return false;
  for (const char* const hook : {"__get__", "__set__", "__delete__"}) {
    if (optional_attribute(runtime, entry.value, hook) != nullptr) return false;
  }
  if (entry.value->kind == Kind::tuple) leave_out("a tuple as the value of a member");
  // From 3.13 the answer depends on whether the class was defined inside the enumeration.
  if (entry.value->kind == Kind::klass && at_least(runtime, 13))
    leave_out("a class in the body of an enumeration");
  if (name == "name" || name == "value") leave_out("a member called " + name);
  if (name == "mro")
    throw Error("ValueError", "invalid enum member name 'mro'", Refusal::enumeration);
  return true;
}

/// Before 3.11 the metaclass calls `created.mro()`. That fails if the class has a method of that
/// name for its instances, as one that inherits from `type` has.
void ask_for_order(Runtime& runtime, Class* created) {
  const auto* const own = as<Function>(runtime.lookup(created, runtime.special().mro));
  if (own != nullptr && own->binding == Binding::method)
    raise_type_error("unbound method mro() needs an argument");
  runtime.call(runtime.get(created, runtime.special().mro), Arguments{});
}

/// What stands for `converted` when members are compared. The model's instances of built-in classes
/// have no contents, so those that Python compares by contents are represented by what was written.
Value comparable_value(Runtime& runtime, Value converted, Value written) {
  if (converted->kind != Kind::instance && converted->kind != Kind::tuple) return converted;
  if (runtime.is_instance(converted, runtime.builtin("int"))) return written;
  const auto* const equals = as<Function>(runtime.lookup(converted->type, runtime.special().eq));
  if (equals != nullptr && equals->native_to == runtime.object()) return converted;
  // Only an int can be a single flag, so a number is disguised as its text.
  const auto* const number = as<Integer>(written);
  return number != nullptr ? runtime.string(std::to_string(number->value)) : written;
}

}  // namespace

bool EnumModule::same_value(Value left, Value right) {
  if (left->kind != right->kind) return false;
  if (left->kind == Kind::integer) return as<Integer>(left)->value == as<Integer>(right)->value;
  if (left->kind == Kind::string) return as<String>(left)->text == as<String>(right)->text;
  return left == right;
}

bool EnumModule::is_enumeration(Class* candidate) const {
  return at_least(runtime_, 11) ? runtime_.is_instance(candidate, metaclass_)
                                : runtime_.is_subclass(candidate, enum_);
}

bool EnumModule::is_flag(const Class* candidate) const {
  return flag_ != nullptr && runtime_.is_subclass(candidate, flag_);
}

EnumModule::Enumeration& EnumModule::record(const Class* owner) {
  for (const Class* member : owner->mro) {
    if (const auto found = records_.find(member); found != records_.end()) return *found->second;
  }
  throw Error(kAttributeError, "type object " + quoted(owner->name) + " has no members");
}

void EnumModule::check_extensible(std::span<Class* const> bases) {
  for (const Class* base : bases) {
    for (Class* const ancestor : base->mro) {
      if (is_enumeration(ancestor) &&
          std::ranges::any_of(record(ancestor).members, &Member::canonical))
        refuse(Refusal::enumeration, "cannot extend enumeration " + quoted(ancestor->name));
    }
  }
}

/// Checks the shape of the bases and finds the one data type among them. A base supplies a data
/// type if its order reaches an enumeration that has one, or a class that defines `__new__`. In the
/// second case the data type is the first class in that order that is no enumeration.
Class* EnumModule::data_type(std::span<Class* const> bases) {
  if (!bases.empty() && !is_enumeration(bases.back())) {
    refuse(Refusal::enumeration,
           "new enumerations should be created as `EnumName([mixin_type, ...] [data_type,] "
           "enum_type)`");
  }
  Class* const object = runtime_.object();
  const Symbol create = runtime_.special().create;
  std::vector<Class*> found;
  for (const Class* base : bases) {
    Class* first_mixin = nullptr;
    Class* supplied = object;
    for (auto next = base->mro.begin(); next != base->mro.end() && supplied == object; ++next) {
      if (*next == object) continue;
      if (is_enumeration(*next)) {
        supplied = record(*next).data_type;
        continue;
      }
      // CPython tests the truth of the class, so its metaclass's `__len__` can have it passed over.
      if (!is_true(runtime_, first_mixin)) first_mixin = *next;
      if ((*next)->attributes.find(create) != nullptr) supplied = first_mixin;
    }
    if (supplied != object && !contains(found, supplied)) found.push_back(supplied);
  }
  if (found.size() > 1) {
    refuse(Refusal::enumeration,
           "too many data types: " + quoted(found[0]->name) + " and " + quoted(found[1]->name));
  }
  return !found.empty() && is_true(runtime_, found[0]) ? found[0] : object;
}

/// Every enumeration's `__new__` is replaced by Enum's once its members exist. One that it defined
/// itself is kept as `__new_member__`, for the members of its subclasses.
Value EnumModule::member_constructor(const ClassRequest& request, Class* data_type) {
  const Symbol create = runtime_.special().create;
  if (Value own = request.body->attributes.find(create)) return own;
  Value plain = runtime_.lookup(runtime_.object(), create);
  Class* const last_base = request.bases.empty() ? enum_ : request.bases.back();
  for (const Symbol name : {runtime_.symbol("__new_member__"), create}) {
    for (Class* const owner : {data_type, last_base}) {
      Value found = runtime_.lookup(owner, name);
      if (found != nullptr && found != plain && found != enum_new_) return found;
      // A metaclass's `__getattr__` can answer too. Asking the standard one would only be slow.
      if (found != nullptr || owner->type == metaclass_) continue;
      if (Value supplied = runtime_.get_optional(owner, name)) return supplied;
    }
  }
  return plain;
}

Value EnumModule::prepare(const Arguments& arguments) {
  const std::vector<Class*> bases = base_classes(argument(arguments, 2));
  check_extensible(bases);
  data_type(bases);
  return *prepared_.insert(runtime_.dict()).first;
}

Value EnumModule::new_enumeration(const Arguments& arguments) {
  const ClassRequest request(arguments);
  const bool modern = at_least(runtime_, 11);
  if (!prepared_.contains(request.body)) {
    // Before 3.11, a fault in the bases is noticed first.
    if (!modern) data_type(request.bases);
    if (!modern && !request.bases.empty()) check_extensible(std::span(request.bases).last(1));
    throw Error(kAttributeError, "'dict' object has no attribute '_member_names'");
  }
  Enumeration& enumeration = enumerations_.emplace_front();
  enumeration.data_type = data_type(request.bases);
  enumeration.constructor = member_constructor(request, enumeration.data_type);

  // From 3.11 the members are made inside `type.__new__`, by `__set_name__`. They then exist before
  // `__init_subclass__` runs, and before ABCMeta can make the class abstract.
  std::vector<Entry> late_members;
  Value body = runtime_.dict();
  for (const Entry& entry : request.body->attributes.entries()) {
    if (!declares_member(runtime_, request.name, entry)) {
      body->attributes.set(entry.name, entry.value);
    } else if (modern) {
      body->attributes.set(entry.name, pending_member(enumeration, entry.value));
    } else {
      late_members.push_back(entry);
    }
  }
  Class* const created = create_class(arguments, body, enumeration);
  records_[created] = &enumeration;
  if (!modern) ask_for_order(runtime_, created);
  for (const auto& [name, written] : late_members) add_member(created, enumeration, name, written);
  if (enum_ != nullptr) settle_methods(created, request, enumeration.data_type);
  if (modern && is_flag(created)) {
    for (const Member& member : enumeration.members) {
      if (member.canonical) reread_value(member);
    }
  }
  return created;
}

/// Calls the next metaclass's `__new__` with `body` in place of the namespace.
Class* EnumModule::create_class(const Arguments& arguments, Value body,
                                const Enumeration& enumeration) {
  const Values given = arguments.positional;
  std::vector<Entry> keywords(arguments.keywords.begin(), arguments.keywords.end());
  if (at_least(runtime_, 11)) {
    std::erase_if(keywords, [&](const Entry& keyword) {
      return runtime_.name_of(keyword.name) == "boundary";
    });
  }
  try {
    const std::array positional{given[0], given[1], given[2], body};
    if (auto* created = as<Class>(call_next_new(runtime_, metaclass_, {positional, keywords})))
      return created;
  } catch (const Error& error) {
    // 3.11 wraps an error of `__set_name__` in RuntimeError, and the metaclass unwraps it again.
    if (enumeration.failure) std::rethrow_exception(enumeration.failure);
    if (error.kind() == "RuntimeError" && runtime_.version() == Version{3, 11})
      leave_out("a descriptor that fails in the body of an enumeration");
    throw;
  }
  leave_out("an enumeration that is no class");
}

/// An object whose `__set_name__` replaces it by a member.
Value EnumModule::pending_member(Enumeration& enumeration, Value written) {
  const Symbol action = runtime_.symbol("action");
  if (pending_member_type_ == nullptr) {
    pending_member_type_ = make_class(runtime_, "_proto_member", {}, nullptr, [&](Body& body) {
      body.define("__set_name__", [action](Runtime& runtime, const Arguments& arguments) {
        return runtime.call(runtime.get(argument(arguments, 0), action), arguments);
      });
    });
  }
  const auto add = [this, &enumeration, written](Runtime& runtime, const Arguments& arguments) {
    Class* const owner = class_argument(arguments, 1);
    const auto* const name = as<String>(argument(arguments, 2));
    if (name == nullptr) raise_type_error("attribute name must be string");
    try {
      add_member(owner, enumeration, runtime.symbol(name->text), written);
    } catch (const Error&) {
      enumeration.failure = std::current_exception();
      throw;
    }
    return runtime.none();
  };
  Value pending = runtime_.call(pending_member_type_, Arguments{});
  pending->attributes.set(action, runtime_.function(add));
  return pending;
}

void EnumModule::add_member(Class* owner, Enumeration& enumeration, Symbol name, Value written) {
  const bool modern = at_least(runtime_, 11);
  Member member = make_member(owner, enumeration, name, written);
  if (modern && is_flag(owner)) {
    const auto* const bits = as<Integer>(member.value);
    if (bits != nullptr && bits->value < 0) leave_out("a negative flag");
    member.canonical =
        bits != nullptr && std::has_single_bit(static_cast<std::uint64_t>(bits->value));
  }
  for (const Member& earlier : enumeration.members) {
    if (!modern) {
      reread_value(earlier);
      reread_value(member);
    }
    if (!same_value(earlier.value, member.value)) continue;
    member.instance = earlier.instance;
    member.canonical = false;
    break;
  }
  runtime_.set(owner, name, member.instance);
  enumeration.members.push_back(member);
}

/// Runs `__new__`, the conversion of the value to the data type, and `__init__`, in that order.
EnumModule::Member EnumModule::make_member(Class* owner, const Enumeration& enumeration,
                                           Symbol name, Value written) {
  const bool modern = at_least(runtime_, 11);
  Class* const data_type = enumeration.data_type;
  // If the data type is tuple itself, CPython wraps the value in one.
  Value given = data_type == runtime_.builtin("tuple") ? runtime_.tuple({&written, 1}) : written;
  const bool takes_value =
      enumeration.constructor != runtime_.lookup(runtime_.object(), runtime_.special().create);
  Value instance = takes_value ? runtime_.call(enumeration.constructor, {owner, given})
                               : runtime_.call(enumeration.constructor, {owner});

  const Symbol value_name = runtime_.symbol("_value_");
  Value value = written;
  if (runtime_.get_optional(instance, value_name) != nullptr) {
    value = runtime_.get(instance, value_name);
  } else {
    try {
      if (data_type != runtime_.object() && (modern || takes_value))
        value = runtime_.call(data_type, {given});
    } catch (const Error&) {
      if (!modern) throw;
      refuse(Refusal::enumeration, "_value_ not set in __new__, unable to create it");
    }
    runtime_.set(instance, value_name, value);
    value = comparable_value(runtime_, value, written);
  }
  runtime_.set(instance, runtime_.symbol("_name_"), runtime_.string(runtime_.name_of(name)));
  runtime_.call(runtime_.get(instance, runtime_.special().init), {given});
  return {.name = name, .value = value, .instance = instance, .canonical = true};
}

/// Reads `_value_` where CPython does. The result is known, but a class that answers through
/// `__getattr__` sees each read.
void EnumModule::reread_value(const Member& member) {
  runtime_.get(member.instance, runtime_.symbol("_value_"));
}

/// Copies into a new enumeration the methods that must win over those of its data type.
void EnumModule::settle_methods(Class* created, const ClassRequest& request, Class* data_type) {
  const bool modern = at_least(runtime_, 11);
  const Namespace& body = request.body->attributes;
  const auto adopt = [&](Symbol name, Value method) {
    if (method != nullptr && body.find(name) == nullptr) runtime_.set(created, name, method);
  };
  const bool keeps_text = contains(request.bases, repr_enum_);
  if (keeps_text && data_type == runtime_.object())
    refuse(Refusal::enumeration, "ReprEnum subclasses must be mixed with a data type");
  Class* const last_base = request.bases.empty() ? enum_ : request.bases.back();
  for (const std::string_view text : {"__repr__", "__str__", "__format__", "__reduce_ex__"}) {
    const Symbol name = runtime_.symbol(text);
    Value found = runtime_.lookup(created, name);
    Value of_data_type = runtime_.lookup(data_type, name);
    Value of_object = runtime_.lookup(runtime_.object(), name);
    if (keeps_text && text == "__str__" && of_data_type == of_object) {
      adopt(name, runtime_.lookup(data_type, runtime_.symbol("__repr__")));
    } else if (keeps_text && (text == "__str__" || text == "__format__")) {
      adopt(name, of_data_type);
    } else if (found == of_data_type || (modern && found == of_object)) {
      adopt(name, runtime_.lookup(last_base, name));
    }
  }
  if (modern && is_flag(created)) {
    for (std::string_view names = kFlagOperators; !names.empty();) {
      const Symbol name = runtime_.symbol(take_word(names));
      adopt(name, runtime_.lookup(flag_, name));
    }
  }
  const Symbol create = runtime_.special().create;
  if (Value own = body.find(create)) runtime_.set(created, runtime_.symbol("__new_member__"), own);
  runtime_.set(created, create, enum_new_);
}

}  // namespace c3::types
