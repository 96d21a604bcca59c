#include "properties/cases/program_file.hpp"

#include <gmock/gmock.h>

#include "c3/text/errors.hpp"
#include "properties/cases/python_names.hpp"

namespace c3::check {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(ProgramFormat, ReadsEveryPartOfAStep) {
  const Program read = parse_program(
      "M: abc.ABCMeta::renamed\n"
      "Base [module=b, metaclass=M, slots=field, nested, type-parameter, chain=m]: list[T]\n"
      "Other [alias, name=Base]: Base::qualified[int]\n"
      "_ [super-call=m]: Other Base\n",
      "text");
  const std::vector<Step> steps{
      {.name = "M", .uses = {{.target = library("abc.ABCMeta"), .route = Route::renamed}}},
      {.name = "Base",
       .uses = {{library("list"), TypeArgument::variable}},
       .module = 2,
       .metaclass = Use{0},
       .slots = Slots::field,
       .nested = true,
       .type_parameter = true,
       .methods = {{"m", Form::chain}}},
      {Verb::alias, "Base", {{1, TypeArgument::integer, Route::qualified}}},
      {Verb::super_call, "m", {{2}, {1}}}};
  EXPECT_TRUE(read == Program{steps}) << format_program(read);
}

TEST(ProgramFormat, LetsAStubNameALaterClass) {
  const Program read = parse_program("B [module=stub]: A\nA [module=stub]:\n", "text");
  EXPECT_TRUE(read.stub);
  EXPECT_THAT(dependency_order(read), testing::ElementsAre(1, 0));
}

TEST(ProgramFormat, SaysWhatIsWrongAndWhere) {
  std::string too_long;
  for (int step = 0; step <= 1000; ++step) too_long += "_ [create]: object\n";
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"# nothing\n", "text: is empty"},
      {too_long, "text:1001: a program has at most 1000 steps"},
      {"A:\nA:", "text:2: 'A' is declared twice"},
      {"A: B\nB:", "text:1: 'B' is not declared above this line"},
      {"A: A", "'A' is not declared above this line"},
      {"A: typing.Missing", "'typing.Missing' is not declared, and is no library class"},
      {"A:\n_ [create]: A\nB: _", "text:3: '_' is not declared"},
      {"A: list[str]", "'str' is no type argument"},
      {"A [metaclass=\"type[\"]:", "is no type argument"},
      {"A [metaclass=\"type[intx\"]:", "is no type argument"},
      {"A: list::sideways", "'sideways' is no way to import"},
      {"A [slots=feild]:", "'feild' is no kind of slots"},
      {"A [module=c]:", "'c' is no module"},
      {"A [colour=red]:", "unknown attribute 'colour'"},
      {"A [nested=yes]:", "'nested' takes no value"},
      {"A [metaclass]:", "'metaclass' needs a value"},
      {"A [def=append]:", "'append' cannot be a method"},
      {"A [def=m, chain=m]:", "'m' is defined twice"},
      {"A:\n_ [call]: A", "'call' needs a value"},
      {"A:\n_ [create, order]: A", "a step does one thing"},
      {"A:\n_ [create]:", "'create' needs one class"},
      {"A:\n_ [super-call=m]: A", "'super-call' needs two classes"},
      {"A:\nB [alias]: A A", "'alias' needs one class"},
      {"A:\nB [alias, slots=empty]: A", "only a class statement has that attribute"},
      {"A:\n_ [create, module=a]: A", "only a class statement has that attribute"},
      {"A:\nB [create]: A", "a question is called '_'"},
      {"_:", "a question is called '_'"},
      {"dict:", "'dict' cannot be the name of a class"},
      {"A [name=T]:", "'T' cannot be the name of a class"},
      {"A [name=class]:", "'class' cannot be the name of a class"},
      {"A [name=\"two words\"]:", "cannot be the name of a class"},
      {"A [module=stub]:\nB: A", "text:2: if one class is in the stub, then all must be"},
      {"A [module=stub]: A", "has a class that is its own ancestor"},
      {"A [module=stub, metaclass=B]:\nB [module=stub]: A", "has a class that is its own ancestor"},
  };
  for (const auto& refusal : refusals) {
    EXPECT_THAT([&] { parse_program(refusal.first, "text"); },
                ThrowsMessage<InputError>(HasSubstr(refusal.second)))
        << refusal.first.substr(0, 80);
  }
}

}  // namespace
}  // namespace c3::check
