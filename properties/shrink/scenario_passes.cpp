#include <algorithm>

#include "properties/shrink/passes.hpp"

namespace c3::check {
namespace {

/// Drops a statement. Later ones that used its result use `heirs` instead.
void drop_statement(Scenario& scenario, std::size_t index, const std::vector<Reference>& heirs) {
  const auto gone = static_cast<Reference>(index);
  const auto renumber = [&](Reference reference) {
    return reference > gone ? reference - 1 : reference;
  };
  scenario.erase(scenario.begin() + gone);
  for (Statement& statement : std::span(scenario).subspan(index)) {
    std::vector<Reference> operands;
    for (const Reference operand : statement.operands) {
      if (operand == gone) {
        operands.insert(operands.end(), heirs.begin(), heirs.end());
      } else {
        operands.push_back(renumber(operand));
      }
    }
    statement.operands = std::move(operands);
    if (statement.metaclass == gone) {
      statement.metaclass = heirs.empty() ? std::nullopt : std::optional(heirs.front());
    } else if (statement.metaclass) {
      statement.metaclass = renumber(*statement.metaclass);
    }
  }
}

void add_statement_edits(const Statement& statement, std::size_t index, Edits<Scenario>& edits) {
  const auto edit = [&](const std::function<void(Statement&)>& change) {
    edits.emplace_back([=](Scenario& edited) { change(edited[index]); });
  };
  edit([](Statement& changed) { changed.members.clear(); });
  edit([](Statement& changed) { changed.metaclass.reset(); });
  edit([](Statement& changed) { changed.name.clear(); });
  if (statement.action == Action::make)
    edit([](Statement& changed) { changed.action = Action::define; });
  if (statement.action == Action::call) edit([](Statement& changed) { changed.argument.clear(); });
  for (std::size_t at = 0; at < statement.members.size(); ++at) {
    edit([=](Statement& changed) {
      changed.members.erase(changed.members.begin() + static_cast<std::ptrdiff_t>(at));
    });
    edit([=](Statement& changed) {
      changed.members[at].value = member_kind(changed.members[at].key).behaviours.front();
    });
  }
  for (std::size_t at = 0; at < statement.operands.size(); ++at) {
    edit([=](Statement& changed) {
      changed.operands.erase(changed.operands.begin() + static_cast<std::ptrdiff_t>(at));
    });
    for (Reference other = kType; other < statement.operands[at]; ++other)
      edit([=](Statement& changed) { changed.operands[at] = other; });
  }
}

void add_cuts(const Scenario& from, Edits<Scenario>& edits) {
  for (std::size_t cut = from.size() / 2; cut > 1; cut /= 2)
    edits.emplace_back([=](Scenario& edited) { edited.resize(edited.size() - cut); });
}

void add_drops(const Scenario& from, Edits<Scenario>& edits) {
  for (std::size_t index = from.size(); index-- > 0;) {
    edits.emplace_back([=](Scenario& edited) { drop_statement(edited, index, {}); });
    edits.emplace_back([=, heirs = from[index].operands](Scenario& edited) {
      drop_statement(edited, index, heirs);
    });
  }
}

void add_simpler_statements(const Scenario& from, Edits<Scenario>& edits) {
  for (std::size_t index = 0; index < from.size(); ++index)
    add_statement_edits(from[index], index, edits);
}

/// A metaclass becomes a plain class, and a class of that metaclass an instance of it. A class is
/// made with arguments and with attributes of its own, so the instance is tried with those too.
void add_lower_levels(const Scenario& from, Edits<Scenario>& edits) {
  for (std::size_t index = 0; index < from.size(); ++index) {
    const Reference metaclass = from[index].metaclass.value_or(kType);
    if (metaclass < 0) continue;
    const auto lower = [=](Scenario& edited) {
      std::erase(edited[static_cast<std::size_t>(metaclass)].operands, kType);
      edited[index] = {.action = Action::call, .operands = {metaclass}};
    };
    for (const std::string_view argument : arguments_of(Action::call)) {
      edits.emplace_back([=](Scenario& edited) {
        lower(edited);
        edited[index].argument = argument;
      });
    }
    for (std::size_t later = index + 1; later < from.size(); ++later) {
      if (from[later].action != Action::get) continue;
      edits.emplace_back([=](Scenario& edited) {
        lower(edited);
        edited[later].action = Action::set;
      });
    }
  }
}

/// A class that only serves to make something else happen can often be done without, if another
/// has one more member. There are many such trades, so they are tried on short scenarios only.
void add_trades(const Scenario& from, Edits<Scenario>& edits) {
  constexpr std::size_t kMostStatements = 4;
  if (from.size() > kMostStatements) return;
  for (std::size_t dropped = 0; dropped < from.size(); ++dropped) {
    for (std::size_t kept = 0; kept < from.size(); ++kept) {
      if (kept == dropped || !from[dropped].declares_class() || !from[kept].declares_class())
        continue;
      for (const MemberKind& kind : member_kinds()) {
        if (std::ranges::count(from[kept].members, kind.key, &Attribute::key) != 0) continue;
        edits.emplace_back([=](Scenario& edited) {
          edited[kept].members.push_back(
              {std::string(kind.key), std::string(kind.behaviours.front())});
          drop_statement(edited, dropped, {});
        });
      }
    }
  }
}

/// A class is dropped, and an earlier one takes over its members and its uses.
void add_folds(const Scenario& from, Edits<Scenario>& edits) {
  for (std::size_t index = 0; index < from.size(); ++index) {
    for (std::size_t heir = 0; heir < index; ++heir) {
      if (from[index].action != Action::define || from[heir].action != Action::define) continue;
      edits.emplace_back([=](Scenario& edited) {
        std::vector<Attribute>& members = edited[heir].members;
        for (const Attribute& member : edited[index].members) {
          if (std::ranges::count(members, member.key, &Attribute::key) == 0)
            members.push_back(member);
        }
        drop_statement(edited, index, {static_cast<Reference>(heir)});
      });
    }
  }
}

constexpr auto kPasses = std::to_array<Pass<Scenario>>({
    {"cut off the end", add_cuts},
    {"drop a statement", add_drops},
    {"simplify a statement", add_simpler_statements},
    {"go down a level", add_lower_levels},
    {"fold a class into an earlier one", add_folds},
    {"trade a class for a member", add_trades},
});

}  // namespace

std::span<const Pass<Scenario>> scenario_passes() { return kPasses; }

}  // namespace c3::check
