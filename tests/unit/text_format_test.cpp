#include <gmock/gmock.h>

#include "c3/c3.hpp"
#include "properties/cases/case_file.hpp"
#include "properties/findings/known_file.hpp"

namespace c3 {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

using Refusals = std::vector<std::pair<std::string, std::string>>;

template <typename Parse>
void expect_refusals(const Refusals& refusals, const Parse& parse) {
  for (const auto& refusal : refusals) {
    EXPECT_THAT([&] { parse(refusal.first); }, ThrowsMessage<InputError>(HasSubstr(refusal.second)))
        << refusal.first;
  }
}

TEST(HierFormat, ReadsFilesAsPeopleSaveThem) {
  for (const char* text : {"A:\nB:\nC: A B", "\uFEFFA:\r\nB:\r\nC: A B\r\n", "A:\rB:\rC: A B\r",
                           "# title\n\n A :\nB:#x\n\tC:A,B , # y: z\n\n", "A:\nB:\nC:\tA\u00A0B\n",
                           "A：\nB：\nC：A，B\n", "A:,,\n,,\nB []:\nC: A, B,\n"}) {
    EXPECT_EQ(format_hierarchy(parse_hierarchy(text)), "A:\nB:\nC: A B\n") << text;
  }
}

TEST(HierFormat, ReadsQualifiedAndForeignNames) {
  const Hierarchy read =
      parse_hierarchy("DBIx::Class: Class::C3 类\nClass::C3:\n类 [classic]:\na.b_0:DBIx::Class");
  EXPECT_EQ(read.name(0), "DBIx::Class");
  EXPECT_THAT(read.bases(0), testing::ElementsAre(1, 2));
  EXPECT_TRUE(read.is_classic(2));
  EXPECT_THAT(read.bases(3), testing::ElementsAre(0));
}

TEST(HierFormat, AddsAnUndeclaredObjectLast) {
  const Document read = parse_document("A:\nOld [classic]:\nB: object\n");
  EXPECT_EQ(format_hierarchy(read.hierarchy), "A: object\nOld [classic]:\nB: object\nobject:\n");
  EXPECT_EQ(read.lines.size(), 3);
  EXPECT_TRUE(parse_hierarchy("object:\nA:\nB: object\n").bases(1).empty());
}

TEST(HierFormat, NamesTheLineAndTheCause) {
  expect_refusals({{"Base:\n\nB: Bsae", "f:3: base 'Bsae' is never declared; did you mean 'Base'?"},
                   {"m.Model:\nB: Model", "did you mean 'm.Model'?"},
                   {"A:\nA:", "f:2: class 'A' is declared twice, first on line 1"},
                   {"My classes\nA:", "f:1: expected ':' after 'My'"},
                   {"class A(B): pass", "c3check import"},
                   {"# only this\n", "f: is empty"},
                   {"\xFF\xFE"
                    "A\0:\0"s,
                    "UTF-16"},
                   {"\x7F"
                    "ELF\0"s,
                    "binary"},
                   {"A:\nB\xE9: A", "f:2: byte 2 of the line is not UTF-8"},
                   {"A\xED\xA0\x80:", "not UTF-8"},
                   {"A\xF0\x9F", "not UTF-8"},
                   {"A:\nB: A; A", "f:2: expected a name"},
                   {"A [clasic]:", "did you mean 'classic'?"},
                   {"A [classic:", "expected an attribute or ']'"},
                   {"A [name=\"x]:", "not closed"},
                   {"A: !cycle", "belongs in a .mro file"},
                   {"A:\nB [rebase]: A", "f:2: class 'B' is never declared"},
                   {"A:\nB [root]:", "f:2: [root] belongs on the first class"},
                   {"A [ask=x]:", "f:1: [ask=N] needs a whole number"}},
                  [](const std::string& text) { check::to_case(parse_document(text, "f"), "f"); });
}

TEST(HierFormat, KeepsOddAndRepeatedNames) {
  Hierarchy odd;
  for (const char* name : {"A", "A", "a b#\"\\:\n]", "A_1"}) odd.add(name);
  const check::HierarchyCase read = check::to_case(parse_document(format_hierarchy(odd)), "f");
  for (ClassId id = 0; id < odd.size(); ++id) EXPECT_EQ(read.classes[id].name, odd.name(id));
}

TEST(MroFormat, NamesTheLineAndTheCause) {
  const Document document = parse_document("A:\nB: A\n");
  expect_refusals({{"A: A\n", "f: has no line for class 'B'"},
                   {"A: A\nA: A\n", "f:2: 'A' is answered twice"},
                   {"A: A\nB: B X\n", "f:2: 'X' is not a class"},
                   {"A: A\nB: !wrong\n", "f:2: a rejection is one of"},
                   {"A:\n", "f:1: expected the order of 'A'"}},
                  [&](const std::string& text) { parse_mro(text, "f", document); });
}

TEST(KnownFormat, ReadsEveryCondition) {
  const std::string line =
      R"(error [subject=Mine, like=keep-last, says=KeyError, uses=mro.repeat, forward, name="a b", min-depth=102]: a-label)";
  const std::vector<check::KnownEntry> read =
      check::parse_known("\xEF\xBB\xBF# note\r\n" + line + " # why\r\n", "f");
  ASSERT_EQ(read.size(), 1);
  EXPECT_EQ(check::known_line(read[0]), line);
  EXPECT_EQ(read[0].place, "f:2");
}

TEST(KnownFormat, NamesTheLineAndTheCause) {
  expect_refusals(
      {{"wrong-ordre:", "f:1: unknown symptom 'wrong-ordre'; did you mean 'wrong-order'?"},
       {"\nhang [min-dept=3]:", "f:2: unknown condition"},
       {"hang [min-depth=x]:", "needs a whole number"},
       {"hang [like=c4]:", "unknown algorithm"}},
      [](const std::string& text) { check::parse_known(text, "f"); });
}

TEST(ScenarioFormat, RefusesNamesThatWouldBeCode) {
  expect_refusals({{"import:", "f:1: 'import' is no scenario name"},
                   {"None:", "no scenario name"},
                   {"A.b:", "no scenario name"},
                   {"A: B", "not declared above"},
                   {"A [x=\"1; boom()\"]:", "'x' cannot be"},
                   {"A:\n_ [get=__dict__]: A", "f:2: 'get' cannot be"}},
                  [](const std::string& text) { check::parse_scenario(text, "f"); });
}

}  // namespace
}  // namespace c3
