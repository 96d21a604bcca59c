"""MicroPython, which shows no order, so it is asked which definition a lookup finds."""

import sys

# MicroPython has neither os.path nor pathlib. It starts sys.path with the folder of the script.
sys.path.insert(0, (sys.path[0] or ".") + "/../common")

from adapter_io import serve
from live_classes import answer_hierarchy

serve(
    {
        "name": "MicroPython " + ".".join([str(part) for part in sys.implementation.version[:3]]),
        "root": "object",
        "features": ["same-names", "no-orders", "lookup", "super"],
        "max_batch": 20,
    },
    lambda case: answer_hierarchy(case, None),
)
