// The samples are typed by hand, in the layouts that the tools print.
#include "properties/subjects/complaints.hpp"

#include <gmock/gmock.h>

#include <boost/algorithm/string/replace.hpp>

namespace c3::check {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string> listed(std::string_view output) {
  std::vector<std::string> lines;
  for (const Complaint& found : find_complaints(output))
    lines.push_back(found.file + " " + std::to_string(found.line) + " " + found.message);
  return lines;
}

/// Each complaint as "FILE LINE MESSAGE". Windows line ends must make no difference.
std::vector<std::string> complaints_in(const std::string& output) {
  EXPECT_EQ(listed(boost::replace_all_copy(output, "\n", "\r\n")), listed(output));
  return listed(output);
}

TEST(Complaints, OfMypyLeaveOutItsNotes) {
  EXPECT_THAT(
      complaints_in(R"(case0.py:3: error: Duplicate base class "A"  [misc]
calls0.py:2: note: "m" of "A" defined here
calls0.py: note: In class "B":
case1_a.pyi:12:7:12:9: error: Cannot inherit from final class "bool"  [misc]
Found 2 errors in 2 files (checked 4 source files)
)"),
      ElementsAre(R"(case0.py 3 error: Duplicate base class "A"  [misc])",
                  R"(case1_a.pyi 12 error: Cannot inherit from final class "bool"  [misc])"));
}

TEST(Complaints, OfPyrightLeaveOutItsInformation) {
  EXPECT_THAT(complaints_in(R"(/work area/case0.py
  /work area/case0.py:3:7 - error: Cannot create consistent method ordering
  /work area/case0.py:4:1 - information: Type of "x" is "int"
  /work area/case0.py:5:9 - warning: Duplicate base class not allowed
    "A" is listed twice (reportGeneralTypeIssues)
1 error, 1 warning, 1 information
)"),
              ElementsAre("case0.py 3 error: Cannot create consistent method ordering",
                          "case0.py 5 warning: Duplicate base class not allowed"));
}

TEST(Complaints, OfPylint) {
  EXPECT_THAT(complaints_in(R"(************* Module case7
case7.py:2:0: E0241: Duplicate bases for class 'B' (duplicate-bases)

------------------------------------------------------------------
Your code has been rated at 0.00/10
)"),
              ElementsAre("case7.py 2 E0241: Duplicate bases for class 'B' (duplicate-bases)"));
}

TEST(Complaints, OfTyTakeTheirHeadingAndLeaveOutItsInfo) {
  EXPECT_THAT(complaints_in(R"(error[missing-argument]: No argument provided for `a1`
 --> calls0.py:6:1
  |
5 | _x5: object = B()
6 | B().m()
  | ^^^^^^^
  |
info: Parameter declared here
 --> calls0.py:2:17
  |
2 |     def m(self, a1: object) -> None: print("A.m")
  |                 ^^^^^^^^^^
  |
info: rule `missing-argument` is enabled by default

Found 1 diagnostic
)"),
              ElementsAre("calls0.py 6 error[missing-argument]: No argument provided for `a1`"));
}

TEST(Complaints, OfTyInConciseForm) {
  EXPECT_THAT(complaints_in(R"(case0.py:2:7: error[duplicate-base] Duplicate base class `A`
case0.py:3:1: info[revealed-type] Revealed type: `int`
)"),
              ElementsAre("case0.py 2 error[duplicate-base] Duplicate base class `A`"));
}

TEST(Complaints, OfPyrefly) {
  EXPECT_THAT(complaints_in(R"(ERROR Class `C` has a nonlinearizable inheritance chain
 --> case0.py:3:7
  |
3 | class C(A, B): pass
  |       ^
  |
 WARN Instance layouts differ
  --> case1.py:10:7
   |
10 | class D(int, str): pass
   |       ^
   |
 INFO Revealed type: int
 --> case2.py:1:1
  |
 INFO 1 error
)"),
              ElementsAre("case0.py 3 ERROR Class `C` has a nonlinearizable inheritance chain",
                          "case1.py 10 WARN Instance layouts differ"));
}

TEST(Complaints, OfPyreflyInConciseForm) {
  EXPECT_THAT(complaints_in(R"(ERROR case0.py:3:7-8: Cannot extend final class [invalid-inheritance]
 INFO case0.py:4:12-15: revealed type: int [reveal-type]
 INFO 1 error
)"),
              ElementsAre("case0.py 3 Cannot extend final class [invalid-inheritance]"));
}

TEST(Complaints, FollowTheCaretsAndNotTheArrow) {
  EXPECT_THAT(complaints_in(R"(error[subclass-of-final-class]: in one file
 --> case0.py:2:7
  |
2 | class A(Enum): ONE = 1
  |       - has a member
3 | class B(A): pass
  |         ^
  |
error[instance-layout-conflict]: in two files
 --> case1_a.py:1:7
  |
1 | class A: __slots__ = ("x",)
  |       - has slots
  |
 ::: case1.py:4:7
  |
4 | class C(A, B): pass
  |       ^^^^^^^
  |
)"),
              ElementsAre("case0.py 3 error[subclass-of-final-class]: in one file",
                          "case1.py 4 error[instance-layout-conflict]: in two files"));
}

TEST(Complaints, AreFoundUnderColoursAndLinks) {
  EXPECT_THAT(
      complaints_in(
          "case0.py:3: \x1b[1m\x1b[31merror:\x1b(B\x1b[m bad\x1b(B\x1b[m\n"
          "case0.py:4: \x1b[34mnote:\x1b(B\x1b[m remark\n"
          "\x1b[1m\x1b[91merror\x1b[0m: worse\n"
          " \x1b[94m-->\x1b[0m \x1b]8;;file:///a/case1.py\x1b\\case1.py\x1b]8;;\x1b\\:5:1\n"
          "case2.py:\x1b[33m6\x1b[39m:\x1b[33m1\x1b[39m - error: worst\x1b[K\n"),
      ElementsAre("case0.py 3 error: bad", "case1.py 5 error: worse", "case2.py 6 error: worst"));
}

TEST(Complaints, NameTheirFileWithoutItsFolder) {
  EXPECT_THAT(
      complaints_in("/home/a.python/case0.py:1: error: one\n"
                    "C:\\Users\\a b\\case1.py:2:1: error: two\n"
                    "./case2.py:3: error: three\n"
                    "/srv/notes/case3.py:4: error: four\n"
                    "/srv/my notes/info files/case4.py:5: error: five"),
      ElementsAre("case0.py 1 error: one", "case1.py 2 error: two", "case2.py 3 error: three",
                  "case3.py 4 error: four", "case4.py 5 error: five"));
}

TEST(Complaints, NeedAPythonFileAndALine) {
  EXPECT_THAT(complaints_in("Checking case0.py: done\nsetup.cfg:3: error: bad option\ncase0.py:\n"
                            "case0.pyc:3: error: bad\ncase0.py:99999999999999999999999: error\n"),
              IsEmpty());
}

TEST(InternalErrors, AreToldFromComplaints) {
  for (const char* const output :
       {"case0.py:1: error: INTERNAL ERROR -- Please try using mypy master on GitHub",
        "Traceback (most recent call last):\n", "An internal error occurred while checking",
        "thread 'main' panicked at src/mro.rs:10:5"})
    EXPECT_TRUE(shows_internal_error(output)) << output;
  EXPECT_FALSE(shows_internal_error("case0.py:3: error: Duplicate base class \"A\"\n"));
}

}  // namespace
}  // namespace c3::check
