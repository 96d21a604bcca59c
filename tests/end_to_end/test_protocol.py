"""Subjects that misbehave. Each is the manual's adapter with one line added."""

import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path

from support import ROOT, ProgramTest

ADAPTER = (ROOT / "docs/examples/adapter.py").read_text()
FIRST_LINE = "    orders: list[Any] = []\n"
WIDE = 'any(len(c["bases"]) > 2 for c in case["classes"])'


class Subjects(ProgramTest):
    def subject(self, line="pass"):
        text = "import os, subprocess, time\n" + ADAPTER.replace(
            FIRST_LINE, f"{FIRST_LINE}    {line}\n"
        )
        return ["--", sys.executable, self.write("adapter.py", text)]

    def only_finding(self, line, *options):
        findings = self.report(
            "verify", "--seed=1", "--cases=60", *options, *self.subject(line), status=1
        )["findings"]
        self.assertEqual(len(findings), 1, findings)
        return findings[0]

    def test_a_right_adapter_passes_each_command(self):
        self.assertEqual(
            self.report("verify", "--cases=700", "--jobs=2", *self.subject())["cases"], 700
        )
        self.assertEqual(self.report("enumerate", "--classes=5", *self.subject())["shapes"], 1415)
        self.c3check("replay", ROOT / "corpus/false-claims", *self.subject())
        self.assertGreater(
            self.report("replay", ROOT / "corpus", *self.subject(), status=2)["unsupported"], 0
        )

    def test_a_crash_is_bisected_shrunk_and_replayed(self):
        finding = self.only_finding(f"if {WIDE}: sys.exit('last words')")
        self.assertEqual(
            (finding["symptom"], finding["classes"], finding["stderr"]),
            ("crash", 2, "last words\n"),
        )
        self.execute("sh", "-c", finding["replay"], status=1)
        self.c3check("replay", finding["file"], *self.subject())

    def test_the_code_of_a_wrong_lookup_makes_that_lookup(self):
        planted = Path(self.program).with_name("c3_planted_adapter")
        for fault in ("lookup/ignores-its-order", "lookup/super-uses-the-named-class"):
            finding = self.report(
                "verify", "--seed=1", "--cases=300", "--", planted, fault, status=1
            )["findings"][0]
            found = self.execute(sys.executable, "-c", finding["code"]).stdout.strip()
            self.assertTrue(finding["expected"].endswith(f"finds that of {found}"), finding)

    def test_a_hang_is_a_finding(self):
        finding = self.only_finding(
            f"if {WIDE}: time.sleep(600)", "--timeout=2", "--max-findings=1", "--only=subject/*"
        )
        self.assertEqual(finding["symptom"], "hang")

    def test_an_error_is_a_finding_that_can_be_accepted(self):
        line = f"if {WIDE}: return {{'error': 'KeyError: 3'}}"
        known = self.write(
            "known",
            "\n".join([*self.only_finding(line)["known_lines"], "hang [min-bases=3]: fixed"]),
        )
        text = self.c3check(
            "verify", "--seed=2", "--cases=200", "--known", known, *self.subject(line)
        ).stdout
        self.assertIn("Known: error [says=KeyError", text)
        self.assertIn("no longer failing in this run: hang [min-bases=3]: fixed", text)

    def test_a_failure_that_does_not_repeat_is_flaky(self):
        self.assertTrue(
            self.only_finding(
                f"if {WIDE} and not os.path.exists('once'): open('once', 'w'); os.abort()"
            )["flaky"]
        )

    def test_a_flood_on_stderr_is_harmless(self):
        self.c3check("verify", "--cases=60", *self.subject("sys.stderr.write('x' * 200_000)"))

    def test_a_broken_reply_says_what_was_expected(self):
        for line, expected in {
            "print('debug')": "it sent: 'debug'",
            "return {'orders': []}": '"orders" to be a list of 1',
            "return {'orders': [[-1]]}": "by its index",
            "return {'orders': ['no']}": '"inconsistent"',
            "while True: sys.stdout.write('x' * 100_000)": "flood",
            "return {'unsupported': 'not yet'}": "nothing was checked",
        }.items():
            self.assert_refused(expected, "verify", "--cases=60", *self.subject(line))

    def test_a_broken_start_says_what_was_expected(self):
        self.assert_refused("not on PATH", "verify", "--", "no-such-adapter")
        self.assert_refused("status 3 before its greeting", "verify", "--", "sh", "-c", "exit 3")
        self.assert_refused(
            "protocol version", "verify", "--", "echo", '{"c3check": 2, "name": "x"}'
        )
        self.assert_refused('a "name"', "verify", "--", "echo", '{"c3check": 1}')

    def test_no_process_outlives_an_interrupt(self):
        line = "child = subprocess.Popen(['sleep', '600']); os.symlink(str(child.pid), 'pid'); time.sleep(600)"
        with subprocess.Popen(
            [self.program, "verify", "--timeout=600", *self.subject(line)], cwd=self.folder
        ) as run:
            while not (self.folder / "pid").is_symlink():
                self.assertIsNone(run.poll())
                time.sleep(0.02)
            run.send_signal(signal.SIGINT)
        self.assertEqual(run.returncode, -signal.SIGINT)
        command_line = Path("/proc") / (self.folder / "pid").readlink() / "cmdline"
        for _ in range(500):
            try:
                if not command_line.read_bytes():
                    return
            except OSError:
                return
            time.sleep(0.02)
        self.fail("the subject's child is still running")


if __name__ == "__main__":
    unittest.main()
