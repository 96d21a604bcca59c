"""The Python that runs this script: CPython 2.7 or 3, PyPy or Jython."""

import inspect
import platform
import sys
import warnings

from adapter_io import serve
from live_classes import answer_hierarchy

MYPY = False
if MYPY:
    from typing import Any

    Json = dict[str, Any]

compiled_preludes = {}  # type: Json


def answer(case):
    # type: (Json) -> Json
    if "program" not in case:
        return answer_hierarchy(case, inspect.getmro)
    prelude = case["prelude"]
    if prelude not in compiled_preludes:
        compiled_preludes[prelude] = compile(prelude, "<prelude>", "exec")
    namespace = {"__name__": "scenario"}  # type: Json
    exec(compiled_preludes[prelude], namespace)
    exec(case["program"], namespace)
    return {"trace": namespace["_trace"]}


def main():
    # type: () -> None
    warnings.simplefilter("ignore")
    name = platform.python_implementation() + " " + platform.python_version()
    features = ["same-names", "any-names", "rebase", "lookup", "super", "scenarios"]
    if platform.python_implementation() == "CPython":
        features.append("exact-errors")
    if hasattr(sys, "pypy_version_info"):
        name = (
            "PyPy "
            + ".".join(map(str, sys.pypy_version_info[:3]))
            + " (Python "
            + platform.python_version()
            + ")"
        )
    if platform.python_version_tuple()[0] == "2":
        features.append("classic")
    serve(
        {
            "name": name,
            "root": "object",
            "features": features,
            "python": list(sys.version_info[:2]),
        },
        answer,
    )


main()
