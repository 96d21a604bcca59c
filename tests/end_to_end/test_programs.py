"""--checker, --runtime and the feature `programs`, on CPython and on tools with one fault."""

import json
import os
import re
import sys
import unittest
from pathlib import Path

from support import ROOT, ProgramTest

PYTHON = sys.executable
VERSION = "{}.{}".format(*sys.version_info)
CHECKER = [PYTHON, ROOT / "docs/examples/cpython_checker.py"]
KNOWN = ROOT / "properties/adapters/cpython/deviations.known"


def tool(behaviour):
    return ["--", PYTHON, Path(__file__).with_name("tools.py"), behaviour]


class ToolTest(ProgramTest):
    def verify(self, *arguments, cases=1500, **options):
        return self.report("verify", "--seed=1", f"--cases={cases}", *arguments, **options)

    def write_files(self, finding):
        for name, text in finding["files"].items():
            self.write(name, text)
        classes = re.findall(r"^ *class ", "".join(finding["files"].values()), re.MULTILINE)
        self.assertEqual(len(classes), finding["classes"])
        return list(finding["files"])


class Checkers(ToolTest):
    def test_cpython_passes_and_is_asked_about_everything(self):
        report = self.verify("--checker", "--", *CHECKER)
        self.assertEqual(report["undecided"], 0)
        self.assertNotIn("never checks", "".join(report["notes"]))
        for law in ("programs/class-statement", "programs/call", "lookup/super"):
            self.assertGreater(report["laws"][law], 50, law)

    def test_cpython_passes_by_the_rules_of_its_own_version(self):
        self.verify("--checker", "--python", VERSION, "--", *CHECKER)

    def test_notes_and_related_places_are_no_complaints(self):
        self.verify("--checker", *tool("with-notes"), cases=400)

    def test_a_missed_conflict_has_standalone_files_that_raise_in_cpython(self):
        report = self.verify("--checker", *tool("forgets-enum-metaclass"), status=1)
        self.assertEqual(report["subject"], "pretend 4.5")
        for finding in report["findings"]:
            self.assertEqual(finding["symptom"], "accepts-metaclass-conflict")
            self.assertLessEqual(finding["classes"], 3)
            entry, *_ = self.write_files(finding)
            self.assertIn("metaclass conflict", self.execute(PYTHON, entry, status=1).stderr)
        self.execute("sh", "-c", report["findings"][0]["replay"], status=1)
        self.c3check("replay", "c3check-findings", "--checker", "--", *CHECKER)

    def test_a_fault_across_files_is_one_finding_that_its_known_file_excuses(self):
        arguments = ("--checker", *tool("refuses-import-alias"))
        report = self.verify("--write-known=known", *arguments, cases=3000, status=1)
        (finding,) = report["findings"]
        self.assertEqual((finding["symptom"], finding["classes"]), ("rejects-valid", 2))
        self.assertIn("unknown base", finding["actual"])
        entry, _ = self.write_files(finding)
        self.execute(PYTHON, entry)
        self.verify("--known=known", *arguments, cases=3000)
        self.verify("--known=known", "--checker", *tool("forgets-enum-metaclass"), status=1)

    def test_what_is_never_checked_or_parsed_is_left_out_and_named(self):
        for behaviour, what in (
            ("no-metaclass-check", "metaclass conflicts"),
            ("cannot-parse-type-parameters", "class X[T]"),
        ):
            text = self.c3check("verify", "--cases=600", "--seed=1", "--checker", *tool(behaviour))
            self.assertRegex(text.stdout, "Left out.*" + re.escape(what))

    def test_a_tool_whose_output_says_nothing_is_inconclusive_and_is_quoted(self):
        for behaviour, cause, quoted in (
            ("silent", "complains about none", "All is well."),
            ("fussy", "complains about `class A: pass`", "missing docstring"),
            ("first-error-only", "stops reporting", "error:"),
        ):
            error = self.c3check("verify", "--checker", *tool(behaviour), status=2).stderr
            self.assertIn(cause, error)
            self.assertIn(quoted, error)

    def test_giving_up_in_silence_is_a_crash_and_no_pass(self):
        report = self.verify("--checker", *tool("gives-up-on-slots"), cases=900, status=1)
        self.assertEqual({finding["symptom"] for finding in report["findings"]}, {"crash"})

    def test_a_relative_script_is_found_and_nothing_is_left_behind(self):
        self.write("my checker.py", CHECKER[1].read_text())
        (self.folder / "tmp").mkdir()
        environment = {**os.environ, "TMPDIR": "tmp"}
        self.c3check(
            "enumerate", "--classes=3", "--checker", "--", PYTHON, "my checker.py", env=environment
        )
        self.assertEqual(list((self.folder / "tmp").iterdir()), [])

    def test_a_step_on_which_versions_differ_needs_a_version(self):
        self.write("a.program", "A [slots=field]: tuple\n")
        result = self.c3check("replay", "a.program", "--checker", "--", *CHECKER, status=2)
        self.assertIn("--python", result.stdout)
        self.c3check("replay", "a.program", "--checker", "--python", VERSION, "--", *CHECKER)

    def test_wrong_usage_is_refused(self):
        self.assert_refused("--checker -- mypy", "verify", "--checker")
        self.assert_refused("not on PATH", "verify", "--checker", "--", "no-such-tool")
        self.assert_refused("'3.5'", "verify", "--runtime", "--python=3.5", "--", PYTHON)
        self.assert_refused("checker or a runtime", "verify", "--python=3.12")


class Runtimes(ToolTest):
    def test_cpython_passes_and_scenarios_get_their_share(self):
        report = self.verify("--known", KNOWN, "--runtime", "--", PYTHON)
        self.assertEqual(report["notes"], [])
        for law in ("types/trace", "programs/class-statement", "order/least-admissible"):
            self.assertGreater(report["laws"][law], 250, law)

    def test_a_finding_runs_in_cpython_and_fails_in_the_subject(self):
        command = tool("runtime-refuses-weakref")
        report = self.verify("--only=programs/*", "--runtime", *command, cases=500, status=1)
        finding = next(one for one in report["findings"] if one["symptom"] == "rejects-valid")
        (entry,) = self.write_files(finding)
        self.execute(PYTHON, entry)
        self.assertIn("weak references", self.execute(*command[1:], entry, status=1).stderr)

    def test_each_special_method_is_tried_on_diamonds(self):
        for method in ("__call__", "__len__", "__add__", "__set__"):
            command = ("--runtime", *tool(f"runtime-depth-first:{method}"))
            report = self.verify(
                "--only=programs/*", "--max-findings=1", *command, cases=1000, status=1
            )
            self.assertIn(method, report["findings"][0]["code"])

    def test_a_step_without_one_right_result_is_declined_with_its_reason(self):
        for text, reason in (
            ("A [def=__init__]:\nB: A enum.IntEnum", "patch releases"),
            ("A [metaclass=enum.EnumMeta]:\nB: A", "patch releases"),
            ("A [constant]: Exception enum.Flag", "patch releases"),
            ("M [def=__get__]: type\nA [metaclass=M, nested]:\nB: A", "would be a descriptor"),
        ):
            file = self.write("a.program", text)
            result = self.c3check(
                "replay", file, "--python=3.13", "--runtime", "--", PYTHON, status=2
            )
            self.assertIn(reason, result.stdout)

    def test_an_unknown_version_is_named(self):
        self.write("a.program", "A:\n")
        result = self.c3check("replay", "a.program", "--runtime", *tool("runtime-of-the-future"))
        self.assertIn("Python 3.40 are not known", result.stdout)

    def test_a_command_that_runs_nothing_is_inconclusive(self):
        self.assert_refused("did not run a file", "verify", "--runtime", "--", "true")


ADAPTER = """
import json, pathlib, re, subprocess, sys, tempfile
from adapter import answer
print(json.dumps({"c3check": 1, "name": "api 1", "features": ["programs"]}), flush=True)
for line in sys.stdin:
    cases = json.loads(line)["cases"]
    files = [file for case in cases for file in case.get("files", [])]
    with tempfile.TemporaryDirectory() as folder:
        for file in files:
            pathlib.Path(folder, file["name"]).write_text(file["text"])
        run = subprocess.run(
            sys.argv[1:] + [file["name"] for file in files], cwd=folder, capture_output=True, text=True
        )
    found = re.findall(r"^(\\S+):(\\d+): (.*)", run.stdout + run.stderr, re.MULTILINE)
    def complaints(case):
        names = {file["name"] for file in case["files"]}
        return [{"file": f, "line": int(n), "message": m} for f, n, m in found if f in names]
    results = [{"complaints": complaints(case)} if "files" in case else answer(case) for case in cases]
    print(json.dumps({"results": results}), flush=True)
"""


class Protocol(ToolTest):
    def test_an_adapter_is_judged_as_a_checker(self):
        example = (ROOT / "docs/examples/adapter.py").read_text()
        self.write("adapter.py", example.partition("\nprint(")[0])
        adapter = ("--", PYTHON, self.write("api.py", ADAPTER))
        self.assertGreater(self.verify(*adapter, *CHECKER, cases=500)["laws"]["programs/call"], 20)
        report = self.verify(*adapter, *tool("forgets-enum-metaclass")[1:], status=1)
        self.assertEqual(report["findings"][0]["symptom"], "accepts-metaclass-conflict")

    def test_exported_complaints_are_the_lines_that_raise_in_cpython(self):
        lines = self.c3check("export", "--feature=programs", "--cases=400").stdout.splitlines()
        programs = [case for case in map(json.loads, lines) if "files" in case][::10]
        self.assertGreater(len(programs), 20)
        for case in programs:
            if "type-parameter" in case["steps"] and sys.version_info < (3, 12):
                continue
            names = [self.write(file["name"], file["text"]) for file in case["files"]]
            raised = set(
                re.findall(r"^(\S+):(\d+):", self.execute(*CHECKER, *names).stderr, re.MULTILINE)
            )
            listed = {(one["file"], str(one["line"])) for one in case["complaints"]}
            self.assertLessEqual(listed, raised)
            self.assertEqual({one for one in raised - listed if one[0].startswith("case")}, set())


if __name__ == "__main__":
    unittest.main()
