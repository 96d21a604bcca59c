"""A run passes only if the subject is right, and enough was checked to say so."""

import json
import os
import signal
import subprocess
import unittest
from pathlib import Path

from subjects import WRONG_WITH_MIXED_ROOTS, WRONG_WITH_THREE_BASES, SubjectTest, symptoms

DECLINE = "return {'unsupported': 'not yet'}"


class Statuses(SubjectTest):
    def test_a_right_subject_passes(self):
        report = self.verify(*self.subject(root="object", features=["lookup", "super"]))
        self.assertEqual((report.get("status"), report["passed"]), ("passed", True))
        self.assertEqual(report["cases"], 300)

    def test_a_wrong_subject_fails(self):
        report = self.verify(*self.subject(WRONG_WITH_THREE_BASES), status=1)
        self.assertEqual((report.get("status"), report["passed"]), ("failed", False))

    def assert_inconclusive(self, missing, command, *arguments):
        report = self.report(command, *arguments, status=2)
        self.assertEqual((report.get("status"), report["passed"]), ("inconclusive", False))
        self.assertEqual(report["findings"], [])
        text = self.c3check(command, *arguments, status=2).stdout
        self.assertRegex(text.splitlines()[-1], missing)

    def assert_declines_too_much(self, change, *arguments):
        self.assert_inconclusive(
            "(?i)declin|unsupported|not yet", *arguments, *self.subject(change)
        )

    def test_declining_multiple_inheritance_is_inconclusive(self):
        self.assert_declines_too_much(
            f"if widest > 1: {DECLINE}", "verify", "--seed=1", "--cases=300"
        )

    def test_declining_all_but_one_case_is_inconclusive(self):
        self.assert_declines_too_much(
            f"if served > 0: {DECLINE}", "verify", "--seed=1", "--cases=300"
        )

    def test_enumerate_needs_every_shape_answered(self):
        self.assert_declines_too_much(f"if widest > 2: {DECLINE}", "enumerate", "--classes=4")

    def test_replay_needs_every_case_answered(self):
        self.write("cases/chain.hier", "A:\nB: A\n")
        self.write("cases/fork.hier", "A:\nB:\nC: A B\n")
        self.assert_declines_too_much(f"if widest > 1: {DECLINE}", "replay", "cases")

    def test_too_little_time_is_inconclusive(self):
        self.assert_inconclusive("--time", "verify", "--time=0.0001", *self.subject())

    def test_too_little_time_is_inconclusive_for_the_built_in_engines(self):
        self.assert_inconclusive("--time", "verify", "--time=0.0001")


class Faults(SubjectTest):
    def assert_wrong_super(self, change):
        subject = self.subject(change, root="object", features=["lookup", "super"])
        self.assertEqual(symptoms(self.verify(*subject, status=1)), {"wrong-super"})

    def test_a_super_that_searches_only_the_first_base_is_found(self):
        self.assert_wrong_super("""
            def after(order, member):
                rest = order[order.index(member) + 1 :]
                return [one for one in rest if one in orders[rest[0]]]
        """)

    def test_a_super_that_searches_only_the_next_class_is_found(self):
        self.assert_wrong_super(
            "after = lambda order, member: order[order.index(member) + 1 :][:1]"
        )

    def test_a_lookup_that_never_comes_up_empty_is_found(self):
        change = """
            for lookup in case.get("lookups", []):
                if not set(lookup["defined_in"]) & set(orders[lookup["class"]] or []):
                    lookup["defined_in"] = [lookup["class"]]
        """
        subject = self.subject(change, root="object", features=["lookup"])
        self.assertEqual(symptoms(self.verify(*subject, status=1)), {"wrong-lookup"})

    def wrong_with_mixed_roots_on_three_classes(self):
        only_three = "if len(classes) != 4 or widest != 2: orders = linearize(parents, c3)"
        return self.subject(WRONG_WITH_MIXED_ROOTS, only_three, root="object")

    def test_verify_mixes_explicit_and_implied_roots_in_small_shapes(self):
        subject = self.wrong_with_mixed_roots_on_three_classes()
        self.assertEqual(symptoms(self.verify(*subject, cases=100, status=1)), {"wrong-order"})

    def test_enumerate_mixes_explicit_and_implied_roots(self):
        subject = self.wrong_with_mixed_roots_on_three_classes()
        report = self.report("enumerate", "--classes=3", *subject, status=1)
        self.assertEqual(symptoms(report), {"wrong-order"})
        self.assertEqual(
            self.report("enumerate", "--classes=3", *self.subject(root="object"))["shapes"], 4
        )

    def test_a_hang_that_needs_earlier_cases_is_found(self):
        subject = self.subject("if served == 250: time.sleep(600)")
        report = self.verify("--timeout=2", "--max-findings=1", *subject, status=1)
        self.assertEqual(symptoms(report), {"hang"})

    def test_a_hang_on_the_second_case_of_a_batch_is_found(self):
        subject = self.subject("if place == 1: time.sleep(600)")
        report = self.verify("--timeout=2", "--max-findings=1", *subject, cases=8, status=1)
        self.assertEqual(symptoms(report), {"hang"})

    def test_any_number_of_jobs_checks_the_same_cases(self):
        def cases_asked(jobs):
            record = f"""
                import zlib
                with open("asked{jobs}", "a") as log:
                    print(len(classes), zlib.crc32(json.dumps(case).encode()), file=log)
            """
            report = self.verify(
                f"--jobs={jobs}", "--timeout=120", *self.subject(record), seed=3, cases=2200
            )
            self.assertEqual((report["cases"], report["too_large"]), (2200, 0))
            return set((self.folder / f"asked{jobs}").read_text().splitlines())

        alone = cases_asked(1)
        self.assertGreater(max(int(line.split()[0]) for line in alone), 1000)
        self.assertEqual(cases_asked(8), alone)


class Features(SubjectTest):
    OMIT_ROOT = "orders = [order and order[:-1] for order in orders]"
    NEVER_REJECT = """
        orders = [right or wrong for right, wrong in zip(orders, linearize(parents, depth_first))]
    """

    def test_a_subject_may_omit_the_root(self):
        subject = self.subject(self.OMIT_ROOT, root="object", features=["omits-root"])
        self.verify(*subject)
        self.report("enumerate", "--classes=4", *subject)

    def test_a_subject_may_never_reject(self):
        subject = self.subject(self.NEVER_REJECT, features=["never-rejects"])
        self.verify(*subject)
        self.report("enumerate", "--classes=4", *subject)

    def test_a_subject_that_never_rejects_gets_only_valid_hierarchies(self):
        change = "if None in orders: open('invalid', 'w').close()"
        self.verify(
            *self.subject(change, WRONG_WITH_THREE_BASES, features=["never-rejects"]), status=1
        )
        self.assertFalse((self.folder / "invalid").exists())

    def assert_only_a_wrong_order_is_found(self, change, feature):
        subject = self.subject(change, WRONG_WITH_THREE_BASES, root="object", features=[feature])
        report = self.verify(*subject, status=1)
        self.assertEqual(symptoms(report), {"wrong-order"})
        self.report(
            "replay", "c3check-findings", *self.subject(change, root="object", features=[feature])
        )

    def test_a_wrong_order_is_found_though_the_root_is_omitted(self):
        self.assert_only_a_wrong_order_is_found(self.OMIT_ROOT, "omits-root")

    def test_a_wrong_order_is_found_though_nothing_is_rejected(self):
        self.assert_only_a_wrong_order_is_found(self.NEVER_REJECT, "never-rejects")

    def test_super_after_a_refused_change_of_bases_is_no_finding(self):
        change = """
            result["rebased"] = [False for _ in case.get("rebase", [])]
            for lookup in case.get("lookups", []):
                order = orders[lookup["class"]]
                if order and lookup.get("after", order[0]) not in order:
                    return {"error": "TypeError: obj must be an instance or subtype of type"}
        """
        subject = self.subject(change, root="object", features=["rebase", "lookup", "super"])
        known = self.write("known", "refuses-rebase [rebase]: bases-are-read-only\n")
        report = self.verify("--known", known, *subject, cases=700)
        self.assertGreater(report["known"][0]["failures"], 0)


class Usage(SubjectTest):
    def test_an_empty_adapter_name_is_refused(self):
        self.assert_refused("adapter", "verify", "--cases=60", "--adapter", "")

    def test_a_misspelt_second_glob_is_refused(self):
        self.assert_refused("ordre/*", "verify", "--cases=60", "--only=order/*", "--only=ordre/*")

    def test_a_misspelt_feature_draws_a_warning(self):
        subject = self.subject(features=["same-nmaes"])
        self.assertIn("same-nmaes", self.c3check("verify", "--cases=60", *subject).stderr)


def ticks_by_process(root):
    """The processor time used so far by `root` and by each of its descendants."""
    parents, ticks = {}, {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = path.read_text().rpartition(")")[2].split()
        except OSError:
            continue
        process = int(path.parent.name)
        parents[process], ticks[process] = int(fields[1]), int(fields[11]) + int(fields[12])
    family = [root]
    for member in family:
        family += [process for process, parent in parents.items() if parent == member]
    return {process: ticks.get(process, 0) for process in family}


def busiest_process(root):
    ticks = ticks_by_process(root)
    return max(ticks, key=lambda process: (process != root, ticks[process]))


class BuiltInEngines(SubjectTest):
    def assert_abort_is_a_finding(self, choose_victim, command=("verify", "--time=3")):
        with subprocess.Popen(
            [self.program, *command, "--json", "--jobs=1"],
            cwd=self.folder,
            stdout=subprocess.PIPE,
        ) as run:
            self.wait_until(
                lambda: max(ticks_by_process(run.pid).values()) >= 10, "the search never began"
            )
            os.kill(choose_victim(run.pid), signal.SIGABRT)
            output = run.communicate()[0]
        self.assertEqual(run.returncode, 1)
        report = json.loads(output)
        self.assertEqual((report.get("status"), symptoms(report)), ("failed", {"crash"}))

    def test_an_abort_of_the_run_is_a_finding(self):
        self.assert_abort_is_a_finding(lambda run: run)

    def test_an_abort_of_the_process_that_does_the_work_is_a_finding(self):
        self.assert_abort_is_a_finding(busiest_process)

    def test_a_failure_that_a_fresh_engine_does_not_repeat_still_fails_an_enumeration(self):
        self.assert_abort_is_a_finding(
            busiest_process, ("enumerate", "--classes=8", "--shard=1/5000")
        )


if __name__ == "__main__":
    unittest.main()
