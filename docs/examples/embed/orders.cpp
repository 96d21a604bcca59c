#include <c3/c3.hpp>
#include <iostream>

int main() {
  const c3::Hierarchy hierarchy = c3::parse_hierarchy("A:\nB: A\nC: A\nD: B C\n");
  const c3::Linearization all = c3::linearize(hierarchy);
  for (const c3::ClassId id : all.order(3)) std::cout << hierarchy.name(id);  // DBCA

  c3::ClassTable table;  // One class at a time, as a runtime needs.
  const c3::ClassId base = table.add("Base");
  const c3::ClassId derived = table.add("Derived", {base});
  const c3::ClassId wrong = table.add("Wrong", {base, derived});
  std::cout << ' ' << c3::to_string(table.status(wrong)) << '\n';  // inconsistent
}
