import shutil
import unittest

from support import ROOT, ProgramTest


class Explain(ProgramTest):
    def explain(self, text, name, *options, status=1):
        return self.c3check(
            "explain", self.write("f.hier", text), name, *options, status=status
        ).stdout

    def test_shows_each_step_and_why_a_head_waits(self):
        text = self.explain("A:\nB:\nC:\nD: A B\nE: B C\nF: D E\n", "F", status=0)
        self.assertIn(
            "F + D + A + merge(B, E B C, E)\n        B is passed over: it is in the tail of E B C",
            text,
        )
        self.assertIn("depth-first: F D A B E C", text)

    def test_traces_each_constraint_to_its_line(self):
        text = self.explain("A:\nB:\nC: A\nD: C B\nMiddle: D\nE: Middle B A\nBelow: E\n", "Below")
        self.assertIn("its ancestor E has none", text)
        self.assertIn(
            "A before B, because the merge of D put them so, and subclasses keep its order\n      D: C B (f.hier:4)",
            text,
        )
        self.assertIn("B before A, because E lists them so\n      E: Middle B A (f.hier:6)", text)
        self.assertIn("Cure by reordering bases:\n  E: Middle A B", text)

    def test_says_when_no_reordering_helps(self):
        text = self.explain((ROOT / "corpus/shapes/no-reordering-helps.hier").read_text(), "T")
        self.assertIn("No reordering can help", text)
        self.assertIn("adding redundant bases", text)

    def test_explains_cycles_and_repeats(self):
        self.assertIn("B inherits from A (f.hier:2)", self.explain("A: B\nB: A\n", "A"))
        self.assertIn("lists A more than once", self.explain("A:\nB: A A\n", "B"))

    def test_abridges_a_long_merge(self):
        bases = [f"B{i}" for i in range(5000)]
        text = self.explain(
            "".join(f"{base}:\n" for base in bases) + "X: " + " ".join(bases), "X", status=0
        )
        self.assertIn("more steps", text)
        self.assertLess(len(text), 20_000)

    @unittest.skipUnless(shutil.which("dot"), "needs Graphviz")
    def test_draws_the_conflict(self):
        drawing = self.explain("node:\na::b: node\n类: node a::b\n", "类", "--dot")
        picture = self.execute("dot", "-Tsvg", input=drawing).stdout
        for text in (">a::b<", ">node<", ">inconsistent<", "before, by 类<"):
            self.assertIn(text, picture)


if __name__ == "__main__":
    unittest.main()
