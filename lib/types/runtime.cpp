// Making values, and the built-in classes.
#include "c3/types/runtime.hpp"

#include "messages.hpp"

namespace c3::types {
namespace {

Value receiver(const Arguments& arguments) {
  if (arguments.positional.empty()) raise_type_error("a built-in method needs an argument");
  return arguments.positional.front();
}

Class* receiving_class(const Arguments& arguments) {
  auto* const target = as<Class>(receiver(arguments));
  if (target == nullptr)
    raise_type_error("X is not a type object (" + receiver(arguments)->type->name + ")");
  return target;
}

Arguments after_receiver(const Arguments& arguments) {
  return {arguments.positional.subspan(1), arguments.keywords};
}

bool has_excess(const Arguments& arguments) {
  return arguments.positional.size() > 1 || !arguments.keywords.empty();
}

}  // namespace

Runtime::Runtime(Version version) : version_(version), cache_(256) {
  special_ = {symbol("__call__"),
              symbol("__new__"),
              symbol("__init__"),
              symbol("__init_subclass__"),
              symbol("__prepare__"),
              symbol("__set_name__"),
              symbol("mro"),
              symbol("__mro_entries__"),
              symbol("__orig_bases__"),
              symbol("__metaclass__"),
              symbol("__get__"),
              symbol("__set__"),
              symbol("__delete__"),
              symbol("__getattr__")};
  object_ = make_builtin("object");
  type_ = make_builtin("type");
  object_->type = type_->type = type_;
  type_->is_metaclass = true;
  classic_type_ = make_builtin("classobj");
  integer_type_ = make_builtin("int");
  string_type_ = make_builtin("str");
  tuple_type_ = make_builtin("tuple");
  dict_type_ = make_builtin("dict");
  function_type_ = make_builtin("function");
  method_type_ = make_builtin("method");
  none_.kind = Kind::none;
  none_.type = make_builtin("NoneType");
  install_builtins();
}

void Runtime::install_builtins() {
  const auto install = [&](Class* owner, Symbol name, Binding binding, Callable body) {
    Value made = function(std::move(body), binding);
    owner->attributes.set(name, made);
    return made;
  };
  object_new_ =
      install(object_, special_.create, Binding::staticmethod,
              [](Runtime& self, const Arguments& arguments) {
                Class* const target = receiving_class(arguments);
                if (target->is_metaclass || (target->builtin && target != self.object_)) {
                  raise_type_error("object.__new__(" + target->name + ") is not safe, use " +
                                   (target->is_metaclass ? "type" : target->name) + ".__new__()");
                }
                if (has_excess(arguments)) self.check_excess_arguments(target, true);
                return self.make_instance(target);
              });
  object_init_ = install(object_, special_.init, Binding::method,
                         [](Runtime& self, const Arguments& arguments) {
                           if (has_excess(arguments))
                             self.check_excess_arguments(receiver(arguments)->type, false);
                           return self.none();
                         });
  type_new_ = install(type_, special_.create, Binding::staticmethod,
                      [](Runtime& self, const Arguments& arguments) {
                        Class* const metaclass = receiving_class(arguments);
                        return self.new_class(metaclass, after_receiver(arguments));
                      });
  install(type_, special_.init, Binding::method, [](Runtime& self, const Arguments& arguments) {
    if (arguments.positional.size() != 2 && arguments.positional.size() != 4)
      raise_type_error("type.__init__() takes 1 or 3 arguments");
    return self.none();
  });
  type_call_ =
      install(type_, special_.call, Binding::method, [](Runtime& self, const Arguments& arguments) {
        Class* const target = receiving_class(arguments);
        return self.construct(target, after_receiver(arguments));
      });
  type_mro_ =
      install(type_, special_.mro, Binding::method, [](Runtime& self, const Arguments& arguments) {
        const std::vector<Class*> order = self.default_order(receiving_class(arguments));
        return self.tuple(std::vector<Value>(order.begin(), order.end()));
      });
  if (is_python2()) return;
  install(type_, special_.prepare, Binding::classmethod,
          [](Runtime& self, const Arguments&) { return self.dict(); });
  install(object_, special_.init_subclass, Binding::classmethod,
          [](Runtime& self, const Arguments& arguments) {
            if (!has_excess(arguments)) return self.none();
            const std::string owner =
                self.version_ >= Version{3, 9} ? receiving_class(arguments)->name + "." : "";
            raise_type_error(owner + "__init_subclass__() takes no keyword arguments");
          });
}

Class* Runtime::make_class(std::string_view name, Class* metaclass) {
  Class* const made = make(classes_, metaclass);
  made->id = static_cast<ClassId>(classes_.size() - 1);
  made->name = name;
  constexpr std::size_t kLargestCache = 8192;
  if (cache_.size() < std::min(8 * classes_.size(), kLargestCache))
    cache_.assign(2 * cache_.size(), {});
  return made;
}

Class* Runtime::make_builtin(std::string_view name) {
  Class* const made = make_class(name, type_);
  made->builtin = true;
  if (object_ == nullptr) {
    made->mro = {made};
  } else {
    made->bases = {object_};
    made->mro = {made, object_};
  }
  return made;
}

Value Runtime::make_instance(Class* of) {
  if (spare_instances_.empty()) spare_instances_.push_back(&objects_.emplace_back());
  Value made = spare_instances_.back();
  spare_instances_.pop_back();
  made->type = of;
  return made;
}

void Runtime::discard(Value value) {
  if (value->kind == Kind::instance) {
    value->attributes.clear();
    spare_instances_.push_back(value);
  } else if (auto* const method = as<Method>(value)) {
    spare_methods_.push_back(method);
  }
}

Symbol Runtime::symbol(std::string_view name) {
  if (const auto found = symbols_.find(name); found != symbols_.end()) return found->second;
  const auto made = static_cast<Symbol>(symbol_names_.size());
  symbols_.emplace(symbol_names_.emplace_back(name), made);
  return made;
}

Value Runtime::integer(std::int64_t value) {
  Integer* const made = make(integers_, integer_type_);
  made->value = value;
  return made;
}

Value Runtime::string(std::string_view text) {
  String* const made = make(strings_, string_type_);
  made->text = text;
  return made;
}

Value Runtime::tuple(Values items) {
  Tuple* const made = make(tuples_, tuple_type_);
  made->items.assign(items.begin(), items.end());
  return made;
}

Value Runtime::dict() {
  Value made = make_instance(dict_type_);
  made->kind = Kind::dict;
  return made;
}

Value Runtime::function(Callable body, Binding binding) {
  Function* const made = make(functions_, function_type_);
  made->body = std::move(body);
  made->binding = binding;
  return made;
}

}  // namespace c3::types
