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

/// A metaclass becomes a plain class, and a class of that metaclass an instance of it.
void add_lower_levels(const Scenario& from, Edits<Scenario>& edits) {
  for (std::size_t index = 0; index < from.size(); ++index) {
    const Reference metaclass = from[index].metaclass.value_or(kType);
    if (metaclass < 0) continue;
    edits.emplace_back([=](Scenario& edited) {
      std::erase(edited[static_cast<std::size_t>(metaclass)].operands, kType);
      edited[index] = {.action = Action::call, .operands = {metaclass}};
    });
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
});

}  // namespace

std::span<const Pass<Scenario>> scenario_passes() { return kPasses; }

}  // namespace c3::check
