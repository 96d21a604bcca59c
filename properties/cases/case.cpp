#include "properties/cases/case.hpp"

#include <algorithm>

#include "properties/cases/content_hash.hpp"

namespace c3::check {

std::size_t class_count(const Case& counted) {
  return by_kind(
      counted, [](const HierarchyCase& hierarchy) -> std::size_t { return hierarchy.size(); },
      [](const Scenario& scenario) -> std::size_t {
        return std::ranges::count_if(scenario, &Statement::declares_class);
      },
      [](const Program& program) { return class_count(program); });
}

bool is_large(const Case& measured) {
  const auto* const hierarchy = std::get_if<HierarchyCase>(&measured);
  return hierarchy != nullptr && hierarchy->size() > kSmallCase;
}

std::size_t bulk_of(const Case& measured) {
  constexpr std::size_t kOrdinaryClasses = 16;
  const std::size_t times = std::max<std::size_t>(1, class_count(measured) / kOrdinaryClasses);
  return times * times;
}

std::uint64_t content_hash(const Case& hashed) {
  return by_kind(
      hashed, [](const HierarchyCase& hierarchy) { return content_hash(hierarchy); },
      [](const Scenario& scenario) {
        ContentHash hash{content_hash(HierarchyCase())};
        hash.add_all(format_scenario(scenario));
        return hash.value;
      },
      [](const Program& program) { return content_hash(program); });
}

std::size_t History::earlier_cases() const {
  std::size_t count = position;
  for (std::size_t i = 0; i + 1 < requests.size(); ++i) count += requests[i].size();
  return count;
}

}  // namespace c3::check
