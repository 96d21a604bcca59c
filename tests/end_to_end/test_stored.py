"""Findings and known-findings files that release 0.1.0 wrote keep their meaning."""

import re
import sys
import unittest

from subjects import PLANTED, SubjectTest, symptoms
from support import ROOT

STORED = ROOT / "tests/stored/0.1.0"
FOLDERS = {
    f"{folder.parent.name}/{folder.name}": folder for folder in sorted(STORED.glob("planted/*/*"))
}
PYTHON = ["--adapter=cpython", "--interpreter", sys.executable, "--no-bundled-known"]
FITS_NEARLY_ANY_HIERARCHY = re.compile(
    r"^(?:wrong-order|rejects-valid|accepts-inconsistent|wrong-lookup|wrong-super) \[min-classes=\d\]:",
    re.MULTILINE,
)


def saved_finding(fault):
    (path,) = (path for path in FOLDERS[fault].iterdir() if path.suffix != ".known")
    return path


def known_file(fault):
    return FOLDERS[fault] / "printed.known"


def broad_lines(fault):
    return FITS_NEARLY_ANY_HIERARCHY.findall(known_file(fault).read_text())


BROAD = [fault for fault in FOLDERS if broad_lines(fault)]
NARROW = [fault for fault in FOLDERS if fault not in BROAD]


class Findings(SubjectTest):
    def test_each_still_fails_with_its_fault_and_symptom(self):
        for fault in FOLDERS:
            with self.subTest(fault):
                path = saved_finding(fault)
                report = self.report("replay", path, "--", PLANTED, fault, status=1)
                self.assertIn(path.stem.rpartition("-")[0], symptoms(report))

    def test_each_passes_without_its_fault(self):
        for fault in FOLDERS:
            with self.subTest(fault):
                path = saved_finding(fault)
                right = PYTHON if path.suffix == ".scenario" else []
                self.assertEqual(self.report("replay", path, *right)["cases"], 1)

    def test_an_exponential_finding_passes_without_its_fault(self):
        self.c3check("replay", STORED / "exponential")
        self.c3check("replay", STORED / "exponential", *self.subject())


class KnownFiles(SubjectTest):
    def test_each_still_excuses_its_saved_finding(self):
        for fault in NARROW:
            with self.subTest(fault):
                known = f"--known={known_file(fault)}"
                report = self.report("replay", known, saved_finding(fault), "--", PLANTED, fault)
                self.assertTrue(any(entry["failures"] for entry in report["known"]))

    def test_each_still_excuses_its_fault_in_a_search(self):
        for fault in NARROW:
            with self.subTest(fault):
                self.verify("--known", known_file(fault), "--", PLANTED, fault, cases=1200)

    def test_a_line_that_fits_nearly_any_hierarchy_excuses_nothing(self):
        for fault in BROAD:
            with self.subTest(fault):
                options = ["--known", known_file(fault), "--max-findings=1"]
                report = self.verify(*options, "--", PLANTED, fault, cases=2200, status=1)
                in_use = [entry["line"] for entry in report["known"] if entry["failures"]]
                self.assertEqual(
                    [line for line in in_use if FITS_NEARLY_ANY_HIERARCHY.match(line)], []
                )

    def gives_advice(self, known):
        """With a right subject, so that the advice is about the file and not about a finding."""
        result = self.c3check("verify", "--seed=1", "--cases=60", "--known", known)
        return "--write-known" in result.stdout + result.stderr

    def test_the_report_says_how_to_replace_such_a_line_and_no_other(self):
        for fault in FOLDERS:
            with self.subTest(fault):
                self.assertEqual(self.gives_advice(known_file(fault)), fault in BROAD)

    def test_each_bundled_file_opens_and_needs_no_replacing(self):
        for known in sorted(STORED.glob("bundled/*.known")):
            with self.subTest(known.name):
                self.assertFalse(self.gives_advice(known))

    def test_the_bundled_file_for_python_still_excuses_its_deviations(self):
        report = self.verify("--known", STORED / "bundled/cpython.known", *PYTHON, cases=700)
        self.assertTrue(any(entry["failures"] for entry in report["known"]))


class Fixtures(unittest.TestCase):
    def test_both_kinds_of_known_file_are_stored(self):
        self.assertTrue(BROAD and NARROW)

    def test_none_holds_an_absolute_path(self):
        for path in filter(lambda path: path.is_file(), STORED.rglob("*")):
            self.assertNotRegex(path.read_text(encoding="utf-8"), r"(?<![\w*])/\w+/", path)


if __name__ == "__main__":
    unittest.main()
