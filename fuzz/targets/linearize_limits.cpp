// Under tight limits, the engine either refuses or gives the usual result, and a ClassTable that
// refuses is unchanged. The first two bytes are the limits.
#include "c3/c3.hpp"
#include "fuzz/target.hpp"
#include "properties/generators/codec.hpp"

namespace c3::fuzzing {
namespace {

void require_same(const Linearization& orders, const Hierarchy& hierarchy) {
  const Linearization fresh = linearize(hierarchy);
  require(orders.size() == hierarchy.size(), "there is a result for each class");
  for (ClassId id = 0; id < hierarchy.size(); ++id)
    require(orders.resolution(id) == fresh.resolution(id), "the result equals a fresh one");
}

template <typename Refusal, typename Step>
bool is_refused(const Step& step) {
  try {
    step();
    return false;
  } catch (const Refusal&) {
    return true;
  }
}

void check_whole(const Hierarchy& hierarchy, Limits limits) {
  Linearization orders(limits);
  if (!is_refused<LimitError>([&] { orders.assign(hierarchy); })) {
    require(orders.stored_entries() <= limits.stored_entries, "the limit is kept");
    require_same(Linearization(orders), hierarchy);
  }
  const auto last = static_cast<ClassId>(hierarchy.size() - 1);
  is_refused<LimitError>([&] {
    const Linearization all = linearize(hierarchy);
    require(merge_chains(hierarchy, all, last, limits.merged_entries) ==
                merge_chains(hierarchy, all, last),
            "the limit changes no chain");
  });
  OlderOrders limited(hierarchy, OlderOrder::python22, limits);
  OlderOrders usual(hierarchy, OlderOrder::python22);
  is_refused<LimitError>([&] {
    require(std::ranges::equal(limited.order(last), usual.order(last)),
            "the limit changes no order of Python 2.2");
  });
}

void check_table(const check::HierarchyCase& decoded, Limits limits) {
  ClassTable table(limits);
  for (const check::ClassDecl& declared : decoded.classes) {
    is_refused<std::exception>(
        [&] { table.add("", declared.bases, declared.classic ? Style::classic : Style::modern); });
  }
  for (const BasesChange& change : decoded.rebases) {
    is_refused<std::exception>([&] { std::ignore = table.set_bases(change.id, change.bases); });
    if (change.bases.empty()) is_refused<std::logic_error>([&] { table.pop_back(); });
    require_same(table.orders(), table.hierarchy());
  }
  while (!is_refused<std::logic_error>([&] { table.pop_back(); }) && table.size() % 8 != 7) {
  }
  require_same(table.orders(), table.hierarchy());
}

}  // namespace
}  // namespace c3::fuzzing

// Exceptions fill ASan's fake stack, which makes this target four times slower. The other targets
// check the same code for uses after return.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const char* __asan_default_options() { return "detect_stack_use_after_return=0"; }

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 2) return 0;
  const c3::Limits limits{.stored_entries = data[0], .merged_entries = data[1]};
  c3::check::HierarchyCase decoded;
  c3::check::decode_hierarchy({data + 2, size - 2}, decoded);
  if (decoded.size() > c3::check::kSmallCase) return -1;
  c3::Hierarchy hierarchy;
  to_hierarchy(decoded, hierarchy);
  c3::fuzzing::check_whole(hierarchy, limits);
  c3::fuzzing::check_table(decoded, limits);
  return 0;
}
