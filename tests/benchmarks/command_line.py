"""Times the program as a user runs it, with its peak memory."""

from __future__ import annotations

import re
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path


def chain(size: int) -> Iterator[str]:
    yield from (f"C{i}: C{i - 1}" for i in range(1, size))


def diamonds(size: int) -> Iterator[str]:
    yield from (
        f"C{i}: C{i - i % 3}" if i % 3 else f"C{i}: C{i - 2} C{i - 1}"
        for i in range(1, size // 3 * 3 + 1)
    )


def many_bases(size: int) -> Iterator[str]:
    yield from (f"C{i}: C0" for i in range(1, size + 1))
    yield "Last: " + " ".join(f"C{i}" for i in range(1, size + 1))


def ladder(size: int) -> Iterator[str]:
    yield from (
        f"C{i}: C0" if i % 2 else f"C{i}: C{i - 2 or ''} C{i - 1}".replace(" C ", " ")
        for i in range(1, size + 1)
    )


FAMILIES: list[tuple[Callable[[int], Iterator[str]], list[int]]] = [
    (chain, [100_000, 1_000_000]),
    (diamonds, [100_000, 1_000_000]),
    (many_bases, [10_000, 100_000]),
    (ladder, [1000, 10_000, 1_000_000]),
]


def report(label: str, command: list[str | Path], megabytes: float = 0, repeats: int = 3) -> None:
    runs = []
    for _ in range(repeats):
        start = time.perf_counter()
        # GNU time, because a child's peak memory would otherwise include this process's.
        result = subprocess.run(
            ["time", "-f", "%M", *command],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )
        runs.append(time.perf_counter() - start)
    note = f"  {megabytes / min(runs):.0f} MB/s read" if megabytes else ""
    if result.returncode == 2:
        note = "  refused: " + result.stderr.splitlines()[0].split(": ")[-1]
    print(
        f"{label:<46}{1000 * min(runs):>9.1f} ms{int(result.stderr.split()[-1]) / 1024:>7.0f} MiB{note}",
        flush=True,
    )


def multiply(sets: list[Path], megabytes: int, out: Path) -> float:
    """Writes renamed copies of the sets into one file of at least that size."""
    texts = [re.sub("#.*", "", file.read_text(encoding="utf-8")) for file in sets]
    with out.open("w", encoding="utf-8") as file:
        copy = 0
        while file.tell() < megabytes * 1e6:
            file.write(re.sub(r"(?<!\S)(?=\w)", f"v{copy}.", texts[copy % len(texts)]))
            copy += 1
        return file.tell() / 1e6


def report_all(program: Path, sets: list[Path], scratch: Path) -> None:
    file = scratch / "input.hier"
    report("start-up (--version)", [program, "--version"], repeats=20)
    for family, sizes in FAMILIES:
        for size in sizes:
            lines = ["C0:", *family(size)]
            file.write_text("\n".join(lines))
            report(
                f"mro, last class of {family.__name__} {size:,}",
                [program, "mro", file, lines[-1].partition(":")[0]],
            )
    for megabytes in (5, 50):
        written = multiply(sets, megabytes, file)
        for order in ("c3", "depth-first", "keep-last", "python22"):
            report(
                f"mro --order {order}, {megabytes} MB of real classes",
                [program, "mro", "--order", order, file],
                written,
            )
        report(f"replay, {megabytes} MB of real classes", [program, "replay", file], repeats=1)
    report(
        "verify --cases 200000 --jobs 1",
        [program, "verify", "--cases=200000", "--jobs=1", "--seed=1"],
        repeats=1,
    )
    report(
        "enumerate --classes 7 --jobs 2",
        [program, "enumerate", "--classes=7", "--jobs=2"],
        repeats=1,
    )
