"""check_adapter.py NAME [REQUIRED...]: a bundled adapter shows its known deviations and no others."""

import json
import subprocess
import sys
import tempfile

from support import C3CHECK

SKIPPED = 77
# The cases to run, and the labels of the deviations that they must meet.
EXPECTED = {
    "cpython": (4000, {"layout-differs"}),
    "cpython2": (2000, {"layout-differs"}),
    "pypy": (2000, {"layout-differs"}),
    "micropython": (300, {"not-c3", "super-ignores-the-instance"}),
    "astroid": (400, {"recurses-on-a-cycle"}),
    "mypy": (1000, set()),
    "perl": (1100, {"depth-limit"}),
    "class-c3-xs": (1100, {"depth-limit"}),
    "algorithm-c3": (500, {"zero-is-false"}),
    "pyright": (120, set()),
    "solc": (250, set()),
    "c3-linearization": (1000, {"repeated-base-accepted"}),
    "brython": (120, set()),
    "skulpt": (120, set()),
}

name, *required = sys.argv[1:]
cases, labels = EXPECTED[name]
with tempfile.TemporaryDirectory() as scratch:
    command = [
        C3CHECK,
        "verify",
        "--adapter",
        name,
        "--seed=1",
        f"--cases={cases}",
        "--timeout=60",
        "--json",
        "--out",
        scratch,
    ]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
print(result.stdout, result.stderr)
if "installed? To get it" in result.stderr and name not in required:
    sys.exit(SKIPPED)
if result.returncode != 0:
    sys.exit(1)
met = {
    entry["line"].split()[-1] for entry in json.loads(result.stdout)["known"] if entry["failures"]
}
sys.exit(f"these deviations were not found: {labels - met}" if labels - met else 0)
