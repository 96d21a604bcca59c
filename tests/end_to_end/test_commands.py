import json
import os
import sys
import unittest
from xml.etree import ElementTree

from support import ROOT, ProgramTest

ARTICLE = ROOT / "corpus/article/new-style.hier"


class Mro(ProgramTest):
    def test_prints_each_recorded_file(self):
        for record in (ROOT / "corpus").glob("*/*.mro"):
            expected = record.read_text()
            self.assertEqual(
                self.c3check(
                    "mro", record.with_suffix(".hier"), status=int("!" in expected)
                ).stdout,
                expected,
            )

    def test_takes_classes_orders_and_standard_input(self):
        result = self.c3check(
            "mro", "-", "F", "A", "--order", "depth-first", input=ARTICLE.read_text()
        )
        self.assertEqual(result.stdout, "F: F D A object B E C\nA: A object\n")

    def test_gives_an_undeclared_object_no_line(self):
        self.assertEqual(
            self.c3check("mro", "-", input="A: object\nB:").stdout, "A: A object\nB: B object\n"
        )

    def test_names_the_cause_of_trouble(self):
        self.assert_refused("is a folder", "mro", ".")
        self.assert_refused("none.hier: cannot open", "mro", "none.hier")
        self.assert_refused("c3check import", "mro", self.write("a.py", "class A: pass"))
        self.assert_refused("did you mean 'object'", "mro", ARTICLE, "objcet")
        with open(self.folder / "huge.hier", "wb") as huge:
            huge.truncate(513 << 20)
        self.assert_refused("limit of 512 MiB", "mro", "huge.hier")

    def test_refuses_quadratic_output_but_gives_one_class_of_it(self):
        chain = self.write(
            "chain.hier", "C0:\n" + "".join(f"C{i + 1}: C{i}\n" for i in range(100_000))
        )
        for order in ("c3", "depth-first", "keep-last", "python22"):
            self.assert_refused("name the classes", "mro", "--order", order, chain)
            self.assertEqual(
                len(self.c3check("mro", "--order", order, chain, "C100000").stdout.split()), 100_002
            )

    def test_reports_a_full_disk_and_a_closed_pipe(self):
        with open("/dev/full", "w") as full:
            self.assert_refused("No space left", "mro", ARTICLE, stdout=full)
            self.assert_refused("No space left", "--version", stdout=full)
        reader, writer = os.pipe()
        os.close(reader)
        self.assert_refused("Broken pipe", "mro", ARTICLE, stdout=writer)
        os.close(writer)


class Checking(ProgramTest):
    def test_equal_seeds_agree_whatever_the_jobs(self):
        first, second = (
            self.report("verify", "--seed=5", "--cases=1200", "--jobs", jobs) for jobs in (1, 3)
        )
        self.assertEqual((first["cases"], first["findings"]), (1200, []))
        self.assertEqual(first["laws"], second["laws"])

    def test_wrong_usage_is_status_2(self):
        for arguments in (
            ["--cases=0"],
            ["--cases=-1"],
            ["--time=nan"],
            ["--only=nothing"],
            ["--adapter=nope"],
            ["--"],
        ):
            self.c3check("verify", *arguments, status=2)
        self.assert_refused("--shard takes", "enumerate", "--classes=3", "--shard=0/2")
        self.assert_refused("holds no .hier", "replay", ".")
        self.c3check(status=2)

    def test_a_wrong_record_is_a_finding(self):
        self.write("case.mro", "A: A\nB: A B\n")
        finding = self.report("replay", self.write("case.hier", "A:\nB: A\n"), status=1)[
            "findings"
        ][0]
        self.assertEqual((finding["expected"], finding["actual"]), ("B: A B", "B: B A"))
        self.write("case.trace", "python 3.13\nbody of A\n= B\n")
        self.c3check("replay", self.write("case.scenario", "A:\n"), status=1)

    def test_odd_names_stay_text(self):
        name = '<"a">&\'\\; import os #\n'
        escaped = "".join(f"\\x{ord(letter):02x}" for letter in name)
        adapter = self.write(
            "a.py",
            (ROOT / "docs/examples/adapter.py")
            .read_text()
            .replace('1.0"', '1.0 <&>", "features": ["any-names"]')
            .replace("[index, *merged]", "[index]"),
        )
        case = self.write("it's $odd.hier", f'A [name="{escaped}"]:\nB: A\n')
        finding = self.report(
            "replay",
            case,
            "--junit=r.xml",
            "--known",
            self.write("k", ""),
            "--",
            sys.executable,
            adapter,
            status=1,
        )["findings"][0]
        self.assertEqual(
            ElementTree.parse(self.folder / "r.xml").find("testsuite").get("name"),
            "example 1.0 <&>",
        )
        self.execute("sh", "-c", finding["replay"], status=1)
        self.write(
            "a.py",
            (self.folder / adapter)
            .read_text()
            .replace("else [index]", "else [index] * (1 + (len(declared['name']) > 15)) + merged"),
        )
        finding = self.report("replay", case, "--", sys.executable, adapter, status=1)["findings"][
            0
        ]
        self.assertIn("object", self.execute(sys.executable, "-c", finding["code"]).stdout)

    def test_export_agrees_with_this_python(self):
        lines = self.c3check("export", "--cases=300", "--root=object").stdout.splitlines()
        self.assertEqual(len(lines), 300)
        for case in map(json.loads, lines):
            classes = [object]
            for declared in case["classes"][1:]:
                try:
                    classes.append(
                        type(
                            declared["name"], tuple(classes[base] for base in declared["bases"]), {}
                        )
                    )
                except TypeError:
                    classes.append(None)
            for index, order in zip(case["ask"], case["orders"]):
                self.assertEqual(
                    classes[index] and classes[index].mro(),
                    None if isinstance(order, str) else [classes[member] for member in order],
                )


if __name__ == "__main__":
    unittest.main()
