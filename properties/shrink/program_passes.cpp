#include <algorithm>
#include <set>
#include <utility>

#include "properties/cases/python_names.hpp"
#include "properties/shrink/passes.hpp"

namespace c3::check {
namespace {

/// Adds `edit(step)` for each step that it changes.
void for_each_step(const Program& from, Edits<Program>& edits, const auto& edit) {
  for (std::size_t index = 0; index < from.steps.size(); ++index) {
    Step changed = from.steps[index];
    edit(changed);
    if (changed != from.steps[index])
      edits.emplace_back([index, changed](Program& edited) { edited.steps[index] = changed; });
  }
}

/// Adds the edit of all steps at once, and then that of each.
void for_all_then_each(const Program& from, Edits<Program>& edits, const auto& edit) {
  edits.emplace_back([edit](Program& edited) { std::ranges::for_each(edited.steps, edit); });
  for_each_step(from, edits, edit);
}

/// Adds `edit(step, position)` for each position in each step's list of uses.
void for_each_base(const Program& from, Edits<Program>& edits, const auto& edit) {
  for (std::size_t index = 0; index < from.steps.size(); ++index) {
    for (std::size_t at = 0; at < from.steps[index].uses.size(); ++at)
      edits.emplace_back([=](Program& edited) { edit(edited.steps[index], at); });
  }
}

void drop_one(Program& edited, std::size_t index) {
  std::vector<bool> dropped(edited.steps.size());
  dropped[index] = true;
  drop_steps(edited, std::move(dropped));
}

void drop_unasked_methods(Program& edited) {
  std::set<std::string> asked;
  for (const Step& step : edited.steps) asked.emplace(step.asked_method());
  const bool creates = asked.contains("__init__");
  for (Step& step : edited.steps) {
    // Whether a class is abstract depends on all its methods.
    std::erase_if(step.methods, [&](const MethodDecl& method) {
      return !creates && !asked.contains(method.name);
    });
  }
}

void undress(Program& edited) {
  reorder_steps(edited, dependency_order(edited));
  edited.stub = false;
  for (Step& step : edited.steps) {
    step.module = 0;
    step.nested = false;
    if (!step.is_question()) step.name.clear();
    for_each_use(step, [](Use& use) { use.route = Route::direct; });
  }
}

void keep_one_step(const Program& from, Edits<Program>& edits) {
  for (const bool is_undressed : {true, false}) {
    for (std::size_t index = from.steps.size(); index-- > 0;) {
      edits.emplace_back([=](Program& edited) {
        std::vector<bool> dropped = needed_by(edited, index);
        dropped.flip();
        drop_steps(edited, std::move(dropped));
        drop_unasked_methods(edited);
        if (is_undressed) undress(edited);
      });
    }
  }
  edits.emplace_back(undress);
}

/// The users of a class either lose it, or get its bases in its place. A question about it goes.
void remove_class(Program& edited, std::size_t index, bool passes_bases_on) {
  const Step removed = edited.steps[index];
  const auto is_removed = [&](const Use& use) { return use.is_step() && use.step() == index; };
  for (Step& step : edited.steps) {
    if (step.metaclass && is_removed(*step.metaclass))
      step.metaclass =
          passes_bases_on && !removed.uses.empty() ? std::optional(removed.uses[0]) : std::nullopt;
    if (step.verb != Verb::define) {
      if (passes_bases_on && removed.uses.size() == 1)
        std::ranges::replace_if(step.uses, is_removed, Use{removed.uses[0].target});
      continue;
    }
    std::vector<Use> uses;
    for (const Use& use : step.uses) {
      if (!is_removed(use)) uses.push_back(use);
      if (!is_removed(use) || !passes_bases_on) continue;
      std::ranges::copy_if(removed.uses, std::back_inserter(uses), [&](const Use& base) {
        return std::ranges::count(step.uses, base.target, &Use::target) == 0;
      });
      if (!step.metaclass) step.metaclass = removed.metaclass;
    }
    step.uses = std::move(uses);
  }
  drop_one(edited, index);
}

void remove_steps(const Program& from, Edits<Program>& edits) {
  for (std::size_t index = from.steps.size(); index-- > 0;) {
    edits.emplace_back([=](Program& edited) { remove_class(edited, index, false); });
    if (!from.steps[index].is_question())
      edits.emplace_back([=](Program& edited) { remove_class(edited, index, true); });
  }
}

void remove_links(const Program& from, Edits<Program>& edits) {
  for_each_base(from, edits, [](Step& step, std::size_t at) {
    if (step.verb == Verb::define || at == 1) step.uses.erase(step.uses.begin() + at);
    if (step.verb == Verb::super_call && at == 1) step.verb = Verb::call;
  });
  for_all_then_each(from, edits, [](Step& step) { step.metaclass.reset(); });
  edits.emplace_back(drop_unasked_methods);
  for (std::size_t index = 0; index < from.steps.size(); ++index) {
    for (std::size_t at = 0; at < from.steps[index].methods.size(); ++at) {
      edits.emplace_back([=](Program& edited) {
        edited.steps[index].methods.erase(edited.steps[index].methods.begin() + at);
      });
    }
  }
}

/// A class can be subscripted only while it is generic, so these often go only together.
void remove_generics(const Program& from, Edits<Program>& edits) {
  const auto remove_arguments = [](Step& step) {
    std::erase_if(step.uses, [&](const Use& use) {
      return step.verb == Verb::define && use.target == library("typing.Generic");
    });
    for_each_use(step, [](Use& use) { use.argument = TypeArgument::none; });
    step.type_parameter = false;
  };
  for_all_then_each(from, edits, remove_arguments);
  for_all_then_each(from, edits, [](Step& step) {
    for (Use& use : step.uses) {
      if (use.is_step()) use.argument = TypeArgument::none;
    }
  });
  for_each_base(from, edits,
                [](Step& step, std::size_t at) { step.uses[at].argument = TypeArgument::none; });
  // `class X[T]` is then no cause, if the older way to write it fails alike.
  for_all_then_each(from, edits, [](Step& step) {
    if (std::exchange(step.type_parameter, false))
      step.uses.push_back({library("typing.Generic"), TypeArgument::variable});
  });
}

void simplify_bodies(const Program& from, Edits<Program>& edits) {
  for_all_then_each(from, edits, [](Step& step) { step.slots = Slots::none; });
  for (const Slots plainer : {Slots::empty, Slots::field, Slots::weakref})
    for_each_step(from, edits, [=](Step& step) { step.slots = std::min(step.slots, plainer); });
  for_each_step(from, edits, [](Step& step) { step.constant = false; });
  for (const Form plainer : {Form::plain, Form::chain}) {
    for_all_then_each(from, edits, [=](Step& step) {
      for (MethodDecl& method : step.methods) method.form = std::min(method.form, plainer);
    });
  }
  edits.emplace_back([](Program& edited) {
    for (Step& step : edited.steps) {
      if (step.verb == Verb::create) step.verb = Verb::call;
      if (step.verb == Verb::call || step.verb == Verb::super_call) step.name = "m";
      step.methods.resize(std::min<std::size_t>(step.methods.size(), 1));
      for (MethodDecl& method : step.methods) method.name = "m";
    }
  });
}

void use_plainer_library_classes(const Program& from, Edits<Program>& edits) {
  constexpr auto kPlainer = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"typing.List", "list"},
      {"typing.Dict", "dict"},
      {"typing.Sized", "collections.abc.Sized"},
      {"typing.Iterable", "collections.abc.Iterable"},
      {"typing.Sequence", "collections.abc.Sequence"},
      {"typing.Mapping", "collections.abc.Mapping"},
      {"enum.IntEnum", "enum.Enum"},
      {"enum.IntEnum", "int"},
      {"enum.Flag", "enum.Enum"},
      {"abc.ABCMeta", "type"},
      {"enum.EnumMeta", "type"},
  });
  const auto replace = [&](const auto& is_replaced, std::string_view plainer) {
    for_each_step(from, edits, [&](Step& step) {
      for_each_use(step, [&](Use& use) {
        if (!use.is_step() && is_replaced(use.target)) use.target = library(plainer);
      });
    });
  };
  for (const auto& pair : kPlainer)
    replace([original = library(pair.first)](Target target) { return target == original; },
            pair.second);
  for (const std::string_view plainer : {"Exception", "int", "dict"})
    replace([](Target target) { return library_name(target).traits.has(Trait::exception); },
            plainer);
}

void simplify_names(const Program& from, Edits<Program>& edits) {
  for_all_then_each(from, edits, [](Step& step) { step.nested = false; });
  for_all_then_each(from, edits, [](Step& step) {
    if (!step.is_question()) step.name.clear();
  });
  for_all_then_each(from, edits, [](Step& step) {
    for_each_use(step, [](Use& use) { use.route = Route::direct; });
  });
  for_each_base(from, edits,
                [](Step& step, std::size_t at) { step.uses[at].route = Route::direct; });
  if (from.stub) {
    edits.emplace_back([](Program& edited) { reorder_steps(edited, dependency_order(edited)); });
    return;
  }
  for (const std::uint8_t nearer : {std::uint8_t{0}, std::uint8_t{1}})
    for_all_then_each(from, edits,
                      [=](Step& step) { step.module = std::min(step.module, nearer); });
}

constexpr auto kPasses = std::to_array<Pass<Program>>({
    {"keep what one step needs", keep_one_step},
    {"remove a step", remove_steps},
    {"remove a base, a metaclass or a method", remove_links},
    {"remove type arguments", remove_generics},
    {"simplify a body", simplify_bodies},
    {"use a plainer library class", use_plainer_library_classes},
    {"simplify names and imports", simplify_names},
});

}  // namespace

std::span<const Pass<Program>> program_passes() { return kPasses; }

}  // namespace c3::check
