"""plot.py CURVES.json OUT.png: draws what `./dev bench --curves` measured. It needs matplotlib."""

import json
import sys
from pathlib import Path

from matplotlib import pyplot

curves = json.loads(Path(sys.argv[1]).read_text())
figure, axes = pyplot.subplots(1, len(curves), figsize=(12, 3.4), sharey=True, layout="constrained")
for axis, (family, engines) in zip(axes, curves.items()):
    for engine in ("optimized", "tail-counting", "reference", "CPython"):
        axis.loglog(
            *zip(*sorted((int(size), seconds) for size, seconds in engines[engine].items())),
            marker="o",
            label=engine,
        )
    axis.set(title=family, xlabel="classes")
    axis.grid(alpha=0.3)
axes[0].set_ylabel("seconds")
axes[0].legend()
figure.savefig(sys.argv[2], dpi=90)
