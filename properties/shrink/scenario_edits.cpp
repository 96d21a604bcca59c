#include <algorithm>

#include "properties/shrink/shrinker.hpp"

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

void add_statement_edits(const Statement& statement, std::size_t index, std::vector<Edit>& edits) {
  const auto edit = [&](const std::function<void(Statement&)>& change) {
    edits.emplace_back([=](Case& edited) { change(edited.scenario[index]); });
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
      changed.members[at].value =
          std::ranges::find(member_kinds(), changed.members[at].key, &MemberKind::key)
              ->behaviours.front();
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

}  // namespace

std::vector<Edit> scenario_edits(const Case& from) {
  const Scenario& scenario = from.scenario;
  std::vector<Edit> edits;
  for (std::size_t cut = scenario.size() / 2; cut > 1; cut /= 2) {
    edits.emplace_back([=](Case& edited) { edited.scenario.resize(edited.scenario.size() - cut); });
  }
  for (std::size_t index = scenario.size(); index-- > 0;) {
    edits.emplace_back([=](Case& edited) { drop_statement(edited.scenario, index, {}); });
    edits.emplace_back([=, heirs = scenario[index].operands](Case& edited) {
      drop_statement(edited.scenario, index, heirs);
    });
  }
  for (std::size_t index = 0; index < scenario.size(); ++index)
    add_statement_edits(scenario[index], index, edits);
  // Go down a level: a metaclass becomes a plain class, and a class of that metaclass an instance
  // of it.
  for (std::size_t index = 0; index < scenario.size(); ++index) {
    const Reference metaclass = scenario[index].metaclass.value_or(kType);
    if (metaclass < 0) continue;
    edits.emplace_back([=](Case& edited) {
      std::erase(edited.scenario[static_cast<std::size_t>(metaclass)].operands, kType);
      edited.scenario[index] = {.action = Action::call, .operands = {metaclass}};
    });
  }
  // Fold a class into an earlier one, which takes over its members.
  for (std::size_t index = 0; index < scenario.size(); ++index) {
    for (std::size_t heir = 0; heir < index; ++heir) {
      if (scenario[index].action != Action::define || scenario[heir].action != Action::define)
        continue;
      edits.emplace_back([=](Case& edited) {
        std::vector<Attribute>& members = edited.scenario[heir].members;
        for (const Attribute& member : edited.scenario[index].members) {
          if (std::ranges::count(members, member.key, &Attribute::key) == 0)
            members.push_back(member);
        }
        drop_statement(edited.scenario, index, {static_cast<Reference>(heir)});
      });
    }
  }
  return edits;
}

}  // namespace c3::check
