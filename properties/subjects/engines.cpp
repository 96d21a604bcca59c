#include "properties/subjects/engines.hpp"

#include "c3/linearize/reference.hpp"
#include "properties/oracle/execution.hpp"
#include "properties/programs/prediction.hpp"

namespace c3::check {
namespace {

/// The textbook merge scans every tail for every head, which rules out the largest cases.
bool suits_reference(const Hierarchy& state, const Linearization& orders) {
  constexpr std::size_t kMostSteps = 20'000'000;
  std::size_t steps = 0;
  for (ClassId id = 0; id < state.size() && steps <= kMostSteps; ++id) {
    // A rejected class has no order to go by, but its merge is no longer than its bases' orders.
    std::size_t length = orders.order(id).size();
    for (const ClassId base : length == 0 ? state.bases(id) : ClassSpan())
      length = std::min(length + orders.order(base).size(), state.size());
    steps += length * length * (state.bases(id).size() + 1);
  }
  return steps <= kMostSteps;
}

/// Compares every verdict, blame included, with `agrees(id, verdict)`, and keeps `resolution(id)`
/// for the first that differs.
void compare(const HierarchyCase& asked, const Answer& answer, const auto& agrees,
             const auto& resolution, SecondOpinion& opinion) {
  opinion.given = true;
  opinion.position.reset();
  for (std::uint32_t i = 0; i < asked.ask.size(); ++i) {
    if (agrees(asked.ask[i], answer.verdicts[i])) continue;
    opinion.position = i;
    opinion.resolution = resolution(asked.ask[i]);
    return;
  }
}

bool says(const Answer& answer, const Verdict& verdict, Status status, const auto& classes) {
  return verdict.accepted == (status == Status::ok) && verdict.reason == status &&
         std::ranges::equal(answer.classes(verdict), classes);
}

void explain(const HierarchyCase& asked, const Hierarchy& state, const Linearization& orders,
             Answer& answer) {
  constexpr std::size_t kCureBudget = 4000;
  Explanation& explanation = answer.explanation;
  // A stalled merge has more to explain, so it is preferred.
  for (const Status reason : {Status::duplicate_base, Status::inconsistent}) {
    for (std::uint32_t i = 0; i < asked.ask.size(); ++i) {
      if (answer.verdicts[i].reason == reason) explanation.position = i;
    }
  }
  if (!explanation.position) return;
  const ClassId id = asked.ask[*explanation.position];
  if (asked.inspections.conflict) explanation.conflict = find_conflict(state, orders, id).cycle;
  if (asked.inspections.cures) explanation.cures = find_cures(state, orders, id, kCureBudget);
}

/// A class with one base has that base's order behind its own name. The engine shares those cells,
/// which lets this be checked in constant time, however long the order. Returns a class for which
/// it is not so.
std::optional<ClassId> first_wrong_extension(const Hierarchy& state, const Linearization& orders) {
  for (ClassId id = 0; id < state.size(); ++id) {
    const ClassId base = state.only_base(id);
    if (base == kNoClass || state.is_classic(id)) continue;
    const Order own = orders.order(id);
    const Order inherited = orders.order(base);
    if (inherited.empty() ? !own.empty() : own.size() != inherited.size() + 1) return id;
    if (inherited.empty()) continue;
    const auto rest = std::next(own.begin());
    if (own.front() != id ||
        (&*rest != &*inherited.begin() && !std::equal(rest, own.end(), inherited.begin())))
      return id;
  }
  return std::nullopt;
}

class Engines {
 public:
  explicit Engines(bool gives_traces) : gives_traces_(gives_traces) {}

  void operator()(const Case& asked, Answer& answer) {
    try {
      std::visit([&](const auto& kind) { solve(kind, answer); }, asked);
    } catch (const LimitError& error) {
      answer.fail(Outcome::unsupported, error.what());
    }
  }

 private:
  void solve(const Scenario& scenario, Answer& answer) const {
    if (gives_traces_) answer.trace = execute(scenario, types::Version{}).trace;
    answer.self_checks = check_model(scenario, types::Version{});
    // Python 2 mode matters most where a class has no bases, and is classic there.
    if (std::ranges::any_of(scenario, [](const Statement& statement) {
          return statement.action == Action::define && statement.operands.empty();
        })) {
      answer.self_checks.add(check_model(scenario, types::Version{2, 7}));
    }
  }

  static void solve(const Program& program, Answer& answer) {
    for (PredictedStep& step : predict(program, types::Version{}, &answer.self_checks.orders))
      answer.steps.push_back(std::move(step.result));
  }

  void solve(const HierarchyCase& asked, Answer& answer) {
    if (asked.rebases.empty()) {
      to_hierarchy(asked, hierarchy_);
      orders_.assign(hierarchy_);
      return report(asked, hierarchy_, orders_, answer);
    }
    ClassTable table;
    for (const ClassDecl& declared : asked.classes)
      table.add("", declared.bases, declared.classic ? Style::classic : Style::modern);
    for (const BasesChange& change : asked.rebases)
      answer.rebased.push_back(!table.set_bases(change.id, change.bases));
    report(asked, table.hierarchy(), table.orders(), answer);
  }

  void report(const HierarchyCase& asked, const Hierarchy& state, const Linearization& orders,
              Answer& answer) {
    for (const ClassId id : asked.ask) {
      if (const std::optional<Rejection> rejection = orders.rejection(id)) {
        answer.add(rejection->reason, rejection->classes);
      } else {
        answer.add(Status::ok, orders.order(id));
      }
    }
    inspector_.inspect(asked, state, orders, answer);
    if (state.size() <= kLargestGenerated) return;
    if (const std::optional<ClassId> wrong = first_wrong_extension(state, orders))
      answer.fail(Outcome::error, "the order of class " + std::to_string(*wrong) +
                                      " does not extend that of its only base");
  }

  bool gives_traces_;
  Hierarchy hierarchy_;
  Linearization orders_;
  Inspector inspector_;
};

}  // namespace

void Inspector::inspect(const HierarchyCase& asked, const Hierarchy& state,
                        const Linearization& orders, Answer& answer) {
  const Inspections& wanted = asked.inspections;
  if (wanted.reference && suits_reference(state, orders)) {
    const std::vector<Resolution> reference = linearize_reference(state);
    compare(
        asked, answer,
        [&](ClassId id, const Verdict& verdict) {
          return says(answer, verdict, reference[id].status, reference[id].classes);
        },
        [&](ClassId id) { return reference[id]; }, answer.reference);
  }
  if (wanted.one_at_a_time && state.bases_come_first()) {
    while (table_.size() != 0) table_.pop_back();
    for (ClassId id = 0; id < state.size(); ++id) table_.add("", state.bases(id), state.style(id));
    compare(
        asked, answer,
        [&](ClassId id, const Verdict& verdict) {
          const std::optional<Rejection> rejection = table_.rejection(id);
          return rejection ? says(answer, verdict, rejection->reason, rejection->classes)
                           : says(answer, verdict, Status::ok, table_.order(id));
        },
        [&](ClassId id) { return table_.orders().resolution(id); }, answer.one_at_a_time);
  }
  if ((wanted.conflict || wanted.cures) && state.size() <= kSmallCase)
    explain(asked, state, orders, answer);
}

AnswerFunction engine_function(bool gives_traces) { return Engines(gives_traces); }

Features engine_features() { return Features::of_engine("the built-in engines"); }

std::unique_ptr<Connection> connect_to_engines() {
  return connect_in_child(engine_features(), engine_function());
}

}  // namespace c3::check
