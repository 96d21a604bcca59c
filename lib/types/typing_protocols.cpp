// `typing.Protocol`: which bases a protocol may have, and the `__init__` that it is given.
#include "typing_module.hpp"

namespace c3::types {
namespace {

constexpr std::string_view kIsProtocol = "_is_protocol";

}  // namespace

Class* TypingModule::protocol() {
  if (protocol_ != nullptr) return protocol_;
  protocol_metaclass_ =
      make_class(runtime_, "_ProtocolMeta", {abc_.metaclass()}, nullptr, [this](Body& body) {
        // From 3.12 the bases are checked before the class is made, so before its order is.
        if (!at_least(runtime_, 12)) return;
        body.define("__new__", [this](Runtime& runtime, const Arguments& arguments) {
          const std::vector<Class*> bases = base_classes(argument(arguments, 2));
          if (contains(bases, protocol_)) check_protocol_bases(bases);
          return call_next_new(runtime, protocol_metaclass_, arguments);
        });
      });
  protocol_init_ = runtime_.function(
      [this](Runtime&, const Arguments& arguments) { return run_protocol_init(arguments); });
  protocol_ = make_class(runtime_, "Protocol", {generics_.generic()}, protocol_metaclass_,
                         [this](Body& body) {
                           body.no_slots();
                           body.set(kIsProtocol, runtime_.integer(1));
                           body.define(
                               "__init_subclass__",
                               [this](Runtime& runtime, const Arguments& arguments) {
                                 call_next(runtime, protocol_, "__init_subclass__", arguments);
                                 init_protocol_subclass(class_argument(arguments, 0));
                                 return runtime.none();
                               },
                               Binding::classmethod);
                         });
  generics_.set_protocol(protocol_);
  return protocol_;
}

Class* TypingModule::make_simple_protocol(std::string_view name, std::string_view method) {
  return make_class(runtime_, name, {protocol()}, nullptr, [&](Body& body) {
    body.no_slots();
    body.abstract_placeholders(method);
  });
}

void TypingModule::check_protocol_bases(std::span<Class* const> bases) {
  Class* const generic = generics_.generic();
  for (Class* const base : bases) {
    if (base == runtime_.object() || base == generic || abc_.counts_as_protocol(base)) continue;
    if (runtime_.is_subclass(base, generic) &&
        is_true(runtime_, optional_attribute(runtime_, base, kIsProtocol))) {
      continue;
    }
    refuse(Refusal::protocol,
           "Protocols can only inherit from other protocols, got " + quoted(base->name));
  }
}

void TypingModule::init_protocol_subclass(Class* created) {
  // A class is a protocol only if it names Protocol itself. Its subclasses are ordinary classes.
  const Symbol flag = runtime_.symbol(kIsProtocol);
  if (!is_true(runtime_, created->attributes.find(flag))) {
    const bool is_protocol = contains(created->bases, protocol_);
    runtime_.set(created, flag, runtime_.integer(is_protocol ? 1 : 0));
    if (!is_protocol) return;
  }
  if (!at_least(runtime_, 12)) check_protocol_bases(created->bases);
  // Before 3.11, a protocol loses even an `__init__` of its own.
  const Symbol init = runtime_.special().init;
  if (!at_least(runtime_, 11) || runtime_.get(created, init) == runtime_.get(protocol_, init))
    runtime_.set(created, init, protocol_init_);
}

/// Reached through `super()`, this does nothing and so ends the chain of `__init__` calls. Reached
/// as the first `__init__` of an ordinary class, it copies the next real one into that class and
/// calls it. The copy stays, so the first instance of a class can change what its subclasses do.
Value TypingModule::run_protocol_init(const Arguments& arguments) {
  Class* const owner = argument(arguments, 0)->type;
  if (is_true(runtime_, runtime_.get(owner, runtime_.symbol(kIsProtocol))))
    refuse(Refusal::protocol, "Protocols cannot be instantiated");
  const Symbol init = runtime_.special().init;
  if (runtime_.get(owner, init) != protocol_init_) return runtime_.none();
  Value real = runtime_.get(runtime_.object(), init);
  for (const Class* member : owner->mro) {
    if (Value own = member->attributes.find(init); own != nullptr && own != protocol_init_) {
      real = own;
      break;
    }
  }
  runtime_.set(owner, init, real);
  runtime_.call(runtime_.get(owner, init), arguments);
  return runtime_.none();
}

}  // namespace c3::types
