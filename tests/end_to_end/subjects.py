"""Writes variants of the manual's adapter, with a merge that makes large cases cheap."""

import sys
import textwrap
import time
from pathlib import Path

from support import C3CHECK, ProgramTest

PLANTED = Path(C3CHECK).with_name("c3_planted_adapter")

ADAPTER = '''\
import collections, heapq, itertools, json, os, subprocess, sys, time


def merge(chains):
    """A class is ready once it heads every chain that holds it. The leftmost ready one is next."""
    holders = collections.Counter(itertools.chain(*chains))
    rests = [iter(chain) for chain in chains]
    headed = collections.defaultdict(list)
    order, ready, advancing = [], [], range(len(chains))
    while True:
        for number in advancing:
            head = next(rests[number], None)
            if head is not None:
                headed[head].append(number)
                if len(headed[head]) == holders[head]:
                    heapq.heappush(ready, (min(headed[head]), head))
        if not ready:
            return order if len(order) == len(holders) else None
        order.append(heapq.heappop(ready)[1])
        advancing = headed[order[-1]]


def c3(chains, bases):
    return chains[0] if len(bases) == 1 else merge([*chains, bases])


def depth_first(chains, bases):
    return list(dict.fromkeys(itertools.chain(*chains)))


def linearize(parents, combine):
    """The order of each class, or None if it is rejected."""
    orders = []
    for index, bases in enumerate(parents):
        merged = combine([orders[base] or [base] for base in bases], bases)
        orders.append(None if merged is None else [index, *merged])
    return orders


def spoil(orders, is_affected):
    """Swaps the last two classes in each order that is affected."""
    for index, order in enumerate(orders):
        if order and len(order) > 1 and is_affected(order):
            orders[index] = [*order[:-2], order[-1], order[-2]]


def answer(case, place, served):
    classes = case.get("classes", [])
    names = [declared["name"] for declared in classes]
    listed = [declared["bases"] for declared in classes]
    parents = [bases or [0] * (index > 0 and "root" in greeting) for index, bases in enumerate(listed)]
    widest = max(map(len, listed), default=0)
    orders = linearize(parents, c3)
    result = {}

    def after(order, member):
        return order[order.index(member) + 1 :]

    if "program" in case:
        namespace = {"__name__": "scenario"}
        exec(prelude, namespace)
        exec(case["program"], namespace)
        result["trace"] = namespace["_trace"]
CHANGES
    if "program" in case:
        return result
    result["found"] = []
    for lookup in case.get("lookups", []):
        order = orders[lookup["class"]] or []
        searched = after(order, lookup["after"]) if order and "after" in lookup else order
        result["found"].append(next((one for one in searched if one in lookup["defined_in"]), None))
    shown = ["accepted" if "no-orders" in greeting["features"] and order else order for order in orders]
    result["orders"] = ["rejected" if shown[index] is None else shown[index] for index in case["ask"]]
    return result


greeting = GREETING
print(json.dumps(greeting), flush=True)
counter = itertools.count()
for turn, line in enumerate(sys.stdin):
    request = json.loads(line)
    prelude = compile(request.get("prelude", ""), "prelude", "exec")
    results = [answer(case, place, next(counter)) for place, case in enumerate(request["cases"])]
    print(json.dumps({"results": results}), flush=True)
'''

DEPTH_FIRST = "orders = linearize(parents, depth_first)"
WRONG_WITH_THREE_BASES = "spoil(orders, lambda order: len(listed[order[0]]) > 2)"
WRONG_WITH_MIXED_ROOTS = """
def mixes_roots(order):
    declared = [listed[member] for member in order if member != 0]
    return [] in declared and [0] in declared
spoil(orders, mixes_roots)
"""


def wrong_on_name(name):
    return f"spoil(orders, lambda order: {name!r} in [names[member] for member in order])"


def adapter_text(*changes, features=(), **greeting):
    """An adapter that is right but for `changes`; the keywords go into its greeting.

    Each change is Python that runs within `answer`, once the right `orders` are known. It may alter
    them, redefine `after`, add to `result`, or return. `place` is the case's index in its batch;
    `served` and `turn` count the cases and requests that this process has had before.
    """
    body = textwrap.indent("\n".join(map(textwrap.dedent, changes)), "    ")
    greeting = {"c3check": 1, "name": "variant", "features": list(features), **greeting}
    return ADAPTER.replace("GREETING", repr(greeting)).replace("CHANGES", body)


def symptoms(report):
    return {finding["symptom"] for finding in report["findings"]}


class SubjectTest(ProgramTest):
    def subject(self, *changes, **greeting):
        """The end of a command line that checks a new variant; see `adapter_text`."""
        name = f"adapter{len(list(self.folder.glob('adapter*.py')))}.py"
        return ["--", sys.executable, self.write(name, adapter_text(*changes, **greeting))]

    def verify(self, *arguments, seed=1, cases=300, status=0):
        return self.report(
            "verify", f"--seed={seed}", f"--cases={cases}", *arguments, status=status
        )

    def wait_until(self, condition, complaint):
        """Polls for an event. The bound only keeps a failing test from waiting for ever."""
        for _ in range(1000):
            if condition():
                return
            time.sleep(0.02)
        self.fail(complaint)
