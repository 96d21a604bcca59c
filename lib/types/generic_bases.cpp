// What aliases become in a list of bases, and what Generic checks in its subclasses.
#include "generics.hpp"
#include "library_support.hpp"

namespace c3::types {

using Form = Alias::Form;

Class* Generics::generic() {
  if (generic_ != nullptr) return generic_;
  generic_ = make_class(runtime_, "Generic", {}, nullptr, [this](Body& body) {
    body.no_slots();
    if (!at_least(runtime_, 12)) body.set("_is_protocol", runtime_.integer(0));
    body.set("__class_getitem__", generic_class_getitem());
    body.define(
        "__init_subclass__",
        [this](Runtime& runtime, const Arguments& arguments) {
          call_next(runtime, generic_, "__init_subclass__", arguments);
          init_generic_subclass(class_argument(arguments, 0));
          return runtime.none();
        },
        Binding::classmethod);
  });
  return generic_;
}

// The compiler makes this alias afresh, so it is equal to a written `Generic[T]` without being the
// same object. mro_entries can tell the difference.
Value Generics::implied_base(Values variables) {
  return new_alias(Form::user, generic(), variables);
}

std::vector<Value> Generics::mro_entries(Alias* self, Value bases) {
  if (self->form == Form::plain || (self->form == Form::user && self->origin != generic_))
    return {self->origin};
  if (bases->kind != Kind::tuple) raise_type_error("bases must be a tuple");
  const Values written = as<Tuple>(bases)->items;
  // An alias that is written twice gives the same answer twice: both look past the first one.
  const auto first = std::ranges::find_if(written, [&](Value base) {
    const Alias* const other = as_alias(base);
    return other != nullptr && other->form == self->form && other->origin == self->origin &&
           other->arguments == self->arguments;
  });
  if (first == written.end()) throw Error("ValueError", "tuple.index(x): x not in tuple");
  const Values later(first + 1, written.end());

  if (self->form == Form::user) {
    // `Generic[T]` gives way to a base that will bring Generic along in a better place.
    const bool gives_way =
        contains(written, protocol_) || std::ranges::any_of(later, [&](Value base) {
          return base != self && as_typing_alias(base) != nullptr;
        });
    return gives_way ? std::vector<Value>{} : std::vector<Value>{generic_};
  }
  std::vector<Value> entries;
  if (!contains(written, self->origin)) entries.push_back(self->origin);
  if (std::ranges::none_of(later, [&](Value base) { return brings_generic(base, bases); }))
    entries.push_back(generic());
  return entries;
}

/// Whether `base` makes it needless for an earlier alias such as `List[int]` to add Generic.
bool Generics::brings_generic(Value base, Value bases) {
  const auto derives_from_generic = [this](Value value) {
    return value->kind == Kind::klass && runtime_.is_subclass(as<Class>(value), generic());
  };
  if (as_typing_alias(base) != nullptr) return true;
  if (base->kind == Kind::klass) return derives_from_generic(base);
  if (at_least(runtime_, 13)) {
    Value hook = optional_attribute(runtime_, base, "__mro_entries__");
    const auto* const entries = hook == nullptr ? nullptr : as<Tuple>(runtime_.call(hook, {bases}));
    return entries != nullptr && std::ranges::any_of(entries->items, derives_from_generic);
  }
  // Older versions ask `issubclass`, which accepts `list[int]` because it forwards `__bases__`.
  const Alias* const plain = as_alias(base);
  if (plain == nullptr) raise_type_error("issubclass() arg 1 must be a class");
  return derives_from_generic(plain->origin);
}

void Generics::init_generic_subclass(Class* created) {
  const auto* const written = as<Tuple>(created->attributes.find(runtime_.special().orig_bases));
  const bool has_plain_generic = written != nullptr ? contains(written->items, generic_)
                                                    : contains(created->bases, generic_) &&
                                                          created->name != "Protocol" &&
                                                          created->type != typed_dict_metaclass_;
  if (has_plain_generic) refuse(Refusal::generic, "Cannot inherit from plain Generic");
  runtime_.set(created, runtime_.symbol("__parameters__"),
               runtime_.tuple(declared_parameters(written != nullptr ? written->items : Values{})));
}

/// The variables listed in `Generic[...]` if it is among the bases, and otherwise those of all the
/// bases. From 3.15, `Protocol[...]` counts as such a list too.
std::vector<Value> Generics::declared_parameters(Values written_bases) const {
  std::vector<Value> used;
  const Alias* list = nullptr;
  for (Value base : written_bases) {
    collect_variables(base, used);
    const Alias* const given = as_typing_alias(base);
    if (given == nullptr || !is_generic_or_protocol(given->origin)) continue;
    if (given->origin == protocol_ && !at_least(runtime_, 15)) continue;
    if (list != nullptr)
      refuse(Refusal::generic, "Cannot inherit from Generic[...] multiple times.");
    list = given;
  }
  if (list == nullptr) return used;
  if (used.size() != list->parameters.size()) {
    refuse(Refusal::generic,
           "Some type variables are not listed in " + list->origin->name + "[...]");
  }
  return list->parameters;
}

}  // namespace c3::types
