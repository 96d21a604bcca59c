// The rules of the object model that scenarios do not reach, above all those about built-in bases.
// Each expected value is what the CPython of that version gave for the same Python.
#include <gmock/gmock.h>

#include "c3/types.hpp"

namespace c3::types {
namespace {

using testing::ElementsAre;

/// A Runtime with short ways to write class statements and to look at what they raise.
struct Python : Runtime {
  explicit Python(int major = 3, int minor = 13) : Runtime({major, minor}) {}

  using Members = std::vector<std::pair<const char*, Value>>;

  Class* define(std::vector<Value> bases, const Members& members = {}, const char* name = "X",
                Value metaclass = nullptr, Cell* class_cell = nullptr) {
    const auto body = [&](Namespace& names) {
      for (const auto& [key, value] : members) names.set(symbol(key), value);
    };
    return as<Class>(define_class({.name = name,
                                   .bases = std::move(bases),
                                   .metaclass = metaclass,
                                   .body = body,
                                   .class_cell = class_cell}));
  }
  Class* with_slots(std::vector<Value> bases, std::initializer_list<const char*> names) {
    std::vector<Value> items;
    for (const char* name : names) items.push_back(string(name));
    return define(std::move(bases), {{"__slots__", tuple(items)}});
  }
  Class* metaclass_with(const char* name, Callable body) {
    return define({type()}, {{name, function(std::move(body))}}, "M");
  }
  Value create(Value target) { return call(target, Arguments{}); }
  Value read(Value target, const char* name) { return get(target, symbol(name)); }
  Value returning(Value result) {
    return function([result](Runtime&, const Arguments&) { return result; });
  }
};

std::string raised_by(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return std::string(error.kind()) + ": " + error.what();
  }
  return "nothing";
}

std::optional<Refusal> refusal_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.refusal();
  }
  return std::nullopt;
}

std::vector<std::string> names_of(const std::vector<Class*>& classes) {
  std::vector<std::string> names;
  names.reserve(classes.size());
  for (const Class* each : classes) names.push_back(each->name);
  return names;
}

TEST(Versions, AreKnownUpTo315) {
  for (const Version version : {Version{2, 7}, {3, 6}, {3, 15}}) EXPECT_TRUE(is_known(version));
  for (const Version version : {Version{2, 6}, {3, 5}, {3, 16}}) EXPECT_FALSE(is_known(version));
}

TEST(BuiltinClasses, HaveTheBasesOfTheirVersion) {
  Python python3;
  Python python2(2, 7);
  EXPECT_THAT(names_of(python3.builtin("KeyError")->mro),
              ElementsAre("KeyError", "LookupError", "Exception", "BaseException", "object"));
  EXPECT_THAT(names_of(python2.builtin("OSError")->mro),
              ElementsAre("OSError", "EnvironmentError", "StandardError", "Exception",
                          "BaseException", "object"));
  EXPECT_EQ(python2.builtin("bytes"), python2.builtin("str"));
  EXPECT_EQ(python3.builtin("str"), python3.string("a")->type);
  EXPECT_THROW(python3.builtin("basestring"), NotModelled);
  EXPECT_THROW(python3.builtin("memoryview"), NotModelled);
}

TEST(BuiltinClasses, HideLaterDefinitionsOfTheNamesThatTheyHave) {
  for (const auto& [minor, dict_has_it] : {std::pair{7, false}, {8, true}}) {
    Python python(3, minor);
    Class* const mixin = python.define({}, {{"__reversed__", python.none()}});
    Class* const both = python.define({python.builtin("dict"), mixin});
    EXPECT_EQ(python.read(both, "__reversed__") != python.none(), dict_has_it) << minor;
    EXPECT_EQ(python.read(both, "__hash__"), python.none());
  }
}

TEST(BuiltinClasses, SayWhatTheModelLacks) {
  Python python;
  Class* const derived = python.define({python.builtin("dict")});
  Value instance = python.create(derived);
  EXPECT_THROW(python.create(python.read(instance, "keys")), NotModelled);
  EXPECT_THROW(python.call_special(instance, python.symbol("__len__"), {}), NotModelled);
  EXPECT_THROW(python.call(derived, {derived, derived}), NotModelled);
  EXPECT_THROW(python.read(derived, "__dict__"), NotModelled);
  EXPECT_THROW(python.read(derived, "__doc__"), NotModelled);
  EXPECT_THROW(python.set(instance, python.symbol("__class__"), derived), NotModelled);
  EXPECT_EQ(raised_by([&] { python.read(instance, "who"); }),
            "AttributeError: 'X' object has no attribute 'who'");
}

TEST(BuiltinClasses, MakeInstancesOfTheirSubclasses) {
  Python python;
  for (const char* name : {"dict", "int", "tuple", "Exception", "OSError"}) {
    int runs = 0;
    Cell* const cell = python.cell();
    Value init = python.function([&](Runtime& self, const Arguments& arguments) {
      ++runs;
      return self.call(self.get_implicit_super(cell, arguments.positional, self.special().init),
                       Arguments{});
    });
    Class* const derived = python.define({python.define({}), python.builtin(name)},
                                         {{"__init__", init}}, "X", nullptr, cell);
    EXPECT_EQ(python.create(derived)->type, derived) << name;
    EXPECT_EQ(runs, 1) << name;
  }
}

TEST(BuiltinClasses, RefuseTheNewOfAnotherLayout) {
  Python python;
  Class* const both = python.define({python.builtin("ValueError"), python.builtin("OSError")});
  EXPECT_EQ(python.create(both)->type, both);
  EXPECT_EQ(raised_by([&] { python.call(python.read(both, "__new__"), {both}); }),
            "TypeError: ValueError.__new__(X) is not safe, use X.__new__()");
}

TEST(Layouts, ChooseTheBestBase) {
  Python python;
  Class* const plain = python.define({});
  EXPECT_EQ(python.read(python.define({plain, python.builtin("dict")}), "__base__"),
            python.builtin("dict"));
  EXPECT_EQ(python.define({plain, python.define({})})->base, plain);
  EXPECT_EQ(python.read(python.object(), "__base__"), python.none());
}

TEST(Layouts, ConflictAccordingToTheVersion) {
  const auto exceptions = [](int minor) {
    Python python(3, minor);
    return refusal_of(
        [&] { python.define({python.builtin("AttributeError"), python.builtin("OSError")}); });
  };
  EXPECT_EQ(exceptions(9), std::nullopt);
  EXPECT_EQ(exceptions(10), Refusal::layout_conflict);
  const auto tuples = [](int minor) {
    Python python(3, minor);
    Class* const tuple = python.builtin("tuple");
    return refusal_of([&] { python.define({python.define({tuple}), python.define({tuple})}); });
  };
  EXPECT_EQ(tuples(11), Refusal::layout_conflict);
  EXPECT_EQ(tuples(12), std::nullopt);
}

TEST(Refusals, NameTheirRule) {
  Python python;
  Class* const a = python.define({});
  const auto refusal = [&](const std::vector<Value>& bases) {
    return refusal_of([&] { python.define(bases); });
  };
  const auto of_new_metaclass = [&] {
    return python.define({}, {}, "X", python.define({python.type()}));
  };
  EXPECT_EQ(refusal({python.object(), a}), Refusal::inconsistent);
  EXPECT_EQ(refusal({a, a}), Refusal::duplicate_base);
  EXPECT_EQ(refusal({of_new_metaclass(), of_new_metaclass()}), Refusal::metaclass_conflict);
  EXPECT_EQ(refusal({python.builtin("int"), python.builtin("str")}), Refusal::layout_conflict);
  EXPECT_EQ(refusal({python.builtin("bool")}), Refusal::final_base);
  EXPECT_EQ(refusal_of([&] { python.with_slots({a}, {"__dict__"}); }), Refusal::slots);
}

TEST(Slots, AreRefusedOnVariableSizedBasesAccordingToTheVersion) {
  const auto outcome = [](int major, int minor, const char* base) {
    Python python(major, minor);
    return raised_by([&] { python.with_slots({python.builtin(base)}, {"a"}); });
  };
  EXPECT_EQ(outcome(2, 7, "int"), "nothing");
  EXPECT_EQ(outcome(2, 7, "str"),
            "TypeError: nonempty __slots__ not supported for subtype of 'str'");
  EXPECT_EQ(outcome(3, 14, "str"), "nothing");
  EXPECT_EQ(outcome(3, 14, "tuple"),
            "TypeError: nonempty __slots__ not supported for subtype of 'tuple'");
  EXPECT_EQ(outcome(3, 15, "tuple"), "nothing");
  EXPECT_EQ(outcome(3, 15, "int"),
            "TypeError: arbitrary __slots__ not supported for subtype of 'int'");
}

TEST(Slots, MustBeIdentifiersAndAreMangled) {
  Python python;
  EXPECT_EQ(raised_by([&] { python.with_slots({}, {"1a"}); }),
            "TypeError: __slots__ must be identifiers");
  EXPECT_EQ(raised_by([&] {
              python.define({}, {{"__slots__", python.tuple(std::vector{python.integer(1)})}});
            }),
            "TypeError: __slots__ items must be strings, not 'int'");
  EXPECT_EQ(python.read(python.with_slots({}, {"__a"}), "_X__a")->type->name, "member_descriptor");
}

TEST(Slots, ApplyOnlyToInstancesOfTheirClass) {
  Python python;
  Class* const other =
      python.define({}, {{"x", python.read(python.with_slots({}, {"x"}), "x")}}, "Y");
  EXPECT_EQ(raised_by([&] { python.read(python.create(other), "x"); }),
            "TypeError: descriptor 'x' for 'X' objects doesn't apply to a 'Y' object");
}

TEST(AbstractClasses, AreRefusedOnlyByObject) {
  const auto outcome = [](int minor, const char* base, std::initializer_list<const char*> methods) {
    Python python(3, minor);
    Class* const abstract = python.define({python.builtin(base)});
    for (const char* name : methods) abstract->abstract_methods.push_back(python.symbol(name));
    return raised_by([&] { python.create(abstract); });
  };
  const std::string refused = "TypeError: Can't instantiate abstract class X ";
  EXPECT_EQ(outcome(8, "object", {"f"}), refused + "with abstract methods f");
  EXPECT_EQ(outcome(9, "object", {"f"}), refused + "with abstract method f");
  EXPECT_EQ(outcome(12, "object", {"g", "f"}),
            refused + "without an implementation for abstract methods 'f', 'g'");
  EXPECT_EQ(outcome(12, "dict", {"f"}), "nothing");
}

TEST(SpecialMethods, LoseHashToEqOnlyInPython3) {
  Python python3;
  Value instance = python3.create(python3.define({}, {{"__eq__", python3.integer(1)}}));
  EXPECT_EQ(raised_by([&] { python3.call_special(instance, python3.special().hash, {}); }),
            "TypeError: unhashable type: 'X'");
  Python python2(2, 7);
  EXPECT_NE(python2.read(python2.define({python2.object()}, {{"__eq__", python2.integer(1)}}),
                         "__hash__"),
            python2.none());
}

TEST(ClassCells, MustEndUpHoldingTheResult) {
  const auto outcome = [](int minor, bool passes_namespace) {
    Python python(3, minor);
    Class* const other = python.define({}, {}, "A");
    Class* const metaclass =
        python.metaclass_with("__new__", [&](Runtime& self, const Arguments& arguments) -> Value {
          const Values given = arguments.positional;
          Value made =
              self.call(python.read(self.type(), "__new__"),
                        {given[0], given[1], given[2], passes_namespace ? given[3] : self.dict()});
          return passes_namespace ? other : made;
        });
    return raised_by([&] { python.define({}, {}, "X", metaclass, python.cell()); });
  };
  EXPECT_EQ(outcome(7, false), "nothing");
  EXPECT_EQ(
      outcome(8, false),
      "RuntimeError: __class__ not set defining 'X' as <class '__main__.X'>. Was __classcell__ "
      "propagated to type.__new__?");
  EXPECT_EQ(
      outcome(7, true),
      "TypeError: __class__ set to <class '__main__.X'> defining 'X' as <class '__main__.A'>");
}

TEST(ClassCells, AreNeededBySuperWithoutArguments) {
  Python python;
  const auto outcome = [&](const Cell* cell, const std::vector<Value>& parameters) {
    return raised_by([&] { python.get_implicit_super(cell, parameters, python.special().init); });
  };
  EXPECT_EQ(outcome(python.cell(), {}), "RuntimeError: super(): no arguments");
  EXPECT_EQ(outcome(nullptr, {python.none()}), "RuntimeError: super(): __class__ cell not found");
  EXPECT_EQ(outcome(python.cell(), {python.none()}), "RuntimeError: super(): empty __class__ cell");
}

TEST(CustomOrders, SeeNoOrderDuringTheFirstCall) {
  Python python;
  Value seen = nullptr;
  Class* const metaclass =
      python.metaclass_with("mro", [&](Runtime& self, const Arguments& arguments) {
        seen = python.read(arguments.positional[0], "__mro__");
        return self.tuple(
            std::vector<Value>{arguments.positional[0], self.builtin("int"), self.object()});
      });
  EXPECT_EQ(raised_by([&] { python.define({}, {}, "X", metaclass); }),
            "TypeError: mro() returned base with unsuitable layout ('int')");
  EXPECT_EQ(seen, python.none());
}

TEST(CustomOrders, CanLeaveTypeOutOfAMetaclass) {
  Python python;
  Class* const outer = python.metaclass_with("mro", [](Runtime& self, const Arguments& arguments) {
    return self.tuple(std::vector<Value>{arguments.positional[0], self.object()});
  });
  Class* const inner = python.define({python.type()}, {}, "K", outer);
  EXPECT_EQ(raised_by([&] { python.define({}, {}, "X", inner); }), "AttributeError: mro");
}

TEST(ChangesOfBases, ReorderSubclassesOnlyIfAccepted) {
  Python python;
  Class* const base = python.define({}, {}, "A");
  Class* const first = python.define({base}, {}, "B");
  python.define({base}, {}, "C");
  const auto assign = [&](const std::vector<Value>& bases) {
    python.set(first, python.symbol("__bases__"), python.tuple(bases));
  };
  EXPECT_EQ(refusal_of([&] { assign({base, base}); }), Refusal::duplicate_base);
  EXPECT_THAT(names_of(base->subclasses), ElementsAre("B", "C"));
  assign({base});
  EXPECT_THAT(as<Tuple>(python.create(python.read(base, "__subclasses__")))->items,
              ElementsAre(testing::Ne(first), first));
}

TEST(ChangesOfBases, MustKeepTheLayout) {
  const auto outcome = [](const char* from, const char* to) {
    Python python;
    Class* const changed = python.define({python.builtin(from)});
    return raised_by([&] { python.set_bases(changed, std::vector<Value>{python.builtin(to)}); });
  };
  EXPECT_EQ(outcome("KeyError", "ValueError"), "nothing");
  EXPECT_EQ(outcome("KeyError", "OSError"),
            "TypeError: __bases__ assignment: 'OSError' object layout differs from 'KeyError'");
}

TEST(ClassAttributes, RefuseWritesInTheWordsOfTheirVersion) {
  const auto outcome = [](int major, int minor, bool builtin, const char* name) {
    Python python(major, minor);
    Class* const target = builtin ? python.object() : python.define({python.object()});
    return raised_by([&] { python.remove(target, python.symbol(name)); });
  };
  EXPECT_EQ(outcome(3, 9, true, "x"),
            "TypeError: can't set attributes of built-in/extension type 'object'");
  EXPECT_EQ(outcome(3, 10, true, "x"),
            "TypeError: cannot set 'x' attribute of immutable type 'object'");
  EXPECT_EQ(outcome(2, 7, false, "__mro__"), "TypeError: readonly attribute");
  EXPECT_EQ(outcome(3, 12, false, "__mro__"),
            "AttributeError: attribute '__mro__' of 'type' objects is not writable");
  EXPECT_EQ(outcome(3, 9, false, "__bases__"), "TypeError: can't delete X.__bases__");
  EXPECT_EQ(outcome(3, 15, false, "__bases__"),
            "TypeError: cannot delete '__bases__' attribute of type 'X'");
}

TEST(OldStyleClasses, HaveSetattrButNoGetattribute) {
  Python python(2, 7);
  Class* const old = python.define({}, {{"__getattribute__", python.returning(python.integer(1))},
                                        {"__setattr__", python.returning(python.none())}});
  Value instance = python.create(old);
  python.set(instance, python.symbol("x"), python.none());
  EXPECT_EQ(raised_by([&] { python.read(instance, "x"); }),
            "AttributeError: X instance has no attribute 'x'");
  EXPECT_EQ(python.read(instance, "__class__"), old);
  EXPECT_EQ(raised_by([&] { python.read(old, "__mro__"); }),
            "AttributeError: class X has no attribute '__mro__'");
}

}  // namespace
}  // namespace c3::types
