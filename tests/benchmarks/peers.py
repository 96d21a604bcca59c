"""Times the Python that runs this on the same work as the C++ benchmarks. Results are seconds per item."""

from __future__ import annotations

import gc
import time
import timeit
from collections import deque
from collections.abc import Callable
from pathlib import Path

Bases = list[list[int]]


def best(work: Callable[[], object], seconds: float = 0.3) -> float:
    times: list[float] = []
    deadline = time.perf_counter() + seconds
    while not times or time.perf_counter() < deadline:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def read_bases(file: Path) -> Bases | None:
    """For files with one plain declaration a line, bases first. None if a class is old-style."""
    index: dict[str, int] = {}
    bases = []
    for line in file.read_text(encoding="utf-8").splitlines():
        if words := line.partition("#")[0].split():
            if words[1:2] == ["[classic]:"]:
                return None
            bases.append([index[word] for word in words[1:]])
            index[words[0][:-1]] = len(index)
    return bases


def build(hierarchy: Bases, root: type | None = None) -> list[type]:
    classes: list[type] = [] if root is None else [root]
    for bases in hierarchy[len(classes) :]:
        classes.append(type("C", tuple([classes[base] for base in bases]), {}))
    return classes


def time_orders(hierarchy: Bases) -> float:
    """`type.mro` alone, called from C on classes that exist already. A sole root stands for `object`."""
    classes = build(hierarchy, object if hierarchy.count([]) == 1 else None)
    return best(lambda: deque(map(type.mro, classes), maxlen=0)) / len(classes)


def time_building(cases: list[Bases]) -> float:
    """Making the classes of each case with `type()`, and letting them go."""

    def work() -> None:
        for case in cases:
            build(case)
        gc.collect()

    gc.collect()
    gc.freeze()
    return best(work, 1) / len(cases)


def time_object_model() -> dict[str, float]:
    diamond = "class A: x = None\nclass B(A): pass\nclass C(A): pass\nclass D(B, C): pass\n"

    def each(statement: str, copies: int, number: int) -> float:
        return (
            min(timeit.repeat(statement * copies, diamond + "d = D()", number=number, repeat=7))
            / number
            / copies
        )

    return {
        "create-class": each(diamond, 1, 250) / 4,
        "lookup": each("d.x\n", 50, 10_000),
        "create-instance": each("D()\n", 50, 2000),
    }
