"""How busy c3check keeps each installed type checker, beside the checker's own batch rate."""

from __future__ import annotations

import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ADAPTERS = Path(__file__).resolve().parents[2] / "properties/adapters"
COMMANDS = {
    "ty": ["ty", "check", "--output-format", "concise"],
    "pyrefly": ["pyrefly", "check", "--output-format", "min-text"],
    "mypy": ["mypy"],
    "pyright": ["pyright"],
    "pylint": ["pylint", "-E"],
}
FILES = 1000

# Runs the checker and notes how long that took, so that all the rest of a run counts as ours.
STOPWATCH = 's=$EPOCHREALTIME; "$@"; r=$?; echo "$s $EPOCHREALTIME" >>"$0"; exit $r'


def own_rate(command: list[str]) -> float:
    """Files a second, on one batch of files with four plain classes each, in a fresh folder."""
    choices = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        names = [f"plain{number}.py" for number in range(FILES)]
        for name in names:
            lists = [choices.sample("ABCD"[:at], choices.randint(0, min(at, 2))) for at in range(4)]
            Path(folder, name).write_text(
                "".join(
                    f"class {'ABCD'[at]}({', '.join(bases)}): pass\n"
                    for at, bases in enumerate(lists)
                )
            )
        start = time.perf_counter()
        subprocess.run([*command, *names], cwd=folder, capture_output=True, check=False)
        return FILES / (time.perf_counter() - start)


def default_run(program: Path, name: str) -> tuple[float, float]:
    """Cases a second, and the share of the time in which no copy of the checker was running."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "times")
        words = [program, "verify", "--checker", "--json", "--seed=1", "--out", folder]
        known = ["--known", ADAPTERS / name / "deviations.known"]
        timed = ["bash", "-c", STOPWATCH, log, *COMMANDS[name]]
        output = subprocess.run(
            [str(word) for word in [*words, *known, "--", *timed]], capture_output=True, check=False
        ).stdout
        report = json.loads(output)
        spans = [[float(word) for word in line.split()] for line in log.read_text().splitlines()]
    # The run's own time begins after the controls. Runs of the checker may overlap.
    covered_to = max(end for _, end in spans) - report["seconds"]
    in_checker = 0.0
    for start, end in sorted(spans):
        in_checker += max(0.0, end - max(start, covered_to))
        covered_to = max(covered_to, end)
    return report["cases"] / report["seconds"], 1 - in_checker / report["seconds"]


def report_all(program: Path) -> None:
    print(f"\n{'checker':<12}{'own files/s':>14}{'our cases/s':>14}{'ratio':>8}{'our share':>12}")
    for name, command in COMMANDS.items():
        if shutil.which(command[0]) is None:
            print(f"{name:<12}not installed: run ./dev tools")
            continue
        own = max(own_rate(command) for _ in range(2))
        ours, share = default_run(program, name)
        print(f"{name:<12}{own:>14,.0f}{ours:>14,.0f}{ours / own:>8.2f}{share:>12.1%}", flush=True)


if __name__ == "__main__":
    report_all(Path(sys.argv[1]))
