"""How busy c3check keeps each installed type checker, beside the checker's own batch rate."""

from __future__ import annotations

import json
import random
import re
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
PROGRAMS = 1000

# Runs the checker and notes how long that took, so that all the rest of a run counts as ours.
STOPWATCH = 's=$EPOCHREALTIME; "$@"; r=$?; echo "$s $EPOCHREALTIME" >>"$0"; exit $r'


def plain_programs() -> list[dict[str, str]]:
    """Each is one file with four classes that have only each other as bases."""
    choices = random.Random(1)
    programs = []
    for number in range(PROGRAMS):
        lists = [choices.sample("ABCD"[:at], choices.randint(0, min(at, 2))) for at in range(4)]
        lines = [
            f"class {'ABCD'[at]}({', '.join(bases)}): pass\n" for at, bases in enumerate(lists)
        ]
        programs.append({f"plain{number}.py": "".join(lines)})
    return programs


def generated_programs(program: Path) -> list[dict[str, str]]:
    """Programs as a run has them. Those with a stub are left out, as some checkers get none."""
    command = [str(program), "export", "--feature=programs", f"--cases={3 * PROGRAMS}"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    chosen = [line for line in lines if line.startswith('{"files"') and ".pyi" not in line]
    renamed = [
        re.sub(r"(case|calls)0", rf"\g<1>{number}", line)
        for number, line in enumerate(chosen[:PROGRAMS])
    ]
    return [{file["name"]: file["text"] for file in json.loads(line)["files"]} for line in renamed]


def own_rate(command: list[str], programs: list[dict[str, str]]) -> float:
    """Programs a second, on one batch in a fresh folder."""
    files = {name: text for program in programs for name, text in program.items()}
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text)
        start = time.perf_counter()
        subprocess.run([*command, *files], cwd=folder, capture_output=True, check=False)
        return len(programs) / (time.perf_counter() - start)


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
    columns = ["alone, plain", "alone, ours", "in a run", "of plain", "of ours", "our share"]
    print(f"\n{'programs a second':<18}", *(f"{column:>14}" for column in columns), sep="")
    batches = [plain_programs(), generated_programs(program)]
    for name, command in COMMANDS.items():
        if shutil.which(command[0]) is None:
            print(f"{name:<18}not installed: run ./dev tools")
            continue
        plain, generated = (own_rate(command, batch) for batch in batches)
        ours, share = default_run(program, name)
        rates = (f"{rate:>14,.0f}" for rate in (plain, generated, ours))
        shares = (f"{part:>14.0%}" for part in (ours / plain, ours / generated, share))
        print(f"{name:<18}", *rates, *shares, sep="", flush=True)


if __name__ == "__main__":
    report_all(Path(sys.argv[1]))
