#include "properties/programs/linking.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "properties/cases/python_names.hpp"

namespace c3::check {
namespace {

/// Runs the program's imports and bindings, without its classes. A module runs until it needs one
/// that has not started, and goes on when that one has ended. A module that is still running gives
/// only what it has bound so far, which is how an import cycle works, or fails.
class Linker {
 public:
  Linker(const Program& program, std::string_view stem) : program_(program), stem_(stem) {
    result_.names = bound_names(program);
    result_.labels = step_labels(program);
    for (std::size_t index = 0; index < program.steps.size(); ++index)
      result_.modules[program.steps[index].module].push_back({index});
  }

  Linking run() && {
    result_.traits.add(Trait::same_name, result_.names != result_.labels);
    run_module(0);
    for (std::size_t module = 1; module < kMostModules && !result_.broken; ++module) {
      if (modules_[module].has_started || result_.modules[module].empty()) continue;
      if (!program_.stub) result_.last_imports.push_back("import " + module_name(stem_, module));
      run_module(module);
    }
    // A checker takes an imported name for what it means at the end of its module.
    for (const auto& [user, used] : exports_) {
      if (!result_.broken && !is_bound(program_.steps[used].module, used)) result_.broken = user;
    }
    return std::move(result_);
  }

 private:
  struct Module {
    bool has_started = false;
    /// How many of its steps have run.
    std::size_t done = 0;
    /// The step that each of the program's own names stands for.
    std::map<std::string, std::size_t> scope;
    /// The lines that it has already, among those that bind a name which nothing else binds.
    std::set<std::string> lines;
  };

  [[nodiscard]] bool is_running(std::size_t module) const {
    return modules_[module].has_started && modules_[module].done < result_.modules[module].size();
  }

  /// The name that the step binds in its module.
  [[nodiscard]] std::string top_name(std::size_t step) const {
    return program_.steps[step].nested ? holder_name(result_.labels[step]) : result_.names[step];
  }

  [[nodiscard]] bool is_bound(std::size_t module, std::size_t step) const {
    const auto found = modules_[module].scope.find(top_name(step));
    return found != modules_[module].scope.end() && found->second == step;
  }

  void bind(std::size_t module, const std::string& name, std::size_t step) {
    std::size_t& meaning = modules_[module].scope.try_emplace(name, step).first->second;
    result_.traits.add(Trait::redefinition, meaning != step);
    meaning = step;
  }

  void run_module(std::size_t first) {
    if (program_.stub) {
      for (const LinkedStep& linked : result_.modules[1])
        bind(1, top_name(linked.step), linked.step);
    }
    modules_[first].has_started = true;
    for (std::vector<std::size_t> running{first}; !running.empty() && !result_.broken;) {
      const std::size_t module = running.back();
      if (!is_running(module)) {
        running.pop_back();
        continue;
      }
      LinkedStep& linked = result_.modules[module][modules_[module].done];
      const Step& step = program_.steps[linked.step];
      if (linked.expressions.size() == step.uses.size() + (step.metaclass ? 1 : 0)) {
        finish_step(module, linked);
        continue;
      }
      const std::size_t at = linked.expressions.size();
      const Use& use = at < step.uses.size() ? step.uses[at] : *step.metaclass;
      const std::size_t home = use.is_step() ? program_.steps[use.step()].module : module;
      if (!std::exchange(modules_[home].has_started, true)) {
        running.push_back(home);
      } else {
        linked.expressions.push_back(express(module, linked, use));
      }
    }
  }

  void finish_step(std::size_t module, LinkedStep& linked) {
    const Step& step = program_.steps[linked.step];
    if (std::ranges::count(step.methods, Form::abstract, &MethodDecl::form) != 0)
      add_once(module, linked.library_lines, "from abc import abstractmethod");
    // A later import of this step may have given the name of an earlier base another meaning.
    for (const std::size_t used : std::exchange(named_directly_[module], {})) {
      if (!is_bound(module, used)) result_.broken = linked.step;
    }
    if (!step.is_question()) bind(module, top_name(linked.step), linked.step);
    ++modules_[module].done;
  }

  void add_once(std::size_t module, std::vector<std::string>& lines, std::string line) {
    if (modules_[module].lines.insert(line).second) lines.push_back(std::move(line));
  }

  std::string express(std::size_t module, LinkedStep& linked, const Use& use) {
    std::string text =
        use.is_step() ? name_step(module, linked, use) : name_library_class(module, linked, use);
    if (use.argument == TypeArgument::none) return text;
    const std::string argument = name_argument(module, linked, use.argument);
    const bool takes_two = !use.is_step() && library_name(use.target).parameters == 2;
    return fmt::format("{}[{}{}{}]", text, argument, takes_two ? ", " : "",
                       takes_two ? argument : "");
  }

  std::string name_argument(std::size_t module, LinkedStep& linked, TypeArgument argument) {
    const Step& step = program_.steps[linked.step];
    if (argument == TypeArgument::integer) return "int";
    if (argument == TypeArgument::any) {
      add_once(module, linked.library_lines, "from typing import Any");
      return "Any";
    }
    if (step.type_parameter) return "T";
    add_once(module, linked.library_lines, "from typing import TypeVar");
    // The typing rules want a covariant variable in a protocol that does not use it, and an
    // invariant one in a subclass of `list`. The underscore keeps them out of a star import.
    add_once(module, linked.library_lines,
             is_protocol(step) ? R"(_T_co = TypeVar("_T_co", covariant=True))"
                               : R"(_T = TypeVar("_T"))");
    return is_protocol(step) ? "_T_co" : "_T";
  }

  /// Names `name` of module `from` by one of the routes that bind no name of a class.
  std::string reach(std::size_t module, std::vector<std::string>& lines, Route route,
                    std::string_view from, std::string_view name, std::string_view new_name) {
    if (route == Route::renamed) {
      add_once(module, lines, fmt::format("from {} import {} as {}_", from, name, new_name));
      return fmt::format("{}_", new_name);
    }
    if (route != Route::module_renamed) {
      add_once(module, lines, fmt::format("import {}", from));
      return fmt::format("{}.{}", from, name);
    }
    std::string alias = fmt::format("{}_", from);
    std::ranges::replace(alias, '.', '_');
    add_once(module, lines, fmt::format("import {} as {}", from, alias));
    return fmt::format("{}.{}", alias, name);
  }

  std::string name_library_class(std::size_t module, LinkedStep& linked, const Use& use) {
    const LibraryName& entry = library_name(use.target);
    // typing.Sequence and its like have the names of classes in collections.abc.
    const bool is_ambiguous = entry.traits.includes({Trait::typing_alias, Trait::collection_abc});
    const Route route =
        is_ambiguous && use.route != Route::module_renamed ? Route::qualified : use.route;
    if (route != Route::direct && route != Route::star)
      return reach(module, linked.library_lines, route, entry.module, entry.name, entry.name);
    if (entry.module != "builtins")
      add_once(module, linked.library_lines,
               fmt::format("from {} import {}", entry.module, entry.name));
    return std::string(entry.name);
  }

  std::string name_step(std::size_t module, LinkedStep& linked, const Use& use) {
    const std::size_t used = use.step();
    const std::size_t home = program_.steps[used].module;
    const std::string name = top_name(used);
    const std::string inner = program_.steps[used].nested ? "." + result_.names[used] : "";
    if (home == module) {
      named_directly_[module].push_back(used);
      return name + inner;
    }
    exports_.emplace_back(linked.step, used);
    result_.traits.add(Trait::import_cycle, is_running(home));
    // Tools cannot be expected to agree on what a star takes from a module that is half done.
    if (home == 0 || !is_bound(home, used) || (use.route == Route::star && is_running(home)))
      result_.broken = linked.step;
    const std::string from = module_name(stem_, home);
    if (use.route != Route::direct && use.route != Route::star)
      return reach(module, linked.imports, use.route, from, name, result_.labels[used]) + inner;
    named_directly_[module].push_back(used);
    if (is_bound(module, used)) return name + inner;
    linked.imports.push_back(
        fmt::format("from {} import {}", from, use.route == Route::star ? "*" : name));
    for (const auto& [exported, meaning] : modules_[home].scope) {
      if (use.route == Route::star || exported == name) bind(module, exported, meaning);
    }
    return name + inner;
  }

  const Program& program_;
  std::string_view stem_;
  Linking result_;
  std::array<Module, kMostModules> modules_;
  /// By module: the steps that its step in progress names without a prefix.
  std::array<std::vector<std::size_t>, kMostModules> named_directly_;
  /// Each step that uses a step of another module, with that one.
  std::vector<std::pair<std::size_t, std::size_t>> exports_;
};

void add_use(const Program& program, const Step& step, const Use& use, Traits& traits) {
  using enum Trait;
  if (!use.is_step()) traits.add(library_name(use.target).traits);
  traits.add(subscript, use.argument != TypeArgument::none);
  if (use.is_step() && program.steps[use.step()].module == step.module) return;
  traits.add(qualified_name, use.route == Route::qualified || use.route == Route::module_renamed);
  traits.add(import_alias, use.route == Route::renamed || use.route == Route::module_renamed);
  traits.add(star_import, use.route == Route::star && use.is_step());
}

void add_method_name(std::string_view name, Traits& traits) {
  traits.add(Trait::init, name == "__init__");
  if (const SpecialMethod* const special = find_special_method(name)) traits.add(special->trait);
}

void add_step(const Program& program, const Step& step, std::optional<std::string_view> only_method,
              Traits& traits) {
  using enum Trait;
  for_each_use(step, [&](const Use& use) { add_use(program, step, use, traits); });
  for (const MethodDecl& method : step.methods) {
    traits.add(abstract_method, method.form == Form::abstract);
    if (only_method && method.name != *only_method) continue;
    add_method_name(method.name, traits);
    traits.add(chain, method.chains());
    traits.add(odd_self, method.form == Form::odd_chain);
    traits.add(class_method, method.form == Form::class_chain);
  }
  if (step.is_question()) add_method_name(step.name, traits);
  traits.add(metaclass, step.metaclass.has_value());
  traits.add(slots, step.slots != Slots::none);
  traits.add(weakref_slot, step.slots == Slots::weakref || step.slots == Slots::field_and_weakref);
  traits.add(dict_slot, step.slots == Slots::dict);
  traits.add(nested, step.nested);
  traits.add(type_parameter, step.type_parameter);
  traits.add(constant, step.constant);
  traits.add(modules, step.module != 0 && !program.stub);
  traits.add(stub, program.stub);
  traits.add(stub_import, program.stub && step.is_question());
  constexpr std::array kOfVerb{alias, create, call, class_call, super_call, order, type_of};
  if (step.verb != Verb::define) traits.add(kOfVerb[static_cast<std::size_t>(step.verb) - 1]);
}

}  // namespace

Linking link(const Program& program, std::string_view stem) { return Linker(program, stem).run(); }

std::string module_name(std::string_view stem, std::size_t module) {
  if (module == 0) return std::string(stem);
  return fmt::format("{}_{}", stem, static_cast<char>('a' + module - 1));
}

std::string holder_name(std::string_view label) { return fmt::format("Outer{}", label); }

bool is_protocol(const Step& step) {
  return std::ranges::any_of(step.uses, [](const Use& use) {
    return !use.is_step() && library_name(use.target).traits.has(Trait::protocol);
  });
}

Traits traits_of(const Program& program, const std::vector<bool>& steps,
                 std::optional<std::string_view> only_method) {
  const bool needs_linking = std::ranges::any_of(program.steps, [](const Step& step) {
    return step.module != 0 || (!step.is_question() && !step.name.empty());
  });
  Traits traits = needs_linking ? link(program, "").traits : Traits();
  for (std::size_t index = 0; index < program.steps.size(); ++index) {
    if (steps[index]) add_step(program, program.steps[index], only_method, traits);
  }
  return traits;
}

Traits traits_of(const Program& program) {
  return traits_of(program, std::vector(program.steps.size(), true));
}

}  // namespace c3::check
