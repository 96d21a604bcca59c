// An adapter for the planted fault that its argument names. Without one, it lists them.
#include <iostream>

#include "properties/subjects/commands/adapter.hpp"
#include "tests/planted/faults.hpp"

int main(int argc, char** argv) try {
  if (argc == 2) {
    c3::check::serve(*c3::planted::find_fault(argv[1]).connect()(), std::cin, std::cout);
    return 0;
  }
  for (const c3::planted::Fault& fault : c3::planted::all_faults()) std::cout << fault.name << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
