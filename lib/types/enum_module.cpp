// The classes of `enum`, and what a finished enumeration does.
#include "enum_module.hpp"

namespace c3::types {

Class* EnumModule::find(std::string_view name) {
  if (enum_ == nullptr) make_enum();
  if (name == "Enum") return enum_;
  if (name == "EnumMeta") return metaclass_;
  if (name == "Flag") return flag();
  const bool modern = at_least(runtime_, 11);
  if (name == "IntEnum") {
    if (int_enum_ == nullptr) {
      int_enum_ = make_class(runtime_, name,
                             {runtime_.builtin("int"), modern ? repr_enum() : enum_}, nullptr, {});
    }
    return int_enum_;
  }
  if (name == "IntFlag") {
    if (int_flag_ == nullptr) {
      std::vector<Value> bases{runtime_.builtin("int"), flag()};
      if (modern) bases.insert(bases.begin() + 1, repr_enum());
      int_flag_ = make_class(runtime_, name, std::move(bases), nullptr, [&](Body& body) {
        if (!modern) body.placeholders(kFlagOperators);
      });
    }
    return int_flag_;
  }
  if (!modern) return nullptr;
  if (name == "EnumType") return metaclass_;
  if (name == "ReprEnum") return repr_enum();
  if (name != "StrEnum") return nullptr;
  if (str_enum_ == nullptr) str_enum_ = make_str_enum();
  return str_enum_;
}

void EnumModule::make_enum() {
  metaclass_ =
      make_class(runtime_, at_least(runtime_, 11) ? "EnumType" : "EnumMeta", {runtime_.type()},
                 nullptr, [this](Body& body) { define_metaclass(body); });
  enum_new_ = runtime_.function(
      [this](Runtime&, const Arguments& arguments) { return member_by_value(arguments); },
      Binding::staticmethod);
  // A member's `name` and `value` are properties, so reading one is what cannot be answered.
  Class* const property = make_class(runtime_, "property", {}, nullptr,
                                     [](Body& body) { body.placeholders("__get__ __set__"); });
  enum_ = make_class(runtime_, "Enum", {}, metaclass_, [this](Body& body) {
    body.set("__new__", enum_new_);
    body.placeholders("__repr__ __str__ __format__ __reduce_ex__ __hash__ __dir__");
    if (at_least(runtime_, 11) && !at_least(runtime_, 14))
      body.define("__init__", [](Runtime& runtime, const Arguments&) { return runtime.none(); });
  });
  for (const char* const name : {"name", "value"})
    runtime_.set(enum_, runtime_.symbol(name), runtime_.call(property, Arguments{}));
}

void EnumModule::define_metaclass(Body& body) {
  body.define(
      "__prepare__", [this](Runtime&, const Arguments& arguments) { return prepare(arguments); },
      Binding::classmethod);
  body.define("__new__",
              [this](Runtime&, const Arguments& arguments) { return new_enumeration(arguments); });
  body.define("__call__",
              [this](Runtime&, const Arguments& arguments) { return member_by_value(arguments); });
  body.define("__getitem__", [this](Runtime& runtime, const Arguments& arguments) {
    const auto* const key = as<String>(argument(arguments, 1));
    for (const Member& member : record(class_argument(arguments, 0)).members) {
      if (key != nullptr && key->text == runtime.name_of(member.name)) return member.instance;
    }
    throw Error("KeyError", "no member has that name", Refusal::enumeration);
  });
  body.define("__len__", [this](Runtime& runtime, const Arguments& arguments) {
    return runtime.integer(
        std::ranges::count_if(record(class_argument(arguments, 0)).members, &Member::canonical));
  });
  body.define("__bool__", [](Runtime& runtime, const Arguments&) { return runtime.integer(1); });
  for (const char* const hook : {"__setattr__", "__delattr__"}) {
    body.define(hook, [this, hook](Runtime& runtime, const Arguments& arguments) {
      guard_member(arguments);
      return call_next(runtime, metaclass_, hook, arguments);
    });
  }
  // Members are found without this hook. It only hides that of a later metaclass in the order.
  if (!at_least(runtime_, 12)) {
    body.define("__getattr__", [](Runtime&, const Arguments& arguments) -> Value {
      const auto* const name = as<String>(argument(arguments, 1));
      throw Error(kAttributeError, name != nullptr ? name->text : "");
    });
  }
  body.placeholders("__contains__ __iter__ __reversed__ __repr__ __dir__");
}

Class* EnumModule::flag() {
  if (flag_ != nullptr) return flag_;
  flag_ = make_class(runtime_, "Flag", {enum_}, nullptr, [this](Body& body) {
    body.placeholders("__contains__ __bool__ __repr__ __str__");
    if (at_least(runtime_, 11)) {
      body.placeholders("__iter__ __len__");
      body.placeholders(kFlagOperators);
    } else {
      body.placeholders("__or__ __and__ __xor__ __invert__");
    }
  });
  return flag_;
}

Class* EnumModule::repr_enum() {
  if (repr_enum_ == nullptr) repr_enum_ = make_class(runtime_, "ReprEnum", {enum_}, nullptr, {});
  return repr_enum_;
}

Class* EnumModule::make_str_enum() {
  Class* const text = runtime_.builtin("str");
  return make_class(runtime_, "StrEnum", {text, repr_enum()}, nullptr, [text](Body& body) {
    body.define("__new__", [text](Runtime& runtime, const Arguments& arguments) {
      Value value = argument(arguments, 1);
      if (value->kind != Kind::string)
        refuse(Refusal::enumeration, "the value of a StrEnum member is not a string");
      Value member = runtime.call(runtime.get(text, runtime.special().create),
                                  {arguments.positional.first(1)});
      runtime.set(member, runtime.symbol("_value_"), value);
      return member;
    });
  });
}

/// Calling an enumeration never makes an instance. It needs a value, and finds that value's member.
Value EnumModule::member_by_value(const Arguments& arguments) {
  Class* const owner = class_argument(arguments, 0);
  if (arguments.positional.size() == 1 && arguments.keywords.empty())
    refuse(Refusal::enumeration,
           owner->name + "() missing 1 required positional argument: 'value'");
  const Enumeration& enumeration = record(owner);
  if (arguments.positional.size() == 2 && arguments.keywords.empty() &&
      (enumeration.data_type == runtime_.object() ||
       enumeration.data_type == runtime_.builtin("int"))) {
    for (const Member& member : enumeration.members) {
      if (same_value(member.value, arguments.positional[1])) return member.instance;
    }
  }
  leave_out("calling an enumeration with other than the value of a member");
}

/// Refuses to assign or delete a member.
void EnumModule::guard_member(const Arguments& arguments) {
  const auto own = records_.find(class_argument(arguments, 0));
  const auto* const name = as<String>(argument(arguments, 1));
  if (own == records_.end() || name == nullptr) return;
  for (const Member& member : own->second->members) {
    if (runtime_.name_of(member.name) == name->text) {
      throw Error(kAttributeError, "cannot reassign or delete member " + quoted(name->text),
                  Refusal::enumeration);
    }
  }
}

}  // namespace c3::types
