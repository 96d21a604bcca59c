#include "properties/findings/case_facts.hpp"
#include "properties/oracle/execution.hpp"

namespace c3::check {
namespace {

std::vector<Reference> references_of(const Statement& statement) {
  std::vector<Reference> references = statement.operands;
  if (statement.metaclass) references.push_back(*statement.metaclass);
  std::erase_if(references, [](Reference reference) { return reference < 0; });
  return references;
}

/// Flags statement `last` and the earlier ones that can have an effect on it: those whose results
/// it uses, in any number of steps, and those that do something to one of these.
std::vector<bool> dependencies_of(const Scenario& scenario, std::size_t last) {
  std::vector<bool> needed(scenario.size());
  needed[last] = true;
  for (bool grew = true; std::exchange(grew, false);) {
    const auto need = [&](std::size_t index) {
      grew = grew || !needed[index];
      needed[index] = true;
    };
    for (std::size_t index = last + 1; index-- > 0;) {
      const Statement& statement = scenario[index];
      const std::vector<Reference> references = references_of(statement);
      if (!statement.binds_name() &&
          std::ranges::any_of(references, [&](Reference used) { return needed[used]; }))
        need(index);
      if (!needed[index]) continue;
      std::ranges::for_each(references, need);
      // Such a hook uses whatever any earlier statement made.
      if (std::ranges::none_of(statement.members, uses_latest)) continue;
      for (std::size_t earlier = 0; earlier < last; ++earlier) need(earlier);
    }
  }
  return needed;
}

void add_member(const Attribute& member, Facts& facts) {
  const MemberKind& kind = member_kind(member.key);
  if (kind.role == MemberRole::attribute) {
    facts.add("uses", member.value);
    // Any descriptor can stand in for the plainest one.
    if (is_descriptor(member)) facts.add("uses", "getter");
    facts.add_if(member.value == "getter", "plain-getter");
    if (uses_implicit_super(member)) facts.add("uses", "implicit");
    return;
  }
  // And any hook can stand in for one that only forwards.
  facts.add("uses", member.key);
  if (!member.value.empty() && member.value != "forward")
    facts.add("uses", member.key + "." + member.value);
}

void add_uses(const Scenario& scenario, const std::vector<bool>& needed, Facts& facts) {
  std::vector<bool> derives_from_type;
  const auto is_metaclass = [&](Reference used) {
    return used < 0 ? used == kType : derives_from_type[used];
  };
  const auto is_plain_class = [&](Reference used) {
    return used >= 0 && !is_metaclass(used) && scenario[used].declares_class();
  };
  const auto is_instance = [&](Reference used) {
    return used >= 0 && scenario[used].action == Action::call;
  };
  const auto use_if = [&](bool holds, std::string_view part) {
    if (holds) facts.add("uses", std::string(part));
  };
  for (const Statement& statement : scenario) {
    const bool declares = statement.declares_class();
    const std::vector<Reference>& operands = statement.operands;
    derives_from_type.push_back(declares && std::ranges::any_of(operands, is_metaclass));
    if (!needed[derives_from_type.size() - 1]) continue;
    use_if(statement.action != Action::define, to_string(statement.action));
    use_if(statement.action == Action::call && !statement.argument.empty(), "arguments");
    use_if(statement.argument == "__len__", "__len__");
    if (statement.metaclass)
      use_if(true, is_plain_class(*statement.metaclass) ? "class-as-metaclass" : "metaclass");
    use_if(derives_from_type.back() && std::ranges::any_of(operands, is_plain_class),
           "metaclass-mixin");
    use_if(declares && std::ranges::any_of(operands, is_instance), "instance-as-base");
    use_if(declares && operands.size() > 1, "several-bases");
    for (const Attribute& member : statement.members) add_member(member, facts);
  }
}

/// What sort of line of a trace it is, without the names in it.
std::string sort_of(const std::string& entry) {
  if (entry.starts_with("= ")) return "result";
  if (entry.starts_with("! ")) return entry.substr(2, entry.find(':') - 2);
  if (entry.starts_with("body of ")) return "body";
  const std::string callee = entry.substr(0, entry.find('('));
  if (callee.empty() || callee == entry) return "nothing";
  const std::string member = callee.substr(callee.rfind('.') + 1);
  const bool is_hook = member.starts_with("__") || member == "mro";
  return is_hook ? member : "call";
}

}  // namespace

void add_scenario_facts(const Scenario& scenario, const Features& features,
                        const Violation& violation, Facts& facts) {
  facts.add("scenario");
  const bool blames_statement = violation.blame.part == Blame::Part::statement;
  const std::size_t last = blames_statement ? violation.blame.position : scenario.size() - 1;
  // A line past the end of the right trace may be due to any statement.
  const bool is_located = blames_statement && sort_of(violation.expected) != "nothing";
  add_uses(scenario,
           is_located ? dependencies_of(scenario, last) : std::vector(scenario.size(), true),
           facts);
  facts.add_if(std::ranges::count(std::span(scenario).first(last + 1), Action::rebase,
                                  &Statement::action) > 1,
               "several-rebases");
  if (!blames_statement) return;
  if (violation.symptom == Symptom::wrong_trace) {
    if (is_located)
      facts.add("at", scenario[last].declares_class()
                          ? "class"
                          : std::string(to_string(scenario[last].action)));
    facts.add("expected", sort_of(violation.expected));
    facts.add("got", sort_of(violation.actual));
  } else if (violation.symptom == Symptom::refuses_rebase) {
    const StatementFacts refused = execute(scenario, features.python).facts[last];
    facts.add_if(refused.swaps_root, "rebase-root");
    facts.add_if(refused.above_diamond, "rebase-diamond");
  }
}

}  // namespace c3::check
