#include "builtin_methods.hpp"

#include "builtin_arguments.hpp"
#include "messages.hpp"

namespace c3::types {
namespace {

Value tuple_of(Runtime& runtime, const std::vector<Class*>& classes) {
  return runtime.tuple(std::vector<Value>(classes.begin(), classes.end()));
}

Value get_type(Runtime& /*runtime*/, const Field& /*field*/, Value target) { return target->type; }

void set_type(Runtime& /*runtime*/, const Field& /*field*/, Value /*target*/, Value value) {
  if (value == nullptr) raise_type_error("can't delete __class__ attribute");
  throw NotModelled("assigning __class__ is not modelled");
}

Value get_order(Runtime& runtime, const Field& /*field*/, Value target) {
  const Class* const owner = as<Class>(target);
  return owner->has_order ? tuple_of(runtime, owner->mro) : runtime.none();
}

Value get_best_base(Runtime& runtime, const Field& /*field*/, Value target) {
  Class* const base = as<Class>(target)->base;
  return base != nullptr ? base : runtime.none();
}

void set_read_only(Runtime& runtime, const Field& field, Value /*target*/, Value /*value*/) {
  if (runtime.version() >= Version{3, 12} && runtime.name_of(field.name) == "__mro__")
    throw Error(kAttributeError, "attribute '__mro__' of 'type' objects is not writable");
  throw Error(runtime.is_python2() ? "TypeError" : kAttributeError, "readonly attribute");
}

[[noreturn]] void refuse_deletion(const Runtime& runtime, const Field& field, const Class* target) {
  const std::string& name = runtime.name_of(field.name);
  if (runtime.version() < Version{3, 10})
    raise_type_error("can't delete " + target->name + "." + name);
  raise_type_error("cannot delete " + quoted(name) + " attribute of " +
                   (runtime.version() < Version{3, 15} ? "immutable type " : "type ") +
                   quoted(target->name));
}

Value get_bases(Runtime& runtime, const Field& /*field*/, Value target) {
  return tuple_of(runtime, as<Class>(target)->bases);
}

void set_bases(Runtime& runtime, const Field& field, Value target, Value value) {
  auto* const owner = as<Class>(target);
  if (const auto* bases = as<Tuple>(value)) return runtime.set_bases(owner, bases->items);
  if (value != nullptr) require_plain_value(value);
  if (owner->classic) raise_type_error("__bases__ must be a tuple object");
  if (value == nullptr) refuse_deletion(runtime, field, owner);
  raise_type_error("can only assign tuple to " + owner->name + ".__bases__, not " +
                   value->type->name);
}

Value get_name(Runtime& runtime, const Field& /*field*/, Value target) {
  return runtime.string(as<Class>(target)->name);
}

void set_name(Runtime& runtime, const Field& field, Value target, Value value) {
  if (value == nullptr && !as<Class>(target)->classic)
    refuse_deletion(runtime, field, as<Class>(target));
  throw NotModelled("changing __name__ is not modelled");
}

}  // namespace

struct BuiltinMethods::Call {
  Runtime& runtime;
  const Class* owner;
  const Arguments& arguments;

  /// The first argument, which must be an instance of `owner`.
  [[nodiscard]] Value receiver(std::string_view method) const {
    if (!arguments.positional.empty() && runtime.is_instance(arguments.positional[0], owner))
      return arguments.positional[0];
    const std::string descriptor = "descriptor " + quoted(std::string(method));
    if (arguments.positional.empty())
      raise_type_error(descriptor + " of " + quoted(owner->name) + " object needs an argument");
    raise_type_error(descriptor + " requires a " + quoted(owner->name) + " object but received a " +
                     quoted(arguments.positional[0]->type->name));
  }
  [[nodiscard]] Arguments after_receiver() const {
    return {arguments.positional.subspan(1), arguments.keywords};
  }
  [[nodiscard]] bool has_excess() const {
    return arguments.positional.size() > 1 || !arguments.keywords.empty();
  }
  /// The name that follows the receiver, in a call that must have `count` arguments after that.
  [[nodiscard]] Symbol attribute_name(std::size_t count) const {
    if (arguments.positional.size() != count + 1 || !arguments.keywords.empty()) {
      raise_type_error("expected " + std::to_string(count) +
                       (count == 1 ? " argument, got " : " arguments, got ") +
                       std::to_string(arguments.positional.size() - 1));
    }
    Value name = arguments.positional[1];
    require_plain_value(name);
    if (name->kind != Kind::string)
      raise_type_error("attribute name must be string, not " + quoted(name->type->name));
    return runtime.symbol(as<String>(name)->text);
  }
  /// The receiver of `__setattr__` or `__delattr__`. Only those of `type` may change a class.
  [[nodiscard]] Value writable_receiver(const std::string& method) const {
    Value target = receiver(method);
    if (target->kind == Kind::klass && owner != runtime.type()) {
      raise_type_error("can't apply this " + method + " to " +
                       (runtime.version() < Version{3, 8} ? "type" : target->type->name) +
                       " object");
    }
    return target;
  }
};

Value BuiltinMethods::make(Heap& heap, const Class* owner, Symbol name) {
  const SpecialNames& special = heap.special();
  if (name == special.create) return make_method(heap, owner, create, Binding::staticmethod);
  if (name == special.init) return make_method(heap, owner, initialize, Binding::method);
  if (name == special.getattribute) return make_method(heap, owner, get_attribute, Binding::method);
  if (name == special.setattr) return make_method(heap, owner, set_attribute, Binding::method);
  if (name == special.delattr) return make_method(heap, owner, remove_attribute, Binding::method);
  if (name == special.init_subclass)
    return make_method(heap, owner, init_subclass, Binding::classmethod);
  if (name == special.klass) return heap.make_field(owner, name, get_type, set_type);
  return owner == heap.type() || owner == heap.classic_type() ? make_class_member(heap, owner, name)
                                                              : nullptr;
}

/// A member of `type`, or of the type of old-style classes.
Value BuiltinMethods::make_class_member(Heap& heap, const Class* owner, Symbol name) {
  const std::string_view text = heap.name_of(name);
  if (text == "__bases__") return heap.make_field(owner, name, get_bases, set_bases);
  if (text == "__name__") return heap.make_field(owner, name, get_name, set_name);
  if (owner != heap.type()) return nullptr;
  if (text == "__mro__") return heap.make_field(owner, name, get_order, set_read_only);
  if (text == "__base__") return heap.make_field(owner, name, get_best_base, set_read_only);
  if (text == "__call__") return make_method(heap, owner, construct, Binding::method);
  if (text == "mro") return make_method(heap, owner, default_order, Binding::method);
  if (text == "__prepare__") {
    const Body prepare = [](const Call& call) { return call.runtime.dict(); };
    return make_method(heap, owner, prepare, Binding::classmethod);
  }
  if (text != "__subclasses__") return nullptr;
  const Body subclasses = [](const Call& call) {
    const Class* const base = as<Class>(call.receiver("__subclasses__"));
    if (base->builtin) throw NotModelled("the subclasses of a built-in class are not modelled");
    return tuple_of(call.runtime, base->subclasses);
  };
  return make_method(heap, owner, subclasses, Binding::method);
}

Value BuiltinMethods::make_method(Heap& heap, const Class* owner, Body body, Binding binding) {
  Value made = heap.function(
      [owner, body](Runtime& runtime, const Arguments& arguments) {
        return body({runtime, owner, arguments});
      },
      binding);
  as<Function>(made)->native_to = owner;
  return made;
}

/// An explicit call of a built-in `__new__`. It must be the one that the class's layout needs.
Value BuiltinMethods::create(const Call& call) {
  Runtime& runtime = call.runtime;
  const auto refuse = [&](const std::string& argument, const std::string& reason) {
    raise_type_error(call.owner->name + ".__new__(" + argument + ")" + reason);
  };
  if (call.arguments.positional.empty()) refuse("", ": not enough arguments");
  Value first = call.arguments.positional[0];
  auto* const target = as<Class>(first);
  if (target == nullptr || target->classic)
    refuse("X", ": X is not a type object (" + first->type->name + ")");
  if (!runtime.is_subclass(target, call.owner))
    refuse(target->name, ": " + target->name + " is not a subtype of " + call.owner->name);
  if (target->layout.allocator != call.owner->layout.allocator) {
    Class* advised = target;
    while (!advised->builtin && (runtime.is_python2() || runtime.overrides_new(advised)))
      advised = advised->base;
    refuse(target->name, " is not safe, use " + advised->name + ".__new__()");
  }
  return runtime.allocate(target, call.after_receiver());
}

Value BuiltinMethods::initialize(const Call& call) {
  Runtime& runtime = call.runtime;
  Value self = call.receiver("__init__");
  if (call.owner == runtime.type()) {
    const std::size_t count = call.arguments.positional.size() - 1;
    if (count != 1 && count != 3) raise_type_error("type.__init__() takes 1 or 3 arguments");
  } else if (call.has_excess() && call.owner != runtime.object()) {
    check_init_arguments(runtime, call.owner, call.after_receiver());
  } else if (call.has_excess()) {
    runtime.check_excess_arguments(self->type, false);
  }
  return runtime.none();
}

Value BuiltinMethods::init_subclass(const Call& call) {
  if (!call.has_excess()) return call.runtime.none();
  const Class* const created =
      call.arguments.positional.empty() ? nullptr : as<Class>(call.arguments.positional[0]);
  const bool names_class = created != nullptr && call.runtime.version() >= Version{3, 9};
  raise_type_error((names_class ? created->name + "." : "") +
                   "__init_subclass__() takes no keyword arguments");
}

Value BuiltinMethods::construct(const Call& call) {
  auto* const target = as<Class>(call.receiver("__call__"));
  return call.runtime.construct(target, call.after_receiver());
}

Value BuiltinMethods::default_order(const Call& call) {
  return tuple_of(call.runtime, call.runtime.default_order(as<Class>(call.receiver("mro"))));
}

Value BuiltinMethods::get_attribute(const Call& call) {
  Value target = call.receiver("__getattribute__");
  const Symbol name = call.attribute_name(1);
  // Only the method of `type` searches the order of a class. The others take it for an instance.
  Class* const as_class = call.owner == call.runtime.type() ? as<Class>(target) : nullptr;
  if (Value found = call.runtime.get_without_hooks(target, as_class, name)) return found;
  throw Error(kAttributeError, no_attribute(target, as_class, call.runtime.name_of(name)));
}

Value BuiltinMethods::set_attribute(const Call& call) {
  Value target = call.writable_receiver("__setattr__");
  const Symbol name = call.attribute_name(2);
  call.runtime.assign_without_hooks(target, name, call.arguments.positional[2]);
  return call.runtime.none();
}

Value BuiltinMethods::remove_attribute(const Call& call) {
  Value target = call.writable_receiver("__delattr__");
  call.runtime.assign_without_hooks(target, call.attribute_name(1), nullptr);
  return call.runtime.none();
}

Value BuiltinMethods::get_slot(Runtime& runtime, const Field& slot, Value target) {
  if (Value held = target->attributes.find(slot.storage)) return held;
  const std::string& name = runtime.name_of(slot.name);
  throw Error(kAttributeError,
              runtime.version() < Version{3, 10} ? name : no_attribute(target, nullptr, name));
}

void BuiltinMethods::set_slot(Runtime& runtime, const Field& slot, Value target, Value value) {
  if (value != nullptr) return target->attributes.set(slot.storage, value);
  if (!target->attributes.erase(slot.storage))
    throw Error(kAttributeError, runtime.name_of(slot.name));
}

}  // namespace c3::types
