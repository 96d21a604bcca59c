"""Runs every fuzz target on all cores, and turns each crash into a regression case."""

from __future__ import annotations

import argparse
import hashlib
import itertools
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# The targets whose inputs are cases. They guard the engines, so they get this many turns for one.
CASE_KINDS = {
    "linearize_differential": "hierarchy",
    "linearize_rebase": "rebases",
    "types_scenario": "scenario",
}
CASE_TURNS = 3
LONGEST_TURN = 60
# Short inputs run many times faster, and long ones reach the merges of long orders, so turns alternate.
INPUT_LENGTHS = [48, 600]


@dataclass
class Target:
    name: str
    program: Path
    work: Path
    executions: int = 0
    seconds: float = 0
    failed: bool = False

    @property
    def committed(self) -> Path:
        return ROOT / "corpus" / "fuzz" / self.name

    def run(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [self.program, "-timeout=20", *arguments],
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )

    def merge_into(self, folder: Path, *options: str) -> None:
        """Replaces `folder` by the fewest known inputs that cover as much. Past crashes stay."""
        with tempfile.TemporaryDirectory(dir=self.work.parent) as scratch:
            merged = self.run(
                "-set_cover_merge=1",
                f"-artifact_prefix={self.work}-",
                *options,
                scratch,
                self.work,
                self.committed,
            )
            kept = {file.name for file in Path(scratch).iterdir()}
            if merged.returncode != 0 or not kept:
                return
            for name in kept:
                shutil.move(Path(scratch) / name, folder / name)
        for file in folder.iterdir():
            if file.name not in kept and re.fullmatch("[0-9a-f]{40}", file.name):
                file.unlink()

    def keep_regression(self, artifact: Path) -> Path:
        if self.name in CASE_KINDS:
            command = [
                str(self.program.with_name("c3_regress")),
                CASE_KINDS[self.name],
                str(artifact),
                str(ROOT / "corpus" / "regressions"),
            ]
            shrunk = subprocess.run(command, capture_output=True, text=True, check=False)
            if shrunk.returncode == 0:
                return Path(shrunk.stdout.strip())
        smallest = artifact.with_name(f"{self.name}-smallest")
        shutil.copy(artifact, smallest)
        self.run(
            "-minimize_crash=1", "-max_total_time=5", f"-exact_artifact_path={smallest}", artifact
        )
        return Path(
            shutil.move(
                smallest,
                self.committed / f"crash-{hashlib.sha256(smallest.read_bytes()).hexdigest()[:10]}",
            )
        )

    def take_turn(self, seconds: int, length: int) -> None:
        options = [
            f"-max_total_time={seconds}",
            "-print_final_stats=1",
            f"-artifact_prefix={self.work}-",
        ]
        if self.name.startswith("read_"):
            options += [f"-dict={ROOT / 'fuzz' / 'text.dict'}", f"-max_len={max(INPUT_LENGTHS)}"]
        else:
            options.append(f"-max_len={length}")
        started = time.monotonic()
        result = self.run(*options, self.work, self.committed)
        self.seconds += time.monotonic() - started
        self.executions += sum(
            map(int, re.findall(r"number_of_executed_units: (\d+)", result.stderr))
        )
        artifact = re.search(r"Test unit written to (.+)", result.stderr)
        interrupted = result.returncode in (72, -signal.SIGINT)
        if result.returncode == 0 or (interrupted and not artifact) or self.failed:
            return
        self.failed = True
        print(f"{self.name} failed:", *result.stderr.splitlines()[-60:], sep="\n", file=sys.stderr)
        if artifact:
            print(
                f"{self.name}: saved as {self.keep_regression(Path(artifact[1]))}, which ctest now replays"
            )


def fuzz(targets: list[Target], seconds: float, jobs: int) -> None:
    one_round = targets + [target for target in targets if target.name in CASE_KINDS] * (
        CASE_TURNS - 1
    )
    turn_seconds = max(
        1, min(LONGEST_TURN, int(seconds * jobs / len(one_round) / len(INPUT_LENGTHS)))
    )
    turns = itertools.cycle([(target, length) for length in INPUT_LENGTHS for target in one_round])
    deadline = time.monotonic() + seconds
    stop = threading.Event()
    # The fuzzers get the same Ctrl-C, and every input that they found is on disk already.
    previous = signal.signal(signal.SIGINT, lambda *_: stop.set())

    def work(_job: int) -> None:
        while not stop.is_set() and not all(target.failed for target in targets):
            target, length = next(turns)
            left = deadline - time.monotonic()
            if left < 1 and all(other.seconds for other in targets):
                return
            if not target.failed and (left >= 1 or not target.seconds):
                target.take_turn(int(max(1, min(turn_seconds, left))), length)

    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(work, range(jobs)))
    signal.signal(signal.SIGINT, previous)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument(
        "--build",
        type=Path,
        default=ROOT / "build" / "fuzz",
        help="the folder in which the fuzzers were built",
    )
    parser.add_argument(
        "--time", type=float, default=float("inf"), metavar="SECONDS", help="default: until Ctrl-C"
    )
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--only", default="*", metavar="GLOB", help="the targets to run")
    parser.add_argument(
        "--update-corpus",
        action="store_true",
        help="also replace corpus/fuzz by a small cover of what was found",
    )
    arguments = parser.parse_args()

    targets = []
    for program in sorted((arguments.build / "bin").glob(f"{arguments.only}_fuzzer")):
        name = program.name.removesuffix("_fuzzer")
        targets.append(Target(name, program, arguments.build / "corpus" / name))
        for folder in (targets[-1].work, targets[-1].committed):
            folder.mkdir(parents=True, exist_ok=True)
    if not targets:
        parser.error(f"no fuzzer in {arguments.build} matches {arguments.only}")
    print(
        f"Fuzzing {len(targets)} targets on {arguments.jobs} cores; Ctrl-C ends it cleanly.",
        flush=True,
    )
    fuzz(targets, min(arguments.time, 1e9), arguments.jobs)

    def finish(target: Target) -> str:
        target.merge_into(target.work)
        if arguments.update_corpus and not target.failed:
            target.merge_into(target.committed, "-use_counters=0")
        rate = target.executions / max(target.seconds, 1e-9)
        return f"{target.name:<24}{target.executions:>13,} runs{rate:>9,.0f}/s{len(list(target.work.iterdir())):>7,} inputs  {'FAILED' if target.failed else 'ok'}"

    with ThreadPoolExecutor(arguments.jobs) as pool:
        print(*pool.map(finish, targets), sep="\n")
    if any(target.failed for target in targets):
        return 1
    return 0 if any(target.executions for target in targets) else 2


if __name__ == "__main__":
    sys.exit(main())
