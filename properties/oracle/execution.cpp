#include "properties/oracle/execution.hpp"

#include <algorithm>
#include <set>

#include "properties/oracle/hooks.hpp"
#include "properties/oracle/self_checks.hpp"

namespace c3::check {
namespace {

using namespace types;

bool is_class(Value value) { return value->kind == Kind::klass; }
bool is_user_class(Value value) { return is_class(value) && !as<Class>(value)->builtin; }
bool is_metaclass(Value value) { return is_class(value) && as<Class>(value)->is_metaclass; }
bool is_classic(Value value) {
  return is_class(value) ? as<Class>(value)->classic : value->type->classic;
}
/// An alias is the result of an `alias` statement: an instance of the helper class `_alias`.
bool is_alias(Value value) { return value->type->name == "_alias"; }
bool is_instance(Value value) { return value->kind == Kind::instance && !is_alias(value); }
bool has_attributes(Value value) { return is_user_class(value) || is_instance(value); }
bool can_be_base(Value value) {
  return is_class(value) || is_alias(value) || (is_instance(value) && !is_classic(value));
}

class Executor {
 public:
  Executor(const Scenario& scenario, Runtime& runtime, bool keeps_trace)
      : scenario_(scenario),
        runtime_(runtime),
        names_(scenario_names(scenario)),
        values_(scenario.size()),
        hooks_(runtime, result_.trace) {
    hooks_.keeps_trace = keeps_trace;
    result_.facts.resize(scenario.size());
  }

  Execution run() && {
    for (index_ = 0; index_ < scenario_.size(); ++index_) {
      operands_.clear();
      for (const Reference reference : statement().operands)
        operands_.push_back(value_of(reference));
      if (std::ranges::count(operands_, nullptr) == 0 && can_run()) run_statement();
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] const Statement& statement() const { return scenario_[index_]; }
  StatementFacts& facts() { return result_.facts[index_]; }

  [[nodiscard]] Value value_of(Reference reference) const {
    if (reference < 0) return reference == kObject ? runtime_.object() : runtime_.type();
    return values_[static_cast<std::size_t>(reference)];
  }

  bool can_run() {
    const auto operands_are = [&](auto... tests) {
      std::size_t i = 0;
      return operands_.size() == sizeof...(tests) && (tests(operands_[i++]) && ...);
    };
    Value metaclass = value_of(statement().metaclass.value_or(kType));
    switch (statement().action) {
      case Action::define:
        return metaclass != nullptr &&
               (is_metaclass(metaclass) || is_user_class(metaclass) ||
                metaclass->kind == Kind::function) &&
               std::ranges::all_of(operands_, can_be_base);
      case Action::make:
        return metaclass != nullptr && is_metaclass(metaclass) &&
               std::ranges::all_of(operands_, can_be_base);
      case Action::function:
        return true;
      case Action::alias:
        return runtime_.version() >= Version{3, 7} && std::ranges::all_of(operands_, is_class);
      case Action::call:
        return operands_are(has_attributes) && !is_metaclass(operands_[0]);
      case Action::get:
      case Action::set:
        return operands_are(has_attributes);
      case Action::super:
        return operands_are(is_user_class, has_attributes) &&
               std::ranges::none_of(operands_, is_classic);
      case Action::order:
        return operands_are(is_user_class) && !is_classic(operands_[0]);
      case Action::isinstance:
        return operands_are(has_attributes, is_user_class) &&
               !asks_classic_of_custom_order(operands_[0]->type);
      case Action::issubclass:
        return operands_are(is_user_class, is_user_class) &&
               !asks_classic_of_custom_order(as<Class>(operands_[0]));
      case Action::rebase:
        return can_rebase();
    }
    return false;
  }

  /// When the second operand is an old-style class, Python 2 answers isinstance and issubclass from
  /// base lists, and the model from the order. A custom order would make the two differ.
  bool asks_classic_of_custom_order(const Class* derived) {
    return derived->custom_order && is_classic(operands_[1]);
  }

  bool can_rebase() {
    if (operands_.empty() || !is_user_class(operands_[0]) ||
        !std::ranges::all_of(operands_, is_class) || std::ranges::any_of(operands_, is_metaclass))
      return false;
    auto* const target = as<Class>(operands_[0]);
    const std::vector<Class*> affected = Runtime::with_descendants(target);
    const auto is_affected = [&](Value value) { return std::ranges::count(affected, value) != 0; };
    for (const Class* member : affected) {
      if (member->is_metaclass || member->classic != target->classic ||
          may_have_unbound_subclass_.contains(member))
        return false;
      facts().above_diamond |= std::ranges::count_if(member->bases, is_affected) > 1;
    }
    const Values bases = Values(operands_).subspan(1);
    // CPython detects an inheritance cycle by looking for the target in each new base's order. A
    // custom order can leave the target out, and CPython then builds the cycle and crashes.
    if (std::ranges::any_of(bases, [&](Value base) {
          return is_affected(base) && !runtime_.is_subclass(as<Class>(base), target);
        }))
      return false;
    const auto starts_with_root = [&](const auto& list) {
      const auto first = std::ranges::find_if_not(list, is_classic);
      return first != list.end() && *first == runtime_.object();
    };
    facts().swaps_root = starts_with_root(target->bases) != starts_with_root(bases);
    return true;
  }

  void run_statement() {
    facts().ran = true;
    hooks_.log([&] { return "# " + std::to_string(index_ + 1); });
    hooks_.chain_visits.clear();
    const bool must_be_atomic =
        statement().action == Action::rebase || statement().action == Action::set;
    const std::vector<const void*> before =
        must_be_atomic ? snapshot(classes_) : std::vector<const void*>();
    const std::size_t known_classes = classes_.size();
    try {
      Value value = evaluate();
      hooks_.log([&] { return "= " + hooks_.show(value); });
      if (statement().binds_name()) bind(value);
    } catch (const Error& error) {
      hooks_.muted = false;
      facts().failed = true;
      hooks_.log([&] { return "! " + std::string(error.kind()) + ": " + error.what(); });
      result_.checks.refusal.exercised |= must_be_atomic;
      if (must_be_atomic && snapshot(classes_) != before)
        result_.checks.refusal.breach =
            "statement " + std::to_string(index_ + 1) + " was refused, yet changed a class";
    }
    if (statement().declares_class() && classes_.size() == known_classes)
      note_possible_unbound_subclass();
    if (statement().action == Action::get && is_instance(operands_[0])) {
      check_cooperative_super(operands_[0]->type, runtime_.symbol(statement().argument),
                              hooks_.chain_visits, cooperative_, result_.checks.cooperative_super);
    }
    if (must_be_atomic || classes_.size() != known_classes)
      check_cache(runtime_, classes_, result_.checks.cache);
  }

  void bind(Value value) {
    values_[index_] = value;
    if (has_attributes(value)) hooks_.latest = value;
    if (!is_user_class(value) || std::ranges::count(classes_, value) != 0) return;
    classes_.push_back(as<Class>(value));
    check_metaclass(classes_.back(), result_.checks.metaclass);
  }

  /// A class that was made but never bound stays among its bases' subclasses until it is collected.
  /// A later change to those bases would depend on when that happens, so `can_rebase` refuses it.
  void note_possible_unbound_subclass() {
    for (Value base : operands_) {
      may_have_unbound_subclass_.insert(base);
      if (!is_alias(base)) continue;
      for (Value entry : as<Tuple>(base->attributes.find(runtime_.symbol("entries")))->items)
        may_have_unbound_subclass_.insert(entry);
    }
  }

  Value evaluate() {
    const std::string& name = names_[index_];
    const std::string& argument = statement().argument;
    const auto truth = [&](bool holds) { return runtime_.string(holds ? "True" : "False"); };
    switch (statement().action) {
      case Action::define:
        return define();
      case Action::make:
        return runtime_.call(value_of(statement().metaclass.value_or(kType)),
                             {runtime_.string(name), runtime_.tuple(operands_), runtime_.dict()});
      case Action::function:
        return hooks_.function_metaclass(name, argument);
      case Action::alias:
        return hooks_.alias(name, operands_);
      case Action::call: {
        const Entry one{runtime_.symbol("k"), runtime_.integer(1)};
        return runtime_.call(operands_[0],
                             Arguments{{&one.value, argument == "positional" ? 1U : 0U},
                                       {&one, argument == "keyword" ? 1U : 0U}});
      }
      case Action::get:
        return hooks_.use(runtime_.get(operands_[0], runtime_.symbol(argument)));
      case Action::set:
        runtime_.set(operands_[0], runtime_.symbol(argument),
                     runtime_.string("v" + std::to_string(index_ + 1)));
        break;
      case Action::super:
        return hooks_.use(
            runtime_.get_super(as<Class>(operands_[0]), operands_[1], runtime_.symbol(argument)));
      case Action::order:
        return runtime_.tuple(std::vector<Value>(as<Class>(operands_[0])->mro.begin(),
                                                 as<Class>(operands_[0])->mro.end()));
      case Action::isinstance:
        return truth(runtime_.is_instance(operands_[0], as<Class>(operands_[1])));
      case Action::issubclass:
        return truth(runtime_.is_subclass(as<Class>(operands_[0]), as<Class>(operands_[1])));
      case Action::rebase:
        // CPython calls mro() once for each path to a descendant, and the model once for each
        // descendant. Both are right, so these calls are left out of the trace.
        hooks_.muted = true;
        runtime_.set_bases(as<Class>(operands_[0]), Values(operands_).subspan(1));
        hooks_.muted = false;
        break;
    }
    return runtime_.none();
  }

  Value define() {
    const bool classic = runtime_.is_python2() && !statement().metaclass &&
                         std::ranges::all_of(operands_, is_classic);
    facts().classic = classic;
    ClassStatement definition{.name = names_[index_], .bases = operands_};
    if (statement().metaclass)
      definition.metaclass = value_of(statement().metaclass.value_or(kType));
    std::vector<Entry> members;
    for (const Attribute& member : statement().members) {
      if (!member_applies(member, runtime_.version(), classic)) continue;
      if (member_kind(member.key).role == MemberRole::keyword) {
        definition.keywords.push_back({runtime_.symbol("k"), runtime_.integer(1)});
        continue;
      }
      members.push_back({runtime_.symbol(member.key),
                         hooks_.member(names_[index_], &values_[index_], member, classic)});
      if (member.value == "chain") cooperative_.push_back(members.back().value);
    }
    definition.body = [&](Namespace& body) {
      hooks_.log([&] { return "body of " + names_[index_]; });
      for (const Entry& member : members) body.set(member.name, member.value);
    };
    return runtime_.define_class(definition);
  }

  const Scenario& scenario_;
  Runtime& runtime_;
  std::vector<std::string> names_;
  std::vector<Value> values_;
  Execution result_;
  Hooks hooks_;
  std::size_t index_ = 0;
  std::vector<Value> operands_;
  std::vector<Class*> classes_;
  std::vector<Value> cooperative_;
  std::set<const Object*> may_have_unbound_subclass_;
};

}  // namespace

bool member_applies(const Attribute& member, Version version, bool classic) {
  const MemberKind& kind = member_kind(member.key);
  return (version.major > 2 || kind.in_python2) && (!classic || kind.in_classic);
}

Execution execute(const Scenario& scenario, Runtime& runtime) {
  return Executor(scenario, runtime, true).run();
}

Execution execute(const Scenario& scenario, Version version) {
  Runtime runtime(version);
  return execute(scenario, runtime);
}

SelfChecks check_model(const Scenario& scenario, Version version) {
  Runtime runtime(version);
  return Executor(scenario, runtime, false).run().checks;
}

}  // namespace c3::check
