#include "library_support.hpp"

namespace c3::types {

void Body::placeholders(std::string_view names) {
  while (!names.empty()) {
    const std::string_view name = take_word(names);
    set(name, placeholder(runtime_, name));
  }
}

void Body::abstract_placeholders(std::string_view names) {
  while (!names.empty()) {
    const std::string_view name = take_word(names);
    set(name, mark_abstract(runtime_, placeholder(runtime_, name)));
  }
}

Class* make_class(Runtime& runtime, std::string_view name, std::vector<Value> bases,
                  Class* metaclass, const std::function<void(Body&)>& fill) {
  const auto run_body = [&](Namespace& entries) {
    Body body(runtime, entries);
    if (fill) fill(body);
  };
  return as<Class>(runtime.define_class(
      {.name = name, .bases = std::move(bases), .metaclass = metaclass, .body = run_body}));
}

Value placeholder(Runtime& runtime, std::string_view name) {
  return runtime.function([name](Runtime&, const Arguments&) -> Value {
    leave_out("a call of the standard library's " + std::string(name));
  });
}

Value mark_abstract(Runtime& runtime, Value function) {
  function->attributes.set(runtime.symbol("__isabstractmethod__"), runtime.integer(1));
  return function;
}

std::string_view take_word(std::string_view& words) {
  const std::string_view word = words.substr(0, words.find(' '));
  words.remove_prefix(std::min(word.size() + 1, words.size()));
  return word;
}

Value argument(const Arguments& arguments, std::size_t index) {
  if (index >= arguments.positional.size()) raise_type_error("missing a required argument");
  return arguments.positional[index];
}

Class* class_argument(const Arguments& arguments, std::size_t index) {
  auto* const given = as<Class>(argument(arguments, index));
  if (given == nullptr) raise_type_error("expected a class as an argument");
  return given;
}

std::vector<Class*> base_classes(Value bases) {
  const auto* const given = as<Tuple>(bases);
  if (given == nullptr) raise_type_error("bases must be a tuple");
  std::vector<Class*> classes;
  classes.reserve(given->items.size());
  for (Value base : given->items) {
    if (base->kind != Kind::klass)
      leave_out("a base that is no class, given to a metaclass of the standard library");
    classes.push_back(as<Class>(base));
  }
  return classes;
}

ClassRequest::ClassRequest(const Arguments& arguments)
    : metaclass(class_argument(arguments, 0)),
      bases(base_classes(argument(arguments, 2))),
      body(argument(arguments, 3)) {
  const auto* const given_name = as<String>(arguments.positional[1]);
  if (given_name == nullptr || body->kind != Kind::dict || arguments.positional.size() != 4)
    raise_type_error("a metaclass takes a name, a tuple of bases and a dict");
  name = given_name->text;
}

Value call_next_new(Runtime& runtime, Class* after, const Arguments& arguments) {
  return runtime.call(runtime.get_super(after, argument(arguments, 0), runtime.special().create),
                      arguments);
}

Value call_next(Runtime& runtime, Class* after, std::string_view name, const Arguments& arguments) {
  Value next = runtime.get_super(after, argument(arguments, 0), runtime.symbol(name));
  return runtime.call(next, {arguments.positional.subspan(1), arguments.keywords});
}

Value optional_attribute(Runtime& runtime, Value target, std::string_view name) {
  return runtime.get_optional(target, runtime.symbol(name));
}

bool is_true(Runtime& runtime, Value value) {
  if (value == nullptr || value == runtime.none()) return false;
  if (const auto* number = as<Integer>(value)) return number->value != 0;
  if (const auto* text = as<String>(value)) return !text->text.empty();
  if (const auto* items = as<Tuple>(value)) return !items->items.empty();
  if (value->kind == Kind::dict) return !value->attributes.entries().empty();
  for (const char* const name : {"__bool__", "__len__"}) {
    const Symbol hook = runtime.symbol(name);
    if (runtime.lookup(value->type, hook) == nullptr) continue;
    const auto* const result = as<Integer>(runtime.call_special(value, hook, {}));
    if (result == nullptr) leave_out(std::string(name) + " returning other than an int");
    return result->value != 0;
  }
  return true;
}

}  // namespace c3::types
