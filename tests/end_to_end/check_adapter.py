"""check_adapter.py NAME [REQUIRED...]: a bundled adapter shows its known deviations and no others.

The test is skipped if its subject is missing, unless REQUIRED has its name, or has "all" and the
manifest does not call the test slow.
"""

import json
import subprocess
import sys
import tempfile

from support import C3CHECK, ROOT

SKIPPED = 77

name, *required = sys.argv[1:]
manifest = json.loads((ROOT / "properties/adapters" / name / "manifest.json").read_bytes())
cases, labels = manifest["test"]["cases"], set(manifest["test"]["must_meet"])
is_required = name in required or ("all" in required and not manifest["test"].get("slow"))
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
if "installed? To get it" in result.stderr and not is_required:
    sys.exit(SKIPPED)
if result.returncode != 0:
    sys.exit(1)
met = {
    entry["line"].split()[-1] for entry in json.loads(result.stdout)["known"] if entry["failures"]
}
sys.exit(f"these deviations were not found: {labels - met}" if labels - met else 0)
