"""results.py C3CHECK [ADAPTER...]: prints the table of tools against kinds of case.

A run of one case shows which kinds a tool is asked, and which known deviations apply to it.
"""

import json
import subprocess
import sys
import tempfile

# For each kind of case, how the names of its laws start.
KINDS = {
    "Hierarchies": ("order/", "rejection/"),
    "Lookups": ("lookup/",),
    "Scenarios": ("types/",),
    "Programs": ("programs/",),
}


def kind_of(line: str, asked: set[str]) -> str:
    """The kind of case that a line of a known file is about."""
    if "with=" in line or line.startswith("accepts-layout-conflict"):
        return "Programs"
    if line.startswith("wrong-trace") or "uses=" in line or "scenario" in line:
        return "Scenarios"
    # A tool that is given programs changes bases only in scenarios.
    if "rebase" in line and "Programs" in asked:
        return "Scenarios"
    return "Lookups" if line.startswith(("wrong-lookup", "wrong-super")) else "Hierarchies"


def row(program: str, name: str) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        options = ["--seed=1", "--cases=1", "--timeout=60", "--json", "--out", scratch]
        command = [program, "verify", "--adapter", name, *options]
        report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
    asked = {
        kind for kind, laws in KINDS.items() if any(law.startswith(laws) for law in report["laws"])
    }
    labels: dict[str, set[str]] = {kind: set() for kind in KINDS}
    for entry in report["known"]:
        line, label = entry["line"].rsplit(maxsplit=1)
        labels[kind_of(line, asked)].add(label)
    cells = [
        f"{len(labels[kind])} found" if labels[kind] else "none" if kind in asked else "not asked"
        for kind in KINDS
    ]
    return f"| `{name}` | {report['subject']} | {' | '.join(cells)} |"


def main() -> None:
    program, *chosen = sys.argv[1:]
    if not chosen:
        listing = subprocess.check_output([program, "adapters"], text=True).splitlines()
        chosen = [line.split()[0] for line in listing if line.split()[1] == "installed"]
    print(f"| Adapter | Version | {' | '.join(KINDS)} |")
    print("| --- " * (2 + len(KINDS)) + "|")
    for name in chosen:
        print(row(program, name), flush=True)


main()
