"""results.py C3CHECK [ADAPTER...]: runs each bundled adapter for the default time, and prints a table."""

import json
import subprocess
import sys

program, *chosen = sys.argv[1:]
listing = subprocess.run([program, "adapters"], capture_output=True, text=True, check=True).stdout
print(
    "| Adapter | Version | Cases | Deviations met (classes in the smallest case met) | Growth: largest size, power |"
)
print("| --- | --- | --: | --- | --- |")
for name in chosen or [
    line.split()[0] for line in listing.splitlines() if line.split()[1] == "installed"
]:
    result = subprocess.run(
        [program, "verify", "--adapter", name, "--seed=1", "--json"],
        stdout=subprocess.PIPE,
        check=False,
    )
    report = json.loads(result.stdout)
    sizes: dict[str, int] = {}
    for entry in report["known"]:
        if entry["classes"]:
            label = entry["line"].split()[-1]
            sizes[label] = min(sizes.get(label, entry["classes"]), entry["classes"])
    met = [f"{label} ({size})" for label, size in sizes.items()]
    met += [f"**new:** `{finding['known_lines'][0]}`" for finding in report["findings"]]
    growth = [
        f"{row['family']} {row['size']}, "
        + ("exponential" if row["exponential"] else f"{row['exponent']:.1f}")
        for row in report["scaling"]
        if row["exponential"] or (row["exponent"] and row["seconds"] > 0.05)
    ]
    print(
        f"| `{name}` | {report['subject']} | {report['cases']:,} | {', '.join(met) or 'none'} | {'; '.join(growth)} |",
        flush=True,
    )
