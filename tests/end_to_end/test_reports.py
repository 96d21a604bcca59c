"""No failure is lost on its way to the report, and each finding can be used."""

import ast
import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

from subjects import (
    DEPTH_FIRST,
    PLANTED,
    WRONG_WITH_THREE_BASES,
    SubjectTest,
    symptoms,
    wrong_on_name,
)


def after_a_wrong_answer(statement):
    """A subject that answers wrongly in one request, and runs `statement` in any later one."""
    return f"""
        if place == 0 and os.path.exists("answered-wrongly"):
            {statement}
        if widest > 2 and orders[-1] and len(orders) - 1 in case["ask"]:
            spoil(orders, lambda order: True)
            open("answered-wrongly", "w").close()
    """


class ReportTest(SubjectTest):
    def junit(self):
        return ElementTree.parse(self.folder / "junit.xml")

    def start(self, *arguments):
        run = subprocess.Popen([self.program, *arguments], cwd=self.folder, stdout=subprocess.PIPE)
        self.addCleanup(run.stdout.close)
        self.addCleanup(run.wait)
        self.addCleanup(run.kill)
        return run


class LostFindings(ReportTest):
    def test_a_crash_on_one_name_is_not_merged_into_a_wrong_order_on_another(self):
        self.write("cases/a.hier", "main:\nB: main\n")
        self.write("cases/b.hier", "prototype:\nB: prototype\n")
        subject = self.subject(wrong_on_name("main"), "if 'prototype' in names: sys.exit(3)")
        report = self.report("replay", "cases", *subject, status=1)
        self.assertEqual(symptoms(report), {"wrong-order", "crash"})

    def test_a_wrong_lookup_is_not_merged_into_a_missed_rejection(self):
        subject = self.subject(DEPTH_FIRST, root="object", features=["no-orders", "lookup"])
        report = self.verify(*subject, status=1)
        self.assertLessEqual({"accepts-inconsistent", "wrong-lookup"}, symptoms(report))

    def assert_the_wrong_order_is_reported(self, report):
        self.assertEqual((report.get("status"), symptoms(report)), ("failed", {"wrong-order"}))
        self.assertTrue((self.folder / report["findings"][0]["file"]).is_file())
        self.assertIsNotNone(self.junit().find(".//testcase/failure"))

    def test_an_interrupt_while_shrinking_keeps_the_failure(self):
        subject = self.subject(after_a_wrong_answer("open('waiting', 'w'); time.sleep(600)"))
        run = self.start(
            "verify",
            "--seed=1",
            "--cases=60",
            "--timeout=600",
            "--json",
            "--junit=junit.xml",
            *subject,
        )
        self.wait_until((self.folder / "waiting").exists, "the subject was not asked again")
        run.send_signal(signal.SIGINT)
        output = run.communicate()[0]
        self.assertEqual(run.returncode, -signal.SIGINT)
        self.assertTrue(output, "no report was printed")
        self.assert_the_wrong_order_is_reported(json.loads(output))

    def test_a_protocol_error_keeps_an_earlier_failure(self):
        subject = self.subject(after_a_wrong_answer("print('debug')"))
        self.assert_the_wrong_order_is_reported(
            self.verify("--junit=junit.xml", *subject, status=1)
        )

    def assert_error_is_reported(self, *subject):
        result = self.c3check(
            "verify", "--cases=300", "--json", "--junit=junit.xml", *subject, status=2
        )
        self.assertTrue(result.stdout, "no report was printed")
        report = json.loads(result.stdout)
        self.assertEqual((report.get("status"), report["findings"]), ("inconclusive", []))
        self.assertIsNotNone(self.junit().find(".//testcase/error"))

    def test_a_protocol_error_with_no_failure_leaves_both_reports(self):
        self.assert_error_is_reported(*self.subject("if widest > 2: print('debug')"))

    def test_a_subject_that_ends_before_its_greeting_leaves_both_reports(self):
        self.assert_error_is_reported("--", "sh", "-c", "exit 3")

    def test_a_subject_that_does_not_exist_leaves_both_reports(self):
        self.assert_error_is_reported("--", "./no-such-adapter")


class Replay(ReportTest):
    def assert_reproduces(self, change):
        subject = self.subject(change)
        # The other laws put variants of a case to the subject, which would make a history by luck.
        options = ["--only=order/*", "--max-findings=1"]
        finding = self.verify(*options, *subject, status=1)["findings"][0]
        self.execute("sh", "-c", finding["replay"], status=1)
        self.c3check("replay", *options, "c3check-findings", *subject, status=1)
        self.c3check("replay", "c3check-findings", *self.subject())

    def test_a_fault_that_builds_up_over_cases_reproduces(self):
        self.assert_reproduces("spoil(orders, lambda order: served >= 100)")

    def test_a_fault_that_needs_the_second_place_in_a_batch_reproduces(self):
        self.assert_reproduces("spoil(orders, lambda order: place == 1)")

    def test_the_printed_command_keeps_the_timeout(self):
        report = self.verify("--timeout=77", *self.subject(WRONG_WITH_THREE_BASES), status=1)
        self.assertRegex(report["findings"][0]["replay"], "--timeout[= ]77")

    def test_a_long_command_is_printed_whole(self):
        arguments = [*self.subject(WRONG_WITH_THREE_BASES), "x" * 3000]
        command = self.verify(*arguments, status=1)["findings"][0]["replay"]
        text = self.c3check("verify", "--seed=1", "--cases=300", *arguments, status=1).stdout
        self.assertTrue(command.endswith(arguments[-1]), "the JSON cuts the command")
        self.assertTrue(command in text, "the text cuts the command")

    def test_a_chain_of_ten_thousand_classes_takes_little_memory(self):
        if b"__sanitizer" in Path(self.program).read_bytes():
            self.skipTest("a sanitizer's memory would count too")
        self.write("chain.hier", "C0:\n" + "".join(f"C{n}: C{n - 1}\n" for n in range(1, 10_000)))
        measure = (
            "import resource, subprocess, sys\n"
            "subprocess.run(sys.argv[1:], stdout=sys.stderr, check=True)\n"
            "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
        )
        result = self.execute(sys.executable, "-c", measure, self.program, "replay", "chain.hier")
        self.assertLess(int(result.stdout) // 1024, 300)


class Code(ReportTest):
    def code_for_an_error_on(self, name, **greeting):
        self.write("case.hier", f"{name}:\nB: {name}\n")
        subject = self.subject(f"if {name!r} in names: return {{'error': 'KeyError'}}", **greeting)
        return self.report("replay", "case.hier", *subject, status=1)["findings"][0]["code"]

    def test_the_class_that_triggers_the_fault_is_made_under_its_name(self):
        for name in ("type", "super", "error"):
            with self.subTest(name):
                code = self.code_for_an_error_on(name, root="object")
                self.execute(sys.executable, "-c", code)
                nodes = list(ast.walk(ast.parse(code)))
                by_statement = [node.name for node in nodes if isinstance(node, ast.ClassDef)]
                by_call = [
                    getattr(node.args[0], "value", None)
                    for node in nodes
                    if isinstance(node, ast.Call) and node.args
                ]
                self.assertIn(name, by_statement + by_call, code)

    def test_the_lookup_that_raised_is_made(self):
        change = """
            if any("after" in lookup for lookup in case.get("lookups", [])):
                return {"error": "TypeError: bad super"}
        """
        subject = self.subject(change, root="object", features=["lookup", "super"])
        code = self.verify(*subject, cases=60, status=1)["findings"][0]["code"]
        self.assertIn("super(", code)
        self.execute(sys.executable, "-c", code)

    def test_no_contract_is_named_by_a_keyword(self):
        for keyword in ("contract", "function", "address", "uint256", "this"):
            with self.subTest(keyword):
                code = self.code_for_an_error_on(keyword, language="solidity")
                contracts = re.findall(r"^contract (\w+)", code, re.MULTILINE)
                self.assertTrue(contracts, code)
                self.assertNotIn(keyword, contracts)

    def test_the_code_of_a_small_scenario_is_short_and_runs(self):
        self.write("case.scenario", "M [__prepare__=forward]: type\nA [metaclass=M]:\n")
        report = self.report("replay", "case.scenario", "--", PLANTED, "types/no-prepare", status=1)
        code = report["findings"][0]["code"]
        self.assertLessEqual(len(code.splitlines()), 40)
        self.assertIn("__prepare__", self.execute(sys.executable, "-c", code).stdout)


class JUnit(ReportTest):
    def test_findings_of_one_law_have_names_of_their_own(self):
        subject = self.subject(
            "if widest == 2: return {'error': 'KeyError'}",
            "if widest == 3: return {'error': 'IndexError'}",
        )
        findings = self.verify("--junit=junit.xml", *subject, status=1)["findings"]
        self.assertGreater(len(findings), 1)
        self.assertEqual(len(self.junit().findall(".//testcase/failure")), len(findings))
        names = [test.get("name") for test in self.junit().iter("testcase")]
        self.assertCountEqual(names, set(names))

    def test_characters_that_xml_forbids_leave_it_well_formed(self):
        text = "a\uffff\ufffe\x01b"
        subject = self.subject(f"if widest > 2: return {{'error': {text!a}}}", name=text)
        self.verify("--junit=junit.xml", *subject, status=1)
        self.assertIsNotNone(self.junit().find(".//testcase/failure"))


def is_running(process):
    try:
        return bool(Path(f"/proc/{process}/cmdline").read_bytes())
    except OSError:
        return False


class Processes(ReportTest):
    def test_no_subject_nor_its_child_outlives_a_killed_run(self):
        change = """
            child = subprocess.Popen(["sleep", "600"])
            os.symlink(f"{os.getpid()} {child.pid}", "processes")
            time.sleep(600)
        """
        run = self.start("verify", "--timeout=600", *self.subject(change))
        link = self.folder / "processes"
        self.wait_until(link.is_symlink, "the subject was never asked")
        processes = [int(word) for word in os.readlink(link).split()]
        run.kill()
        try:
            self.wait_until(lambda: not any(map(is_running, processes)), "a process lives on")
        finally:
            for process in filter(is_running, processes):
                with contextlib.suppress(ProcessLookupError):
                    os.kill(process, signal.SIGKILL)


if __name__ == "__main__":
    unittest.main()
