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
    for (const Statement& each : scenario)
      has_extra_ |= std::ranges::count(each.members, "extra", &Attribute::value) != 0;
  }

  Execution run() && {
    for (index_ = 0; index_ < scenario_.size(); ++index_) {
      operands_.clear();
      for (const Reference reference : statement().operands)
        operands_.push_back(value_of(reference));
      if (std::ranges::count(operands_, nullptr) != 0 || !can_run()) continue;
      const std::size_t logged = result_.trace.size();
      try {
        run_statement();
      } catch (const NotModelled&) {
        // The statement may have been half done, so nothing after it can be trusted either.
        result_.trace.resize(logged);
        facts() = {};
        break;
      }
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
      case Action::length:
        return operands_are(has_attributes);
      case Action::set:
      case Action::remove:
        // CPython tells only subclasses of a change to a special method. Whether a class that has
        // the changed one in its order in some other way notices depends on what it had before.
        return operands_are(has_attributes) &&
               !(statement().argument == "__len__" && hooks_.added_a_non_base);
      case Action::super:
        return operands_are(is_user_class, has_attributes) &&
               std::ranges::none_of(operands_, is_classic);
      case Action::order:
      case Action::best_base:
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
      // `mro=extra` could put a descendant into the order, and the result would then depend on how
      // often each order is recomputed.
      if (has_extra_ && member->type != runtime_.type() && !member->classic) return false;
      facts().above_diamond |= std::ranges::count_if(member->bases, is_affected) > 1;
    }
    const Values bases = Values(operands_).subspan(1);
    // CPython detects an inheritance cycle by looking for the target in each new base's order. A
    // custom order can leave the target out, and CPython then builds the cycle and crashes.
    return std::ranges::none_of(bases, [&](Value base) {
      return is_affected(base) && !runtime_.is_subclass(as<Class>(base), target);
    });
  }

  void run_statement() {
    facts().ran = true;
    hooks_.log([&] { return "# " + std::to_string(index_ + 1); });
    hooks_.chain_visits.clear();
    const bool must_be_atomic = statement().action == Action::rebase ||
                                statement().action == Action::set ||
                                statement().action == Action::remove;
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
    facts().binds_latest = has_attributes(value);
    if (facts().binds_latest) hooks_.latest = value;
    if (!is_user_class(value) || std::ranges::count(classes_, value) != 0) return;
    classes_.push_back(as<Class>(value));
    facts().met.metaclass |= classes_.back()->is_metaclass;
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
        return hooks_.use(runtime_.get(operands_[0], runtime_.symbol(argument)), facts().met);
      case Action::set:
        runtime_.set(operands_[0], runtime_.symbol(argument), assigned_value());
        break;
      case Action::remove:
        runtime_.remove(operands_[0], runtime_.symbol(argument));
        break;
      case Action::length:
        return runtime_.call_special(operands_[0], runtime_.symbol("__len__"), {});
      case Action::best_base:
        return runtime_.get(operands_[0], runtime_.symbol("__base__"));
      case Action::super:
        return hooks_.use(
            runtime_.get_super(as<Class>(operands_[0]), operands_[1], runtime_.symbol(argument)),
            facts().met);
      case Action::order:
        return runtime_.get(operands_[0], runtime_.symbol("__mro__"));
      case Action::isinstance:
        return truth(runtime_.is_instance(operands_[0], as<Class>(operands_[1])));
      case Action::issubclass:
        return truth(runtime_.is_subclass(as<Class>(operands_[0]), as<Class>(operands_[1])));
      case Action::rebase:
        rebase(as<Class>(operands_[0]));
        break;
    }
    return runtime_.none();
  }

  /// What a `set` statement assigns. It holds the statement's number, so that no two are alike.
  Value assigned_value() {
    const auto number = static_cast<std::int64_t>(index_ + 1);
    if (statement().argument != "__len__") return runtime_.string("v" + std::to_string(number));
    return runtime_.function(
        [number](Runtime& runtime, const Arguments&) { return runtime.integer(number); });
  }

  void rebase(Class* target) {
    const bool had_root = target->base == runtime_.object();
    // CPython calls mro() once for each path to a descendant, and the model once for each
    // descendant. Both are right, so these calls are left out of the trace.
    hooks_.muted = true;
    runtime_.set(target, runtime_.symbol("__bases__"),
                 runtime_.tuple(Values(operands_).subspan(1)));
    hooks_.muted = false;
    facts().swaps_root = had_root != (target->base == runtime_.object());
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
      if (uses_implicit_super(member) && definition.class_cell == nullptr)
        definition.class_cell = runtime_.cell();
      const Hooks::Owner owner{&values_[index_], definition.class_cell, &facts()};
      members.push_back(
          {runtime_.symbol(member.key), hooks_.member(names_[index_], owner, member)});
      if (member.value == "chain" || uses_implicit_super(member))
        cooperative_.push_back(members.back().value);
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
  bool has_extra_ = false;
  std::size_t index_ = 0;
  std::vector<Value> operands_;
  std::vector<Class*> classes_;
  std::vector<Value> cooperative_;
  std::set<const Object*> may_have_unbound_subclass_;
};

}  // namespace

bool member_applies(const Attribute& member, Version version, bool classic) {
  const MemberKind& kind = member_kind(member.key);
  return (version.major > 2 || (kind.in_python2 && !uses_implicit_super(member))) &&
         (!classic || kind.in_classic);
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
