// c3_benchmarks [FILE.hier...]: the C++ side of `./dev bench`. Each counts its classes or cases as
// items.
#include <benchmark/benchmark.h>
#include <fmt/ranges.h>

#include <c3/types.hpp>

#include "properties/generators/families.hpp"
#include "properties/generators/hierarchies.hpp"
#include "properties/runner/search.hpp"
#include "properties/subjects/engines.hpp"
#include "tests/benchmarks/tail_counting.hpp"
#include "tests/planted/faults.hpp"

namespace c3::bench {
namespace {

using namespace check;

template <typename Step>
void add(const std::string& name, std::size_t items, Step given) {
  benchmark::RegisterBenchmark(name.c_str(),
                               [items, step = std::move(given)](benchmark::State& state) mutable {
                                 for ([[maybe_unused]] auto iteration : state)
                                   benchmark::DoNotOptimize(step());
                                 state.counters["items"] = static_cast<double>(items);
                               });
}

template <typename Orders>
std::uint64_t read_out(Orders& orders, ClassId first, std::size_t end) {
  std::uint64_t sum = 0;
  for (ClassId id = first; id < end; ++id) {
    for (const ClassId member : orders.order(id)) sum += member;
  }
  return sum;
}

ClassTable add_one_at_a_time(const Hierarchy& hierarchy) {
  ClassTable table;
  for (ClassId id = 0; id < hierarchy.size(); ++id)
    table.add("", hierarchy.bases(id), hierarchy.style(id));
  return table;
}

/// Each starts from nothing but the hierarchy, and reads out the orders from `first` on.
void add_engines(const std::string& prefix, const std::shared_ptr<const Hierarchy>& hierarchy,
                 ClassId first, std::size_t most_for_baseline, std::size_t most_for_reference) {
  const std::size_t size = hierarchy->size();
  add(prefix + "/optimized", size, [=] {
    const Linearization orders = linearize(*hierarchy);
    return read_out(orders, first, size);
  });
  if (size <= most_for_baseline)
    add(prefix + "/tail-counting", size, [=] {
      const TailCounting orders(*hierarchy);
      return read_out(orders, first, size);
    });
  if (size <= most_for_reference)
    add(prefix + "/reference", size, [=] { return linearize_reference(*hierarchy).size(); });
}

void add_real_set(const std::filesystem::path& file) {
  const auto hierarchy = std::make_shared<const Hierarchy>(read_hierarchy(file));
  const std::string prefix = "set/" + file.stem().string();
  const std::size_t size = hierarchy->size();
  const Linearization orders = linearize(*hierarchy);
  const TailCounting baseline(*hierarchy);
  for (ClassId id = 0; id < size; ++id) {
    if (!std::ranges::equal(orders.order(id), baseline.order(id)))
      throw std::logic_error("the baseline is wrong on " + file.string());
  }
  add_engines(prefix, hierarchy, 0, size, size);
  add(prefix + "/one-at-a-time", size, [=] {
    const ClassTable table = add_one_at_a_time(*hierarchy);
    return read_out(table, 0, size);
  });
}

void add_families() {
  for (const Family& family : families()) {
    if (!family.probed || family.needs != nullptr) continue;
    for (std::size_t size = 10; size <= (family.name == "ladder" ? 10'000 : 1'000'000);
         size *= 10) {
      Random random(1);
      HierarchyCase built;
      family.build(built, size, random);
      const auto hierarchy = std::make_shared<Hierarchy>();
      to_hierarchy(built, *hierarchy);
      add_engines(
          std::string("family/").append(family.name).append("/").append(std::to_string(size)),
          hierarchy, built.size() - 1, 20'000, 2000);
    }
  }
}

void add_changes_of_bases() {
  for (const std::size_t size : {1000U, 1'000'000U}) {
    const auto table = std::make_shared<ClassTable>();
    table->add("");
    while (table->size() < size) table->add("", {0});
    const ClassId changed = table->add("", {1});
    table->add("", {changed, 3});
    add("rebase/" + std::to_string(size), 1, [=, base = ClassId{1}]() mutable {
      base = 3 - base;
      return table->set_bases(changed, {&base, 1}).has_value();
    });
  }
}

constexpr std::size_t kClasses = 10;

void make_suite_case(std::uint64_t index, HierarchyCase& made, Oracle& oracle) {
  Random random(1, index);
  grow_hierarchy(Growth::consistent, kClasses, false, random, made, oracle);
}

/// As JSON, so that CPython can build the very same hierarchies.
int print_suite_cases() {
  HierarchyCase made;
  Oracle oracle;
  std::vector<std::vector<ClassList>> cases(500);
  for (std::size_t index = 0; index < cases.size(); ++index) {
    make_suite_case(index, made, oracle);
    for (const ClassDecl& declared : made.classes) cases[index].push_back(declared.bases);
  }
  fmt::print("{}\n", cases);
  return 0;
}

void add_suite() {
  add("suite/oracle", 1,
      [index = std::uint64_t{0}, made = HierarchyCase(), oracle = Oracle(), hierarchy = Hierarchy(),
       orders = Linearization()]() mutable {
        make_suite_case(index++, made, oracle);
        to_hierarchy(made, hierarchy);
        orders.assign(hierarchy);
        for (ClassId id = 0; id < kClasses; ++id) {
          if (!std::ranges::equal(orders.order(id), oracle.order(id)))
            throw std::logic_error("the engine is wrong");
        }
        return index;
      });
  for (const Depth depth : {Depth::in_turn, Depth::all}) {
    static const Budget budget(real_clock(), {});
    const auto engines =
        std::make_shared<Subject>(connect_directly(engine_features(), engine_function()), budget);
    const auto checker = std::make_shared<Checker>(*engines, select_laws(engines->features()));
    add(depth == Depth::all ? "suite/every-law-every-case" : "suite/all-laws", 1,
        [engines, checker, depth, index = std::uint64_t{0}, made = Case(),
         oracle = Oracle()]() mutable {
          make_suite_case(index++, make_hierarchy(made), oracle);
          checker->check_some({&made, 1}, {.depth = depth});
          checker->check_variants();
          return checker->sightings.size();
        });
  }
  for (const char* name :
       {"shape/no-restart", "size/recursion-limit-1000", "types/no-handover-to-winner"}) {
    add(std::string("find-and-shrink/").append(name), 1, [=] {
      RunOptions options;
      options.max_findings = 1;
      return search(planted::find_fault(name).connect(), {.seed = 1, .cases = 100'000}, options)
          .findings.size();
    });
  }
}

/// The same work as in peers.py: a diamond of four classes, then reads and calls on its bottom
/// class.
void add_object_model() {
  using namespace types;
  const auto define_diamond = [](Runtime& runtime) {
    const Symbol name = runtime.symbol("x");
    Value top = runtime.define_class(
        {.name = "A", .body = [&](Namespace& body) { body.set(name, runtime.none()); }});
    return runtime.define_class({.name = "D",
                                 .bases = {runtime.define_class({.name = "B", .bases = {top}}),
                                           runtime.define_class({.name = "C", .bases = {top}})}});
  };
  constexpr std::size_t kDiamonds = 250;
  add("types/create-class", 4 * kDiamonds, [=] {
    Runtime runtime;
    for (std::size_t i = 0; i < kDiamonds; ++i) define_diamond(runtime);
    return runtime.object()->subclasses.size();
  });
  const auto runtime = std::make_shared<Runtime>();
  Value bottom = define_diamond(*runtime);
  add("types/lookup", 1,
      [=, instance = runtime->call(bottom, Arguments{}), name = runtime->symbol("x")] {
        return runtime->get(instance, name);
      });
  add("types/create-instance", 1, [=] {
    Value instance = runtime->call(bottom, Arguments{});
    runtime->discard(instance);
    return instance;
  });
}

}  // namespace
}  // namespace c3::bench

int main(int argc, char** argv) try {
  if (argc == 2 && argv[1] == std::string_view("--print-cases"))
    return c3::bench::print_suite_cases();
  benchmark::Initialize(&argc, argv);
  for (int i = 1; i < argc; ++i) c3::bench::add_real_set(argv[i]);
  c3::bench::add_families();
  c3::bench::add_changes_of_bases();
  c3::bench::add_suite();
  c3::bench::add_object_model();
  return benchmark::RunSpecifiedBenchmarks() == 0 ? 1 : 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
