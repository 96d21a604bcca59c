"""Benchmarks the engine, the suite, the object model and the program beside their peers."""

from __future__ import annotations

import argparse
import json
import platform
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import checkers
import command_line
import peers

LOCAL_PACKAGES = ["asyncio", "email", "encodings", "multiprocessing", "unittest", "xml"]
Times = dict[str, float]


def run_benchmarks(program: Path, sets: list[Path]) -> Times:
    """Seconds per item, the best of several repetitions."""
    options = [
        "--benchmark_format=json",
        "--benchmark_repetitions=7",
        "--benchmark_min_time=0.02",
        "--benchmark_enable_random_interleaving",
    ]
    output = subprocess.run([program, *options, *sets], stdout=subprocess.PIPE, check=True).stdout
    times: Times = {}
    for row in json.loads(output)["benchmarks"]:
        if row["run_type"] == "iteration":
            times[row["name"]] = min(
                times.get(row["name"], 1e9), row["cpu_time"] / 1e9 / row["items"]
            )
    return times


def report_sets(times: Times, sets: list[Path]) -> None:
    columns = ["optimized", "one-at-a-time", "tail-counting", "reference"]
    print(
        f"\n{'ns a class':<20}",
        *(f"{column:>14}" for column in [*columns, "CPython", "x baseline", "x CPython"]),
        sep="",
    )
    over_baseline, over_cpython = [], []
    for file in sets:
        ours = [times[f"set/{file.stem}/{column}"] for column in columns]
        bases = peers.read_bases(file)
        peer = peers.time_orders(bases) if bases else float("nan")
        over_baseline.append(ours[2] / ours[0])
        over_cpython += [peer / ours[0]] if bases else []
        figures = [*(1e9 * seconds for seconds in [*ours, peer]), ours[2] / ours[0], peer / ours[0]]
        print(f"{file.stem:<20}", *(f"{figure:>14.1f}" for figure in figures), sep="")
    means = (
        f"{statistics.geometric_mean(ratios):>14.2f}" for ratios in (over_baseline, over_cpython)
    )
    print(f"{'geometric mean':<90}", *means, sep="")


def report_suite(times: Times, program: Path) -> None:
    cases = json.loads(
        subprocess.run([program, "--print-cases"], capture_output=True, check=True).stdout
    )
    peer = peers.time_building(cases)
    print(
        f"\n{'ten-class cases, one core':<32}{'a second':>12}{'x CPython':>12}\n{'CPython type()':<32}{1 / peer:>12,.0f}"
    )
    for name in ("oracle", "all-laws", "every-law-every-case"):
        print(
            f"{name:<32}{1 / times['suite/' + name]:>12,.0f}{peer / times['suite/' + name]:>12.1f}"
        )
    print(f"\n{'object model':<32}{'ns':>12}{'CPython ns':>12}{'x CPython':>12}")
    for name, seconds in peers.time_object_model().items():
        print(
            f"{name:<32}{1e9 * times['types/' + name]:>12.1f}{1e9 * seconds:>12.1f}{seconds / times['types/' + name]:>12.1f}"
        )
    print()
    for name in sorted(name for name in times if name.startswith(("rebase/", "find-and-shrink/"))):
        print(f"{name:<50}{1e6 * times[name]:>12,.1f} us")


def family_curves(times: Times) -> dict[str, dict[str, dict[int, float]]]:
    """Seconds for a whole hierarchy, by family, engine and size."""
    curves: dict[str, dict[str, dict[int, float]]] = {}
    for name, seconds in sorted(times.items()):
        if name.startswith("family/"):
            _, family, size, engine = name.split("/")
            curves.setdefault(family, {}).setdefault(engine, {})[int(size)] = seconds * int(size)
    for build, _ in command_line.FAMILIES:
        curve = curves[build.__name__.replace("_", "-")]["CPython"] = {}
        for count in (10, 100, 1000):
            bases = [[], *([int(word[1:]) for word in line.split()[1:]] for line in build(count))]
            curve[count] = peers.time_orders(bases) * len(bases)
    return curves


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--bin", type=Path, required=True, help="the folder of the built programs")
    parser.add_argument(
        "sets",
        nargs="*",
        type=Path,
        help=".hier files or folders of them (default: classes of the local Python)",
    )
    parser.add_argument(
        "--curves", type=Path, help="write time against size here as JSON, for plot.py"
    )
    arguments = parser.parse_args()
    program, benchmarks = arguments.bin / "c3check", arguments.bin / "c3_benchmarks"
    print(
        f"{platform.python_implementation()} {platform.python_version()} on {platform.machine()}",
        flush=True,
    )
    with tempfile.TemporaryDirectory() as scratch:
        sets = [
            file
            for path in arguments.sets
            for file in (sorted(path.glob("*.hier")) if path.is_dir() else [path])
        ]
        for package in [] if sets else LOCAL_PACKAGES:
            sets.append(Path(scratch) / f"{package}.hier")
            subprocess.run(
                [
                    program,
                    "import",
                    "--interpreter",
                    sys.executable,
                    "--module",
                    package,
                    "-o",
                    sets[-1],
                ],
                stderr=subprocess.DEVNULL,
                check=True,
            )
        times = run_benchmarks(benchmarks, sets)
        report_sets(times, sets)
        report_suite(times, benchmarks)
        curves = family_curves(times)
        print("\nms to linearize and read the last order, by size")
        for family, engines in curves.items():
            for engine, curve in engines.items():
                print(
                    f"{family:<12}{engine:<14}",
                    *(
                        f"{size:,}: {1000 * curve[size]:.3g}"
                        for size in sorted(curve)
                        if size >= 1000
                    ),
                    sep="   ",
                )
        if arguments.curves:
            arguments.curves.write_text(json.dumps(curves))
        print()
        command_line.report_all(program, sets, Path(scratch))
    checkers.report_all(program)


if __name__ == "__main__":
    main()
