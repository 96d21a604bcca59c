// Making values and symbols.
#include "c3/types/heap.hpp"

#include "builtin_methods.hpp"
#include "builtin_table.hpp"

namespace c3::types {

Heap::Heap(Version version)
    : version_(version),
      special_(builtin_table().special),
      builtins_(builtin_table().classes.size()) {
  const auto declare = [&](std::string_view name) {
    return declare_builtin(builtin_table().index_of(name, version));
  };
  object_ = declare("object");
  type_ = declare("type");
  object_->type = type_->type = type_;
  type_->is_metaclass = true;
  function_type_ = declare("function");
  field_type_ = declare("getset_descriptor");
  none_.kind = Kind::none;
  none_.type = declare("NoneType");
  if (is_python2()) classic_type_ = declare("classobj");
  for (std::size_t index = 0; index < builtins_.size(); ++index) {
    if (builtins_[index] != nullptr) fill_builtin(index);
  }
}

Symbol Heap::symbol(std::string_view name) {
  if (const auto found = symbols_.find(name); found != symbols_.end()) return found->second;
  const BuiltinTable& table = builtin_table();
  if (const auto found = table.symbols.find(name); found != table.symbols.end())
    return found->second;
  const auto made = static_cast<Symbol>(table.symbol_names.size() + symbol_names_.size());
  symbols_.emplace(symbol_names_.emplace_back(name), made);
  return made;
}

const std::string& Heap::name_of(Symbol name) const {
  const std::deque<std::string>& shared = builtin_table().symbol_names;
  const auto number = static_cast<std::size_t>(name);
  return number < shared.size() ? shared[number] : symbol_names_[number - shared.size()];
}

Value Heap::integer(std::int64_t value) {
  Integer* const made = make(integers_, builtin_once(integer_type_, "int"));
  made->value = value;
  return made;
}

Value Heap::string(std::string_view text) {
  String* const made = make(strings_, builtin_once(string_type_, "str"));
  made->text = text;
  return made;
}

Value Heap::tuple(Values items) {
  Tuple* const made = make(tuples_, builtin_once(tuple_type_, "tuple"));
  made->items.assign(items.begin(), items.end());
  return made;
}

Value Heap::dict() {
  Value made = make_instance(builtin_once(dict_type_, "dict"));
  made->kind = Kind::dict;
  return made;
}

Value Heap::function(Callable body, Binding binding) {
  Function* const made = make(functions_, function_type_);
  made->body = std::move(body);
  made->binding = binding;
  return made;
}

Cell* Heap::cell() { return make(cells_, builtin("cell")); }

Class* Heap::make_class(std::string_view name, Class* metaclass) {
  Class* const made = make(classes_, metaclass);
  made->id = static_cast<ClassId>(classes_.size() - 1);
  made->name = name;
  return made;
}

Value Heap::make_instance(Class* of) {
  if (spare_instances_.empty()) spare_instances_.push_back(&objects_.emplace_back());
  Value made = spare_instances_.back();
  spare_instances_.pop_back();
  made->type = of;
  return made;
}

Value Heap::make_method(Function* function, Value self) {
  if (spare_methods_.empty())
    spare_methods_.push_back(make(methods_, builtin_once(method_type_, "method")));
  Method* const made = spare_methods_.back();
  spare_methods_.pop_back();
  made->function = function;
  made->self = self;
  return made;
}

Field* Heap::make_field(const Class* owner, Symbol name, Field::Getter get, Field::Setter set) {
  Field* const made = make(fields_, field_type_);
  made->owner = owner;
  made->name = name;
  made->get = get;
  made->set = set;
  return made;
}

Field* Heap::make_slot(const Class* owner, Symbol name, std::size_t position) {
  Field* const made = make_field(owner, name, BuiltinMethods::get_slot, BuiltinMethods::set_slot);
  made->type = builtin("member_descriptor");
  made->storage = symbol("<slot " + std::to_string(position) + ">");
  return made;
}

void Heap::discard(Value value) {
  if (value->kind == Kind::instance) {
    value->attributes.clear();
    value->dict_was_used = false;
    spare_instances_.push_back(value);
  } else if (auto* const method = as<Method>(value)) {
    spare_methods_.push_back(method);
  }
}

}  // namespace c3::types
