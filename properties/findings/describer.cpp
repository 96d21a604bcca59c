#include "properties/findings/describer.hpp"

#include <cctype>

#include "properties/findings/case_facts.hpp"
#include "properties/laws/trial.hpp"
#include "properties/oracle/lookups.hpp"
#include "properties/programs/hierarchies.hpp"

namespace c3::check {
namespace {

bool is_letter(unsigned char letter) { return std::isalpha(letter) != 0; }

/// The first word of an error, and its plain words: those in lower case and outside quotes, which
/// leaves out most names and all numbers.
void add_message_facts(const std::string& message, Facts& facts) {
  constexpr std::size_t kMostBytes = 300;
  constexpr std::size_t kShortestWord = 3;
  const std::string first(message.begin(), std::ranges::find_if_not(message, is_letter));
  if (!first.empty()) facts.add("says", first);
  std::string word;
  for (const char letter : message.substr(first.size(), kMostBytes) + ' ') {
    if (std::string_view(" \n:,;()").find(letter) == std::string_view::npos) {
      word += letter;
      continue;
    }
    if (word.size() >= kShortestWord &&
        std::ranges::all_of(word, [](unsigned char part) { return std::islower(part) != 0; }))
      facts.add("mentions", word);
    word.clear();
  }
}

/// Of a step that the subject has refused.
void add_what_was_said(const StepResult& refusal, Facts& facts) {
  if (!refusal.error.empty()) facts.add("says", refusal.error);
  add_complaint_fact(refusal.message, facts);
}

/// From "the subject was killed by signal 6 (Aborted)" to "signal 6".
std::string ending_of(const std::string& message) {
  for (const std::string_view word : {"signal ", "status "}) {
    if (const std::size_t at = message.find(word); at != std::string::npos)
      return message.substr(at, message.find(' ', at + word.size()) - at);
  }
  return "closed output";
}

/// The gravest thing that is wrong with an order.
std::string flaw_of(ClassSpan order, ClassId id, const HierarchyCase& state, const Oracle& oracle) {
  if (order.empty() || order[0] != id) return "not-first";
  const std::vector<bool> is_member = ancestry_of(state, {&id, 1});
  std::vector<std::uint32_t> place(state.size());
  for (std::uint32_t i = 0; i < order.size(); ++i) {
    if (!is_member[order[i]]) return "has-a-stranger";
    if (std::exchange(place[order[i]], i + 1) != 0) return "repeats";
  }
  if (order.size() < static_cast<std::size_t>(std::ranges::count(is_member, true))) return "misses";
  const auto keeps = [&](ClassSpan chain) {
    return is_subsequence(chain, [&](ClassId member) { return place[member]; });
  };
  for (const ClassId member : order) {
    for (const ClassId base : state.bases(member)) {
      if (place[base] < place[member]) return "base-first";
    }
  }
  if (!keeps(state.bases(id))) return "breaks-base-list";
  const bool monotonic =
      std::ranges::all_of(state.bases(id), [&](ClassId base) { return keeps(oracle.order(base)); });
  return monotonic ? "other-tie-break" : "breaks-base-order";
}

std::string manner_of(const Answer& answer, std::size_t position, ClassId id,
                      const HierarchyCase& state, const Oracle& oracle) {
  const Verdict& verdict = answer.verdicts[position];
  if (verdict.has_order) return flaw_of(answer.classes(verdict), id, state, oracle);
  if (verdict.accepted) return "accepted";
  return std::string(verdict.reason == Status::ok ? "rejected" : to_string(verdict.reason));
}

/// Which class the order has where it first departs from the right one.
void add_departure(ClassSpan order, ClassSpan truth, Facts& facts) {
  const auto [given, right] = std::ranges::mismatch(order, truth);
  if (given != order.end() && right != truth.end())
    facts.add(*given < *right ? "takes-older" : "takes-newer");
}

void add_lookup_facts(const Lookup& lookup, ClassId found, ClassSpan order, Facts& facts) {
  const ClassSpan searched = searched_by(lookup, order);
  facts.add_if(searched.empty() || first_definition(lookup, order) != searched[0], "skips");
  facts.add("how", found == kNoClass                          ? "finds-nothing"
                   : std::ranges::count(searched, found) != 0 ? "finds-later"
                   : std::ranges::count(order, found) != 0    ? "finds-earlier"
                                                              : "finds-a-stranger");
}

void add_question_facts(const HierarchyCase& asked, Blame blame, const Ancestry& ancestry,
                        Facts& facts) {
  const std::size_t end =
      blame.part == Blame::Part::asked_class ? blame.position + 1 : asked.ask.size();
  std::vector<bool> was_asked(asked.size());
  std::vector<bool> subclass_was_asked(asked.size());
  for (const ClassId id : std::span(asked.ask).first(end)) {
    facts.add_if(ancestry.contains[id] && was_asked[id], "asked-twice");
    facts.add_if(ancestry.contains[id] && subclass_was_asked[id], "asked-after-subclass");
    was_asked[id] = true;
    for (const ClassId base : asked.bases(id)) subclass_was_asked[base] = true;
  }
}

}  // namespace

bool answered_like(std::span<const ClassList> orders, const HierarchyCase& asked,
                   const Answer& answer, Blame part) {
  if (part.part == Blame::Part::lookup) {
    const Lookup& lookup = asked.lookups[part.position];
    return answer.found[part.position] == kUndecided ||
           answer.found[part.position] == first_definition(lookup, orders[lookup.on]);
  }
  const Verdict& verdict = answer.verdicts[part.position];
  const ClassList& order = orders[asked.ask[part.position]];
  return verdict.accepted != order.empty() &&
         (!verdict.has_order || std::ranges::equal(answer.classes(verdict), order));
}

void Describer::watch_for(const Mistake& mistake) {
  if (std::ranges::count(mistakes_, &mistake) == 0) mistakes_.push_back(&mistake);
}

Facts Describer::describe(const Failure& failure) {
  const Answer& answer = *failure.answer;
  Facts facts;
  facts.symptom = failure.violation.symptom;
  facts.measure("min-earlier", failure.earlier_cases);
  facts.measure("min-classes", class_count(*failure.failing));
  if (answer.outcome == Outcome::error) add_message_facts(answer.message, facts);
  if (answer.outcome == Outcome::crashed) facts.add("ending", ending_of(answer.message));
  by_kind(
      *failure.failing,
      [&](const HierarchyCase& asked) {
        if (opened_ != failure.answer) open(asked, answer);
        opened_ = failure.answer;
        const Blame blame = failure.violation.blame;
        add_hierarchy(asked, answer, blame, facts);
        if (facts.symptom == Symptom::rejects_valid && !answer.steps.empty() &&
            asked.ask[blame.position] != 0)
          add_what_was_said(answer.steps[HierarchyProgram::step_of(asked.ask[blame.position])],
                            facts);
      },
      [&](const Scenario& scenario) {
        add_scenario_facts(scenario, features_, failure.violation, facts);
      },
      [&](const Program& program) { add_program(program, failure, facts); });
  return facts;
}

Facts Describer::describe(const Case& asked) {
  // This pointer owns nothing, which spares a copy of the case.
  const std::shared_ptr<const Case> borrowed(std::shared_ptr<void>(), &asked);
  return describe({borrowed, std::make_shared<Answer>(), {.symptom = Symptom::hang}});
}

void Describer::open(const HierarchyCase& asked, const Answer& answer) {
  opened_.reset();
  mistaken_orders_.clear();
  apply_rebases(asked, answer.rebased.empty() ? nullptr : &answer.rebased, state_, oracle_);
}

void Describer::add_hierarchy(const HierarchyCase& asked, const Answer& answer, Blame blame,
                              Facts& facts) {
  Ancestry ancestry{.contains = std::vector(asked.size(), true)};
  if (blame.part == Blame::Part::asked_class) {
    ancestry.blamed = asked.ask[blame.position];
    facts.add("how", manner_of(answer, blame.position, ancestry.blamed, state_, oracle_));
    if (const Verdict& verdict = answer.verdicts[blame.position]; verdict.has_order)
      add_departure(answer.classes(verdict), oracle_.order(ancestry.blamed), facts);
  } else if (blame.part == Blame::Part::lookup) {
    const Lookup& lookup = asked.lookups[blame.position];
    ancestry.blamed = lookup.on;
    add_lookup_facts(lookup, answer.found[blame.position], oracle_.order(lookup.on), facts);
  }
  if (ancestry.blamed != kNoClass) {
    ancestry.contains = ancestry_of(asked, {&ancestry.blamed, 1});
    add_likenesses(asked, answer, blame, facts);
  }
  add_structure_facts(state_, oracle_, ancestry, facts);
  add_name_facts(asked, features_, ancestry, facts);
  add_question_facts(asked, blame, ancestry, facts);
  if (asked.rebases.empty()) return;
  add_rebase_facts(asked, answer.rebased, blame, ancestry, facts);
  // What the classes were before the changes can matter as much as what they are after.
  Oracle declared;
  declared.judge(asked);
  add_structure_facts(asked, declared, ancestry, facts);
}

// A program's own classes are described as a hierarchy. So a fault that needs none of the traits
// has the same facts in both kinds of case, and is one finding.
void Describer::add_program(const Program& program, const Failure& failure, Facts& facts) {
  const Blame blame = failure.violation.blame;
  add_program_facts(program, blame, facts);
  OwnClasses own(program);
  HierarchyCase& asked = own.hierarchy;
  Answer answer;
  open(asked, answer);
  if (blame.part != Blame::Part::step) return add_hierarchy(asked, answer, {}, facts);

  const Step& step = program.steps[blame.position];
  const StepResult& given = failure.answer->steps[blame.position];
  const bool has_raised = given.kind == StepResult::Kind::raised;
  const ClassId blamed = own.class_of[blame.position];
  const Symptom symptom = facts.symptom;
  if (symptom == Symptom::rejects_valid || symptom == Symptom::refuses_instance ||
      symptom == Symptom::wrong_reason ||
      (has_raised && !given.error.empty() && given.error != "AttributeError"))
    add_what_was_said(given, facts);
  asked.ask = {blamed};
  answer.verdicts.push_back({.accepted = step.is_question() || !has_raised});
  if (symptom == Symptom::rejects_valid || symptom == Symptom::accepts_inconsistent ||
      symptom == Symptom::accepts_duplicate)
    return add_hierarchy(asked, answer, {Blame::Part::asked_class, 0}, facts);
  const bool is_of_lookup = symptom == Symptom::wrong_lookup || symptom == Symptom::wrong_super;
  if (std::optional<Lookup> lookup = own.lookup_of(program, blame.position);
      lookup && is_of_lookup) {
    asked.lookups = {std::move(*lookup)};
    answer.found = {own.definer_in(program, given)};
    return add_hierarchy(asked, answer, {Blame::Part::lookup, 0}, facts);
  }
  add_structure_facts(state_, oracle_, {blamed, ancestry_of(asked, {&blamed, 1})}, facts);
}

void Describer::add_likenesses(const HierarchyCase& asked, const Answer& answer, Blame blame,
                               Facts& facts) {
  for (const Mistake* const mistake : mistakes_) {
    const auto [orders, is_new] = mistaken_orders_.try_emplace(mistake);
    if (is_new) {
      Hierarchy hierarchy;
      to_hierarchy(state_, hierarchy);
      orders->second = mistake->orders(hierarchy);
    }
    if (answered_like(orders->second, asked, answer, blame))
      facts.add("like", std::string(mistake->name));
  }
}

}  // namespace c3::check
