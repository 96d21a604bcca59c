// The account of a merge, conflicts, cures and the older orders of the last class. The first byte
// scales the budgets.
#include "c3/c3.hpp"
#include "fuzz/target.hpp"
#include "properties/generators/codec.hpp"
#include "properties/oracle/oracle.hpp"

namespace c3::fuzzing {
namespace {

void check_account(const Hierarchy& hierarchy, const Linearization& orders, ClassId id,
                   const check::Oracle& oracle) {
  if (!oracle.has_chains(id) || hierarchy.is_classic(id)) return;
  const std::vector<ClassList> chains = merge_chains(hierarchy, orders, id);
  const MergeAccount account = retell_merge(chains, hierarchy.size(), 8);
  require(account.stalled != oracle.accepts(id),
          "the account stalls exactly when the class is rejected");
  require(account.stalled || std::ranges::equal(account.merged, oracle.order(id).subspan(1)),
          "the account gives the order");
  require(account.steps.back().chains.empty() != account.stalled,
          "the account ends with its last step");
}

void check_cures(const Hierarchy& hierarchy, const Linearization& orders, ClassId id,
                 const check::HierarchyCase& decoded, std::size_t budget) {
  require(find_conflict(hierarchy, orders, id, budget / 16).cycle.empty() !=
              (orders.status(id) == Status::inconsistent),
          "each inconsistent class has a conflict");
  const Cures cures = find_cures(hierarchy, orders, id, budget);
  for (const Cure& cure : {cures.reordering, cures.removal, cures.redundant_bases}) {
    if (cure.empty()) continue;
    check::HierarchyCase cured = decoded;
    for (const BasesChange& change : cure) cured.classes[change.id].bases = change.bases;
    check::Oracle oracle;
    oracle.judge(cured);
    require(oracle.accepts(id), "a cure cures");
  }
}

void check_older_orders(const Hierarchy& hierarchy, ClassId id, const Linearization& orders) {
  AncestorWalk walk;
  for (const OlderOrder kind :
       {OlderOrder::depth_first, OlderOrder::keep_last, OlderOrder::python22}) {
    OlderOrders older(hierarchy, kind);
    older.order(id / 2);
    const ClassSpan order = older.order(id);
    require((older.status(id) == Status::cycle) == (orders.status(id) == Status::cycle),
            "all orders agree on cycles");
    require(older.status(id) == Status::ok
                ? std::ranges::is_permutation(order, walk.keep_first(hierarchy, id))
                : order.empty(),
            "an older order has each ancestor once");
  }
}

}  // namespace
}  // namespace c3::fuzzing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 1) return 0;
  c3::check::HierarchyCase decoded;
  c3::check::decode_hierarchy({data + 1, size - 1}, decoded);
  if (decoded.size() > c3::check::kSmallCase) return -1;
  c3::Hierarchy hierarchy;
  to_hierarchy(decoded, hierarchy);
  c3::check::Oracle oracle;
  oracle.judge(decoded);
  const c3::Linearization orders = linearize(hierarchy);
  const c3::ClassId last = decoded.size() - 1;
  c3::fuzzing::check_account(hierarchy, orders, last, oracle);
  c3::fuzzing::check_cures(hierarchy, orders, last, decoded, std::size_t{data[0]} * 16);
  c3::fuzzing::check_older_orders(hierarchy, last, orders);
  return 0;
}
