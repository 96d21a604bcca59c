// The object model through its C++ interface. Scenarios compare it with CPython at large.
#include <gmock/gmock.h>

#include "c3/types.hpp"

namespace c3::types {
namespace {

Value says(Runtime& runtime, const char* text) {
  return runtime.function([text](Runtime& self, const Arguments&) { return self.string(text); });
}

/// F(D, E), where B and E define `who`. Returns what `F().who()` gives.
std::string who(Version version, bool from_object) {
  Runtime runtime(version);
  const Symbol name = runtime.symbol("who");
  const std::vector<Value> top =
      from_object ? std::vector<Value>{runtime.object()} : std::vector<Value>{};
  Value a = runtime.define_class({.name = "A", .bases = top});
  Value b = runtime.define_class({.name = "B", .bases = top, .body = [&](Namespace& body) {
                                    body.set(name, says(runtime, "B"));
                                  }});
  Value c = runtime.define_class({.name = "C", .bases = top});
  Value d = runtime.define_class({.name = "D", .bases = {a, b}});
  Value e = runtime.define_class({.name = "E", .bases = {b, c}, .body = [&](Namespace& body) {
                                    body.set(name, says(runtime, "E"));
                                  }});
  Value instance = runtime.call(runtime.define_class({.name = "F", .bases = {d, e}}), Arguments{});
  return as<String>(runtime.call(runtime.get(instance, name), Arguments{}))->text;
}

TEST(ObjectModel, ResolvesOldStyleClassesDepthFirst) {
  EXPECT_EQ(who({2, 7}, false), "B");
  EXPECT_EQ(who({2, 7}, true), "E");
  EXPECT_EQ(who({3, 13}, false), "E");
}

TEST(ObjectModel, RaisesOnEndlessCallsAndCarriesOn) {
  Runtime runtime;
  Value looping = runtime.define_class({.name = "A"});
  Value instance = runtime.call(looping, Arguments{});
  runtime.set(looping, runtime.symbol("__call__"), instance);
  EXPECT_THAT([&] { runtime.call(instance, Arguments{}); },
              testing::Throws<Error>(testing::Property(&Error::kind, "RecursionError")));
  EXPECT_EQ(runtime.call(looping, Arguments{})->type, looping);
}

TEST(ObjectModel, LetsAMetaclassChangeOrReplaceItsClass) {
  Runtime runtime;
  const Symbol leg = runtime.symbol("leg");
  const Symbol create = runtime.symbol("__new__");
  Value f = runtime.define_class({.name = "F"});
  const auto make_class = [&](Runtime& self, const Arguments& arguments) {
    if (std::ranges::count(as<Tuple>(arguments.positional[2])->items, f) != 0) return f;
    Value created = self.call(self.get(self.type(), create), arguments);
    self.set(created, leg, self.integer(as<Class>(created)->name.starts_with("Animal") ? 4 : 0));
    return created;
  };
  Value meta = runtime.define_class(
      {.name = "MyMeta", .bases = {runtime.type()}, .body = [&](Namespace& body) {
         body.set(create, runtime.function(make_class));
       }});
  EXPECT_EQ(
      as<Integer>(runtime.get(runtime.define_class({.name = "Animal1", .metaclass = meta}), leg))
          ->value,
      4);
  EXPECT_EQ(
      as<Integer>(runtime.get(runtime.define_class({.name = "Normal", .metaclass = meta}), leg))
          ->value,
      0);
  EXPECT_EQ(runtime.define_class({.name = "AnotherF", .bases = {f}, .metaclass = meta}), f);
}

TEST(ObjectModel, HasObjectAndTypeAsInstancesOfType) {
  Runtime runtime;
  EXPECT_EQ(runtime.object()->type, runtime.type());
  EXPECT_EQ(runtime.call(runtime.type(), {runtime.type()}), runtime.type());
  EXPECT_TRUE(runtime.is_subclass(runtime.type(), runtime.object()));
  EXPECT_THROW(runtime.set(runtime.object(), runtime.symbol("x"), runtime.none()), Error);
}

TEST(ObjectModel, UsesTheModulesMetaclassOnlyWithoutBasesInPython2) {
  Runtime runtime({2, 7});
  Value classic = runtime.define_class({.name = "Old"});
  EXPECT_FALSE(
      as<Class>(runtime.define_class({.name = "A", .module_metaclass = runtime.type()}))->classic);
  EXPECT_TRUE(as<Class>(runtime.define_class(
                            {.name = "B", .bases = {classic}, .module_metaclass = runtime.type()}))
                  ->classic);
}

TEST(ObjectModel, AcceptsTheValidBasesThatCPythonRefuses) {
  Runtime runtime;
  const auto define = [&](const char* name, std::vector<Value> bases) {
    return as<Class>(runtime.define_class({.name = name, .bases = std::move(bases)}));
  };
  Class* const a = define("A", {});
  Class* const c = define("C", {});
  Class* const r = define("R", {a, c});
  Class* const l = define("L", {r});
  Class* const m = define("M", {r});
  const Class* const d = define("D", {l, m});
  runtime.set_bases(r, std::vector<Value>{c, a});
  EXPECT_THAT(d->mro, testing::ElementsAre(d, l, m, r, c, a, runtime.object()));
}

TEST(ObjectModel, KeepsManyAttributesInOrderAndReusesDiscardedInstances) {
  Runtime runtime;
  Value owner = runtime.define_class({.name = "A"});
  Value instance = runtime.call(owner, Arguments{});
  for (int i = 0; i < 200; ++i)
    runtime.set(instance, runtime.symbol(std::to_string(i % 100)), runtime.integer(i));
  ASSERT_EQ(instance->attributes.entries().size(), 100);
  EXPECT_EQ(runtime.name_of(instance->attributes.entries()[57].name), "57");
  EXPECT_EQ(as<Integer>(runtime.get(instance, runtime.symbol("57")))->value, 157);
  runtime.discard(instance);
  EXPECT_EQ(runtime.call(owner, Arguments{}), instance);
  EXPECT_THROW(runtime.get(instance, runtime.symbol("57")), Error);
}

}  // namespace
}  // namespace c3::types
