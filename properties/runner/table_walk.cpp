#include "properties/runner/table_walk.hpp"

#include <fmt/core.h>

#include "c3/linearize/class_table.hpp"
#include "properties/cases/packing.hpp"
#include "properties/subjects/forked_process.hpp"

namespace c3::check {
namespace {

/// Where the child is, so that the parent still knows after its death.
struct Whereabouts {
  /// It changes for as long as the child makes progress.
  std::atomic<std::uint64_t> steps = 0;
  std::atomic<bool> is_done = false;
  ClassId classes = 0;
  std::array<std::size_t, kMostShapeClasses> base_counts{};
  std::array<std::array<ClassId, kMostShapeClasses>, kMostShapeClasses> bases{};

  /// The classes declared so far, asking about the last.
  [[nodiscard]] Case current() const {
    HierarchyCase hierarchy;
    for (ClassId id = 0; id < std::clamp<ClassId>(classes, 1, kMostShapeClasses); ++id)
      hierarchy.add(
          {bases[id].data(), bases[id].data() + std::min<std::size_t>(base_counts[id], id)});
    hierarchy.ask = {hierarchy.size() - 1};
    return hierarchy;
  }
};

/// Runs in the child. It sends the table's answer to each shape that it gets wrong, and waits to be
/// told to go on.
class TableWalk final : public ShardWalk {
 public:
  TableWalk(const EnumerateOptions& scope, ShardState& state, Whereabouts& where, Channel& parent)
      : ShardWalk(scope, state), where_(where), parent_(parent) {}

 private:
  void on_declare(ClassSpan bases) override {
    const ClassId id = where_.classes++;
    where_.base_counts[id] = bases.size();
    for (std::size_t i = 0; i < bases.size(); ++i) where_.bases[id][i] = bases[i];
    where_.steps.store(++steps_, std::memory_order_relaxed);
    table_.add("", bases);
  }

  void on_retract() override {
    table_.pop_back();
    --where_.classes;
  }

  void on_shape() override {
    count_shape();
    const ClassId last = oracle().size() - 1;
    if (table_.status(last) == oracle().status(last) &&
        std::ranges::equal(table_.order(last), oracle().order(last)))
      return;
    Answer answer;
    answer.add(table_.status(last), table_.order(last));
    if (std::ranges::any_of(answer.entries, [&](ClassId id) { return id > last; }))
      answer.fail(Outcome::error, "an order holds an id that is no class of the hierarchy");
    std::string bytes;
    pack({&answer, 1}, bytes);
    parent_.send(bytes, Budget::kUnlimited);
    parent_.receive(bytes, Budget::kUnlimited);
  }

  Whereabouts& where_;
  Channel& parent_;
  ClassTable table_;
  std::uint64_t steps_ = 0;
};

}  // namespace

void walk_with_table(const EnumerateOptions& scope, ShardState& state, const Budget& budget,
                     const std::function<void(Case&, const Answer&)>& on_failure,
                     const std::function<void()>& on_wait) {
  const auto where = make_shared_with_children<Whereabouts>();
  ForkedProcess child([&](Channel& parent) {
    TableWalk(scope, state, *where, parent).walk();
    where->is_done = true;
  });
  std::string bytes;
  std::uint64_t steps = 0;
  for (double last_step = budget.now(); !state.stop; on_wait()) {
    child.pass_on_crash_signal();
    const Channel::Event event = child.receive(bytes, Budget::kLastWords);
    if (where->is_done) return;
    if (std::exchange(steps, where->steps) != where->steps) last_step = budget.now();
    if (event == Channel::Event::timed_out && budget.now() - last_step < budget.timeout()) continue;
    Answer answer;
    if (event == Channel::Event::done) {
      unpack(bytes, {&answer, 1});
    } else if (event == Channel::Event::ended) {
      answer.fail(Outcome::crashed, "the subject " + child.finish());
    } else {
      child.kill();
      answer.fail(Outcome::timed_out, fmt::format("no answer within {:.3g} s", budget.timeout()));
    }
    Case shape = where->current();
    on_failure(shape, answer);
    // The walk cannot be taken up where the child died.
    if (event != Channel::Event::done) state.stop = true;
    child.send(bytes, budget.timeout());
    last_step = budget.now();
  }
}

}  // namespace c3::check
