#include <c3/types.hpp>
#include <iostream>

int main() {
  using namespace c3::types;
  Runtime python;
  const Symbol who = python.symbol("who");
  Value method = python.function([](Runtime& runtime, const Arguments& arguments) {
    return runtime.string("I am a " + arguments.positional[0]->type->name);
  });
  Value animal = python.define_class(
      {.name = "Animal", .body = [&](Namespace& body) { body.set(who, method); }});
  Value dog = python.call(python.define_class({.name = "Dog", .bases = {animal}}), Arguments{});
  Value said = python.call(python.get(dog, who), Arguments{});
  std::cout << as<String>(said)->text << '\n';  // I am a Dog
}
