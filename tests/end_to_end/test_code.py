"""The code that is printed for a case runs, and does what the subject was asked to do."""

import json
import os
import re
import shutil
import subprocess
import sys
import unittest

from support import ROOT, ProgramTest

ADAPTER = (ROOT / "docs/examples/adapter.py").read_text()
FIRST_LINE = "    orders: list[Any] = []\n"
GREETING = '{"c3check": 1, "name": "example 1.0"}'
SCENARIOS = int(os.environ.get("C3_SCENARIOS", "60"))

# Only the first case fails, so the shrinker cannot change it and the finding shows it as written.
FAIL_ON_THE_FIRST_CASE = """\
    if globals().setdefault("first", case) == case: return {"error": "planted"}
    return {"unsupported": "not the first case"}
"""
RECORD_SCENARIOS = """\
    if "program" in case:
        with open("scenarios.jsonl", "a") as log: print(json.dumps(case["scenario"]), file=log)
        return {"unsupported": "only recorded"}
"""
COMPILE_SOLIDITY = """
const content = require("fs").readFileSync(0, "utf8");
const input = JSON.stringify({ language: "Solidity", sources: { "a.sol": { content } } });
for (const error of JSON.parse(require("solc").compile(input)).errors ?? [])
  if (error.severity === "error") console.log(error.formattedMessage);
"""


def chain_of(names):
    """A hierarchy in which each class has one of the names, and inherits from the one before."""
    lines = []
    for number, name in enumerate(names):
        escaped = "".join(f"\\x{ord(c):02x}" if c in '"\\#\n' else c for c in name)
        lines.append(f'N{number} [name="{escaped}"]: {f"N{number - 1}" if number else ""}\n')
    return "".join(lines)


def words_of(trace):
    """Python 2 puts a prefix before some errors, and lists conflicting bases in no fixed order."""
    trace = trace.replace("Error when calling the metaclass bases", "")
    trace = re.sub(r"\(MRO\) for bases .*", "", trace)
    return re.findall(r"\w+", re.sub(r"<(?:class|type) '(?:__main__\.)?(\w+)'>", r"\1", trace))


def in_trace_notation(output):
    """A trace names classes and instances briefly, and shows only some keys of a namespace."""

    def keys(match):
        names = [name for name in ("x", "y", "who", "leg") if f"'{name}':" in match[0]]
        return "k=1" if match[0] == "{'k': 1}" else " ".join(names)

    output = re.sub(r"\{.*?\}", keys, output)
    output = re.sub(r"<member '\w+' of '\w+' objects>", "member_descriptor", output)
    output = re.sub(r"<class __main__\.(\w+) at \w+>", r"\1", output)
    output = re.sub(r"<__main__\.(\w+) (?:object|instance) at \w+>", r"\1", output)
    return re.sub(r"__main__\.", "", output)


def printed_part(trace, scenario):
    """The lines of a trace that a standalone program prints. It leaves out those that say nothing."""
    has_metaclass = re.search(r"\b(metaclass|make)=", scenario)
    kept, statement = [], ""
    for line in trace.splitlines()[1:]:
        if line.startswith("# "):
            statement = line
            continue
        is_silent = re.search(r"\[(set|del|rebase|function|alias)\b", statement) or not (
            has_metaclass or statement.startswith("# _") or "[call" in statement
        )
        if not (is_silent and line.startswith(("= ", "body of "))):
            kept.append(line)
    return "\n".join(kept)


class CodeTest(ProgramTest):
    def subject(self, lines, **greeting):
        text = ADAPTER.replace(FIRST_LINE, FIRST_LINE + lines).replace(
            GREETING, repr({"c3check": 1, "name": "test", **greeting})
        )
        return ["--", sys.executable, self.write("adapter.py", text)]

    def require(self, program):
        return shutil.which(program) or self.skipTest(f"{program} is not installed")

    def output_of(self, code, interpreter=sys.executable):
        environment = {**os.environ, "PYTHONUTF8": "1"}
        return self.execute(interpreter, self.write("code", code), env=environment).stdout


class Hierarchies(CodeTest):
    def code_of(self, hierarchy, *features, **greeting):
        subject = self.subject(
            FAIL_ON_THE_FIRST_CASE, features=["any-names", "same-names", *features], **greeting
        )
        report = self.report("replay", self.write("case.hier", hierarchy), *subject, status=1)
        return report["findings"][0]["code"]

    def test_python_classes_have_their_real_names(self):
        identifiers = ["type", "super", "print", "getattr", "object", "A", "A", "_", "class_9"]
        others = ["0", "class", 'é "$\\\n', "\u2028", "__debug__"]
        code = self.code_of(chain_of(identifiers + others), "lookup", "super", root="object")
        for name in identifiers:
            self.assertRegex(code, rf"(?m)^class {name}[(:]")
        self.assertIn("é", code)
        created = self.output_of(
            f"exec({code!r}, space := {{}})\n"
            "print(ascii([cls.__name__ for cls in space['class_14'].__mro__]))"
        )
        self.assertEqual(
            created.split("\n")[-2], ascii([*reversed(identifiers + others), "object"])
        )

    def test_an_implied_root_is_not_written(self):
        hierarchy = "object [root]:\nA [implied]: object\nB: object\n"
        self.assertIn(
            "class A: pass\nclass B(object): pass\n", self.code_of(hierarchy, root="object")
        )

    def test_python_2_keeps_old_and_new_styles_apart(self):
        hierarchy = (
            'object [root]:\nA [implied]: object\nB [classic]:\nC [classic, name="é"]: B\nD: C A\n'
        )
        code = self.code_of(hierarchy, "classic", root="object")
        self.assertIn("class A: __metaclass__ = type\nclass B: pass\n", code)
        self.assertRegex(self.output_of(code, self.require("python2.7")), r"\.D.*\.é.*\.B.*\.A")

    def test_a_rejected_class_does_not_stop_the_rest(self):
        code = self.code_of("A:\nB: A\nerror: A B\nTypeError: A A\nE: B\n", root="object")
        output = self.output_of(code)
        self.assertIn("consistent method resolution", output)
        self.assertIn("duplicate base class", output)
        self.assertIn(".E'>", output.splitlines()[-1])

    def test_a_cycle_is_written_as_plain_statements(self):
        code = self.code_of("A: B\nB: A\n", "forward")
        self.assertIn("\nclass A(B): pass\nclass B(A): pass\n", code)

    def test_each_language_makes_the_same_lookups(self):
        hierarchy = 'A:\nB [name="0"]: A\nC [name="$é@"]: A\nD: B C\nE: A B\n'
        python = self.output_of(self.code_of(hierarchy, "lookup", "super"))
        found = [line for line in python.splitlines() if line in ("A", "0", "$é@", "D")]
        self.assertGreater(len(found), 1)
        code = self.code_of(hierarchy, "lookup", "super", language="perl")
        perl = self.output_of(code, self.require("perl"))
        self.assertIn("\nD 0 $é@ A\n", perl)
        self.assertEqual(
            [line for line in perl.splitlines() if line in found][-len(found) :], found
        )
        code = self.code_of(hierarchy, "lookup", "super", language="javascript")
        data = self.output_of(
            code + "console.log(graph.D.join(), lookups.length)", self.require("node")
        )
        self.assertEqual(data, f"0,$é@ {python.count(chr(10) + 'None') - 1 + len(found)}\n")

    def test_solidity_replaces_only_the_names_that_it_cannot_have(self):
        kept = ["A", "uint7", "bytes33", "error", "$", "pass", "Contract_8"]
        replaced = ["A", "contract", "uint8", "fixed8x1", "this", "_", "ether", "0", "a\n\u202eb"]
        code = self.code_of(chain_of(kept + replaced), language="solidity")
        for name in kept:
            self.assertIn(f"\ncontract {name} ", code)
        self.assertEqual(code.count("// Its real name is"), len(replaced))
        self.assertIn('// Its real name is "contract".', code)
        node = self.require("node")
        if self.execute(node, "-p", "try { require.resolve('solc') } catch { '' }").stdout == "\n":
            self.skipTest("solc is not installed")
        self.assertEqual(self.execute(node, "-e", COMPILE_SOLIDITY, input=code).stdout, "")


class Scenarios(CodeTest):
    def code_of(self, scenario, *options):
        return self.c3check("trace", "--python", "-", *options, input=scenario).stdout

    def run_unchecked(self, *command):
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)

    def generated_scenarios(self):
        subject = self.subject(RECORD_SCENARIOS, features=["scenarios"], python=[3, 13])
        self.run_unchecked(
            self.program, "verify", "--seed=1", f"--cases={20 * SCENARIOS}", *subject
        )
        lines = (self.folder / "scenarios.jsonl").read_text().splitlines()
        self.assertGreaterEqual(len(lines), SCENARIOS)
        return [json.loads(line) for line in lines[:SCENARIOS]]

    def assert_programs_print_their_traces(self, interpreter, version):
        for scenario in self.generated_scenarios():
            model = self.c3check("trace", "-", "--version", version, input=scenario).stdout
            code = self.write("code", self.code_of(scenario, "--version", version))
            result = self.run_unchecked(interpreter, code)
            expected, printed = printed_part(model, scenario), in_trace_notation(result.stdout)
            # Before 3.15, CPython refuses to swap `object` for another base, and the model does not.
            if "differs from" in result.stdout + result.stderr:
                continue
            if "[rebase" in scenario:
                # A trace leaves out the calls of mro() during a change of bases.
                unsure = re.compile(r"^\w+\.mro\b.*", re.MULTILINE)
                expected, printed = unsure.sub("", expected), unsure.sub("", printed)
            with self.subTest(scenario):
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertEqual(words_of(printed), words_of(expected))

    def test_python_3_prints_the_trace_of_the_model(self):
        self.assert_programs_print_their_traces(sys.executable, "{}.{}".format(*sys.version_info))

    def test_python_2_prints_the_trace_of_the_model(self):
        self.assert_programs_print_their_traces(self.require("python2.7"), "2.7")

    def test_a_small_scenario_is_a_short_program(self):
        code = self.code_of("M [__new__=forward]: type\nA [metaclass=M]:\na [call]: A\n")
        self.assertLess(len(code.splitlines()), 15, code)
        self.assertTrue(code.startswith("class M(type):"), code)
        self.assertNotIn("try:", code)

    def test_only_a_statement_that_raises_is_caught(self):
        code = self.code_of("A:\nB: A A\nC: A\n")
        self.assertEqual(code.count("try:"), 1)
        self.assertIn("try:\n    class B(A, A): pass\n", code)


if __name__ == "__main__":
    unittest.main()
