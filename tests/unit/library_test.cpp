// The standard library's classes in the object model. Every outcome given to `expect` was recorded
// from CPython 3.9 to 3.15.
#include <gmock/gmock.h>

#include <array>
#include <map>

#include "c3/types.hpp"

namespace c3::types {
namespace {

/// Removes and returns the text before `separator`, or all of it if there is none.
std::string take(std::string& text, std::string_view separator) {
  const std::size_t end = text.find(separator);
  std::string taken = text.substr(0, end);
  text.erase(0, end == std::string::npos ? end : end + separator.size());
  return taken;
}

std::string name_of(Refusal refusal) {
  static const std::map<Refusal, std::string> kNames{
      {Refusal::other, "other"},
      {Refusal::inconsistent, "inconsistent"},
      {Refusal::duplicate_base, "duplicate_base"},
      {Refusal::metaclass_conflict, "metaclass_conflict"},
      {Refusal::layout_conflict, "layout_conflict"},
      {Refusal::final_base, "final_base"},
      {Refusal::slots, "slots"},
      {Refusal::abstract_instance, "abstract_instance"},
      {Refusal::protocol, "protocol"},
      {Refusal::generic, "generic"},
      {Refusal::enumeration, "enumeration"},
      {Refusal::named_tuple, "named_tuple"},
      {Refusal::typed_dict, "typed_dict"},
  };
  return kNames.at(refusal);
}

/// Runs statements that are separated by "; ". `A()` makes an instance. Anything else defines a
/// class, as in `A(B list[int] metaclass=M): m @n +__init__ ONE=1 __slots__=x`. There `m` is a
/// method, `@n` is an abstract one, and `+__init__` passes the call on to `super()`.
class Interpreter {
 public:
  explicit Interpreter(int minor) : runtime_({3, minor}) {
    for (const char* const name : {"T", "U"}) names_[name] = library_.type_variable(name);
  }

  /// The methods that the last statement called, and then its result: an instance, a metaclass and
  /// an order, or an error.
  std::string run(std::string script) {
    std::string statement = take(script, "; ");
    for (; !script.empty(); statement = take(script, "; ")) execute(statement);
    calls_.clear();
    try {
      const std::string result = execute(statement);
      return calls_ + result;
    } catch (const Error& error) {
      return calls_ + std::string(error.kind()) + " " + name_of(error.refusal());
    }
  }

 private:
  Value named(const std::string& name) {
    if (names_.contains(name)) return names_[name];
    const std::size_t dot = name.rfind('.');
    if (dot == std::string::npos) return library_.find("builtins", name);
    return library_.find(name.substr(0, dot), name.substr(dot + 1));
  }

  Value evaluate(std::string expression) {
    Value target = named(take(expression, "["));
    std::vector<Value> arguments;
    for (std::string list = take(expression, "]"); !list.empty();)
      arguments.push_back(named(take(list, ",")));
    return arguments.empty() ? target : library_.subscript(target, arguments);
  }

  /// A method that records its calls. With a cell, it also calls the next one.
  Value method(const std::string& owner, const std::string& name, const Cell* cell) {
    return runtime_.function(
        [this, label = owner + "." + name, cell, symbol = runtime_.symbol(name)](
            Runtime& runtime, const Arguments& arguments) {
          calls_ += label + ", ";
          if (cell == nullptr) return runtime.none();
          Value next = runtime.get_implicit_super(cell, arguments.positional.first(1), symbol);
          return runtime.call(next, {arguments.positional.subspan(1)});
        });
  }

  void fill(Namespace& body, const ClassStatement& statement, std::string words) {
    while (!words.empty()) {
      std::string word = take(words, " ");
      const char mark = word[0];
      if (mark == '@' || mark == '+') word.erase(0, 1);
      const std::string name = take(word, "=");
      Value value = nullptr;
      if (word.empty()) {
        value =
            method(std::string(statement.name), name, mark == '+' ? statement.class_cell : nullptr);
      } else {
        value = name == "__slots__" ? runtime_.string(word) : runtime_.integer(std::stoi(word));
      }
      body.set(runtime_.symbol(name), mark == '@' ? library_.abstract(value) : value);
    }
  }

  std::string execute(std::string text) {
    std::string header = take(text, ": ");
    const std::string name = take(header, "(");
    if (header == ")") return "<" + runtime_.call(named(name), Arguments{})->type->name + ">";
    ClassStatement statement{.name = name};
    for (std::string bases = take(header, ")"); !bases.empty();) {
      const std::string base = take(bases, " ");
      if (base.starts_with("metaclass=")) {
        statement.metaclass = named(base.substr(base.find('=') + 1));
      } else {
        statement.bases.push_back(evaluate(base));
      }
    }
    if (text.find('+') != std::string::npos) statement.class_cell = runtime_.cell();
    statement.body = [&](Namespace& body) { fill(body, statement, text); };
    const Class* const created = as<Class>(names_[name] = runtime_.define_class(statement));
    std::string result = created->type->name + ":";
    for (const Class* member : created->mro) result += " " + member->name;
    return result;
  }

  Runtime runtime_;
  Library library_{runtime_};
  std::map<std::string, Value> names_;
  std::string calls_;
};

/// `outcomes` maps the minor version in which each outcome begins to that outcome.
void expect(const char* script, const std::map<int, const char*>& outcomes) {
  for (int minor = 9; minor <= 15; ++minor) {
    EXPECT_EQ(Interpreter(minor).run(script), std::prev(outcomes.upper_bound(minor))->second)
        << script << " on 3." << minor;
  }
}

void expect(const char* script, const char* outcome) { expect(script, {{9, outcome}}); }

TEST(Library, FillsInAbstractMethods) {
  expect("A(abc.ABC): @m; A()", "TypeError abstract_instance");
  expect("A: @m; B(A abc.ABC); B()", "<B>");
  expect("A(abc.ABC): @m; B: m; C(B A); C()", "<C>");
  expect("A(abc.ABC): @m; B: m; C(A B); C()", "TypeError abstract_instance");
  expect("A(dict abc.ABC): @m; A()", "<A>");
  expect("A(collections.abc.Sequence): __len__; A()", "TypeError abstract_instance");
  expect("A(collections.abc.Sequence): __len__ __getitem__ __init__; A()", "A.__init__, <A>");
  expect("M(abc.ABCMeta); A(metaclass=M): @m; A()", "TypeError abstract_instance");
  expect("A(collections.abc.MutableMapping)",
         "ABCMeta: A MutableMapping Mapping Collection Sized Iterable Container object");
  expect("A(collections.abc.Sized collections.abc.Mapping)", "TypeError inconsistent");
  expect("M(type); A(metaclass=M); B(A abc.ABC)", "TypeError metaclass_conflict");
}

TEST(Library, ReplacesAliasesByTheirOrigins) {
  expect("A(list[int])", "type: A list object");
  expect("A(typing.List[int])", "type: A list Generic object");
  expect("A(typing.List[int] list)", "type: A Generic list object");
  expect("A(typing.Sized typing.Iterable[T])", "ABCMeta: A Sized Iterable Generic object");
  expect("A(typing.Generic[T] typing.List[T])", "type: A list Generic object");
  expect("A(typing.Generic[T]); B(typing.Generic[T] A[T])", "type: B A Generic object");
  expect("A(typing.Generic[T]); B(typing.Generic[T] A)", "TypeError inconsistent");
  expect("A(list typing.Generic[T]); B(typing.Generic[T] A[T])", "TypeError inconsistent");
  expect("A(typing.Generic[T] typing.Protocol)", "_ProtocolMeta: A Protocol Generic object");
  expect("A(typing.List[int] typing.TypedDict)",
         {{9, "TypeError other"}, {13, "TypeError typed_dict"}});
  expect("A(typing.Any)", {{9, "TypeError other"}, {11, "_AnyMeta: A Any object"}});
}

TEST(Library, ChecksTypeParameters) {
  expect("A(typing.Generic)", "TypeError generic");
  expect("A(typing.Generic[int])", "TypeError generic");
  expect("A(typing.Generic[T,T])", "TypeError generic");
  expect("A(typing.Generic[T] typing.Generic[T])", "TypeError duplicate_base");
  expect("A(typing.Generic[T] typing.Generic[U])", "TypeError generic");
  expect("A(typing.List[U] typing.Generic[T])", "TypeError generic");
  expect("A(typing.Iterable[U] typing.Protocol[T])",
         {{9, "_ProtocolMeta: A Iterable Protocol Generic object"}, {15, "TypeError generic"}});
  expect("A; B(A[int])", "TypeError generic");
  expect("A(typing.Generic[T]); B(A[int,int])", "TypeError generic");
  expect("A(typing.Generic[T]); B(A[int]); C(B[int])", "TypeError generic");
  expect("A(typing.Generic[T]); B(A[U]); C(B[int])", "type: C B A Generic object");
  expect("A(typing.List[int]); B(A[int,int])", "type: B A list Generic object");
  expect("A(typing.Sized[int])", "TypeError generic");
}

TEST(Library, RestrictsProtocols) {
  expect("A(collections.abc.Sized typing.Protocol)",
         "_ProtocolMeta: A Sized Protocol Generic object");
  expect("A(collections.abc.Sequence typing.Protocol)", "TypeError protocol");
  expect("A(typing.Protocol); B(A); C(B typing.Protocol)", "TypeError protocol");
  expect("A; B(A); C(A B typing.Protocol)",
         {{9, "TypeError inconsistent"}, {12, "TypeError protocol"}});
  expect("A(typing.Protocol); A()", "TypeError protocol");
  expect("A(typing.Protocol): __init__; A()", {{9, "TypeError protocol"}, {11, "A.__init__, <A>"}});
  expect("A(typing.Protocol): __init__; B(A); B()", {{9, "<B>"}, {11, "A.__init__, <B>"}});
  expect("A(typing.Protocol); B: __init__; C(A B); C()", "B.__init__, <C>");
  expect("A(typing.Protocol); B: __init__; C(A B): +__init__; C()", "C.__init__, <C>");
  expect("A(typing.Protocol); B(A); C: __init__; D(B C); D()", "C.__init__, <D>");
  expect("A(typing.Protocol); B(A); B(); C: __init__; D(B C); D()", "<D>");
  expect("A(typing.SupportsInt); A()", "TypeError abstract_instance");
}

TEST(Library, RebuildsNamedTuplesAndTypedDicts) {
  expect("A(typing.NamedTuple)", "type: A tuple object");
  expect("A(typing.Generic[T] typing.NamedTuple)",
         {{9, "TypeError named_tuple"}, {11, "type: A Generic tuple object"}});
  expect("A; B(typing.NamedTuple A)", "TypeError named_tuple");
  expect("A(typing.NamedTuple): __init__", "AttributeError named_tuple");
  expect("A(typing.NamedTuple): +m", {{9, "RuntimeError other"}, {14, "TypeError named_tuple"}});
  expect("A(typing.NamedTuple); B(A): __init__; B()", "B.__init__, <B>");
  expect("A(typing.TypedDict); B(A)", "_TypedDictMeta: B dict object");
  expect("A(typing.TypedDict typing.Generic[T])",
         {{9, "TypeError typed_dict"}, {11, "_TypedDictMeta: A Generic dict object"}});
  expect("A(typing.TypedDict); B(A dict)", "TypeError typed_dict");
  expect("A(typing.TypedDict): __init__; A()", "<dict>");
  expect("A(typing.TypedDict abc.ABC)", "TypeError metaclass_conflict");
}

TEST(Library, RestrictsEnumerations) {
  expect("A(enum.IntFlag): ONE=1", {{9, "EnumMeta: A IntFlag int Flag Enum object"},
                                    {11, "EnumType: A IntFlag int ReprEnum Flag Enum object"}});
  expect("A(enum.Enum); B(A)",
         {{9, "EnumMeta: B A Enum object"}, {11, "EnumType: B A Enum object"}});
  expect("A(enum.Enum): ONE=1; B(A)", "TypeError enumeration");
  expect("A(enum.Flag): ONE=3; B(A)",
         {{9, "TypeError enumeration"}, {11, "EnumType: B A Flag Enum object"}});
  expect("A; B(enum.Enum A)", "TypeError enumeration");
  expect("A(str enum.IntEnum)", "TypeError enumeration");
  expect("A(int); B(int); C(A B enum.Enum)", "TypeError enumeration");
  expect("A(list enum.Enum): ONE=1", {{9, "TypeError other"}, {11, "TypeError enumeration"}});
  expect("A(int): __init__; B(A enum.Enum): ONE=1",
         {{9, "A.__init__, A.__init__, EnumMeta: B A int Enum object"},
          {11, "A.__init__, A.__init__, EnumType: B A int Enum object"}});
  expect("A(enum.Enum): ONE=1 +__init__", {{9, "A.__init__, TypeError other"},
                                           {11, "A.__init__, EnumType: A Enum object"},
                                           {14, "A.__init__, TypeError other"}});
  expect("A(enum.Enum): ONE=1; A()", "TypeError enumeration");
  expect("A(enum.IntEnum): __slots__=x", "TypeError slots");
  expect("A(typing.Generic[T] enum.Enum); B(A[int])", "KeyError enumeration");
  expect("A(abc.ABC enum.Enum)", "TypeError metaclass_conflict");
  expect("M(enum.EnumMeta abc.ABCMeta); A(enum.Enum metaclass=M): @m ONE=1",
         {{9, "TypeError abstract_instance"}, {11, "M: A Enum object"}});
  expect("M(abc.ABCMeta enum.EnumMeta); A(enum.Enum metaclass=M): @m ONE=1", "M: A Enum object");
  expect("A(type enum.Enum)", {{9, "TypeError other"}, {11, "EnumType: A type Enum object"}});
}

TEST(Library, AppendsGenericForTypeParameters) {
  Runtime runtime;
  Library library(runtime);
  const std::array variables{library.type_variable("T")};
  Value implied = library.implied_generic_base(variables);
  Value generic = library.find("typing", "Generic");
  EXPECT_THAT(as<Class>(runtime.define_class({.name = "A", .bases = {implied}}))->bases,
              testing::ElementsAre(generic));
  // Unlike two written `Generic[T]`, these two are not refused as a duplicate base.
  const ClassStatement both{.name = "B", .bases = {library.subscript(generic, variables), implied}};
  EXPECT_THAT([&] { runtime.define_class(both); },
              testing::Throws<Error>(testing::Property(&Error::refusal, Refusal::generic)));
}

TEST(Library, SubstitutesInsideDeeplyNestedAliases) {
  Runtime runtime;
  Library library(runtime);
  Value list = library.find("typing", "List");
  Value number = runtime.builtin("int");
  Value open = library.type_variable("T");
  Value closed = number;
  for (int depth = 0; depth < 20'000; ++depth) {
    open = library.subscript(list, std::array{open});
    closed = library.subscript(list, std::array{closed});
  }
  EXPECT_EQ(library.subscript(open, std::array{number}), closed);
}

TEST(Library, FindsAndGuardsTheMembersOfAnEnumeration) {
  Runtime runtime;
  Library library(runtime);
  const Symbol one = runtime.symbol("ONE");
  const Symbol first = runtime.symbol("FIRST");
  Value numbers = runtime.define_class(
      {.name = "A", .bases = {library.find("enum", "IntEnum")}, .body = [&](Namespace& body) {
         body.set(one, runtime.integer(1));
         body.set(first, runtime.integer(1));
       }});
  Value member = runtime.get(numbers, one);
  EXPECT_EQ(member->type, numbers);
  EXPECT_EQ(runtime.get(numbers, first), member);
  EXPECT_EQ(runtime.call(numbers, {runtime.integer(1)}), member);
  EXPECT_EQ(library.subscript(numbers, std::array{runtime.string("FIRST")}), member);
  EXPECT_EQ(as<Integer>(runtime.call_special(numbers, runtime.symbol("__len__"), {}))->value, 1);
  const auto is_refused = testing::Throws<Error>(testing::Property(&Error::kind, "AttributeError"));
  EXPECT_THAT([&] { runtime.set(numbers, one, runtime.none()); }, is_refused);
  EXPECT_THAT([&] { runtime.remove(numbers, one); }, is_refused);
}

TEST(Library, SaysWhatItDoesNotModel) {
  Runtime runtime({3, 10});
  Library library(runtime);
  EXPECT_THROW(library.find("typing", "ParamSpec"), NotModelled);
  EXPECT_THROW(library.find("enum", "StrEnum"), NotModelled);
  EXPECT_THROW(library.implied_generic_base({}), NotModelled);
  Value mixin = runtime.get(library.find("collections.abc", "Mapping"), runtime.symbol("keys"));
  EXPECT_THROW(runtime.call(mixin, Arguments{}), NotModelled);

  Runtime old({3, 8});
  EXPECT_THROW(Library(old).find("abc", "ABC"), NotModelled);
  EXPECT_EQ(Library(old).find("builtins", "dict"), old.builtin("dict"));
}

}  // namespace
}  // namespace c3::types
