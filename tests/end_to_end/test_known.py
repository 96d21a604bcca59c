"""A known entry excuses the fault that it was written for, and hides no other."""

import sys
import unittest

from subjects import WRONG_WITH_MIXED_ROOTS, WRONG_WITH_THREE_BASES, SubjectTest, symptoms

DEPTH_FIRST_IF_VALID = """
    orders = [right and wrong for right, wrong in zip(orders, linearize(parents, depth_first))]
"""
INDEX_ERROR_ON_A_REPEATED_BASE = """
    if any(len(bases) > 2 and len(set(bases)) < len(bases) for bases in listed):
        return {"error": "IndexError: list index out of range"}
"""
INDEX_ERROR_ON_A_CHAIN_OF_SEVEN = """
    depths = []
    for bases in listed:
        depths.append(1 + max((depths[base] for base in bases), default=0))
    if max(depths) >= 7:
        return {"error": "IndexError: list index out of range"}
"""


def known_lines(report):
    return [line for finding in report["findings"] for line in finding["known_lines"]]


class WrittenEntries(SubjectTest):
    def test_the_written_file_has_the_lines_of_the_report_and_excuses_the_fault(self):
        subject = self.subject(WRONG_WITH_THREE_BASES)
        lines = known_lines(self.verify("--write-known=known", *subject, status=1))
        written = (self.folder / "known").read_text().splitlines()
        self.assertEqual({line for line in written if line and line[0] != "#"}, set(lines))
        self.assertTrue(all(line.endswith(":") for line in lines), lines)
        self.verify("--known=known", *subject, seed=2)
        self.write("labelled", "".join(f"{line} my-label\n" for line in lines))
        self.assertIn(
            "my-label", self.verify("--known=labelled", *subject, seed=2)["known"][0]["line"]
        )

    def assert_first_does_not_hide_second(self, first, second, cases=700, **greeting):
        alone = self.subject(first, **greeting)
        self.write("known", "\n".join(known_lines(self.verify(*alone, cases=cases, status=1))))
        self.verify("--known=known", *alone, seed=2, cases=cases)
        other = self.subject(second, **greeting)
        self.verify("--max-findings=1", *other, seed=2, cases=cases, status=1)
        both = self.subject(second, first, **greeting)
        self.verify("--known=known", "--out=new", *both, seed=2, cases=cases, status=1)
        # What was found is the second fault, not another face of the first.
        self.report("replay", "new", *other, status=1)

    def test_a_wrong_order_with_mixed_roots_does_not_hide_a_depth_first_search(self):
        self.assert_first_does_not_hide_second(
            WRONG_WITH_MIXED_ROOTS, DEPTH_FIRST_IF_VALID, root="object"
        )

    def test_an_error_on_three_bases_does_not_hide_the_same_error_on_a_chain(self):
        self.assert_first_does_not_hide_second(
            "if widest > 2: return {'error': 'IndexError: list index out of range'}",
            INDEX_ERROR_ON_A_CHAIN_OF_SEVEN,
        )

    def test_an_error_on_long_names_does_not_hide_the_same_error_on_a_short_one(self):
        self.assert_first_does_not_hide_second(
            "if max(map(len, names)) > 255: return {'error': 'RuntimeError: name too long'}",
            "if 'constructor' in names: return {'error': 'RuntimeError: name is taken'}",
        )

    def test_a_fault_with_one_kind_of_descriptor_does_not_hide_one_with_another(self):
        self.assert_first_does_not_hide_second(
            "if '=getter' in case.get('scenario', ''): result['trace'].append('= 1')",
            "if '=setter' in case.get('scenario', ''): result['trace'].append('= 2')",
            root="object",
            features=["scenarios"],
            python=list(sys.version_info[:2]),
        )


class GivenEntries(SubjectTest):
    def test_lines_that_fit_nearly_any_hierarchy_do_not_excuse_a_depth_first_search(self):
        self.write("known", "wrong-order [min-classes=4]:\naccepts-inconsistent [min-classes=3]:\n")
        report = self.verify("--known=known", *self.subject(DEPTH_FIRST_IF_VALID), status=1)
        self.assertEqual(symptoms(report), {"wrong-order"})
        self.assertEqual(sum(entry["failures"] for entry in report["known"]), 0)

    def test_a_new_failure_is_not_shrunk_into_a_known_one(self):
        self.write(
            "known", "error [says=IndexError, duplicate-base, min-classes=2, min-bases=3]:\n"
        )
        # Seven deep. Putting the bases of F in its place would give G four, with repeats.
        self.write("deep.hier", "A:\nB: A\nC: B\nD: C\nE: D\nF: E D\nG: F F\n")
        subject = self.subject(INDEX_ERROR_ON_A_REPEATED_BASE, INDEX_ERROR_ON_A_CHAIN_OF_SEVEN)
        report = self.report("replay", "deep.hier", "--known=known", *subject, status=1)
        self.assertEqual([finding["classes"] for finding in report["findings"]], [7])

    def wrong_on_two_names(self):
        self.write("known", "wrong-order [name=0]: zero-is-false\n")
        change = "spoil(orders, lambda order: {'0', '0.0'} & {names[member] for member in order})"
        return self.subject(change, features=["any-names"])

    def test_an_entry_for_one_name_does_not_hide_a_fault_on_another(self):
        subject = self.wrong_on_two_names()
        report = self.verify("--known=known", *subject, cases=2200, status=1)
        self.assertIn("0.0", report["findings"][0]["case"])

    def test_the_verdict_on_a_file_does_not_depend_on_the_files_before_it(self):
        subject = self.wrong_on_two_names()
        self.write("a.hier", 'A [name="0"]:\nB: A\n')
        self.write("b.hier", 'A [name="0.0"]:\nB: A\nUnrelated [name="0"]:\n')
        self.report("replay", "--known=known", "a.hier", *subject)
        for files in (["b.hier"], ["a.hier", "b.hier"]):
            report = self.report("replay", "--known=known", *files, *subject, status=1)
            self.assertEqual(report["failed_files"], ["b.hier"])


if __name__ == "__main__":
    unittest.main()
