"""The request loop of the Python adapters. It runs on Python 2.7 and 3, Jython and MicroPython."""

import json
import sys

MYPY = False
if MYPY:
    from typing import Any, Callable

    Json = dict[str, Any]

# Whatever an answer raises is the subject's fault. In Jython, Java's exceptions are no Exception.
FAULTS = (Exception,)
if sys.platform.startswith("java"):
    from java.lang import Throwable

    FAULTS += (Throwable,)


def send(message):
    # type: (Json) -> None
    sys.stdout.write(json.dumps(message) + "\n")
    sys.stdout.flush()


def serve(greeting, answer):
    # type: (Json, Callable[[Json], Json]) -> None
    """Greets, then answers each case. A scenario gains the key "prelude" from its request."""
    greeting["c3check"] = 1
    send(greeting)
    while True:
        line = sys.stdin.readline()
        if not line:
            return
        request = json.loads(line)
        results = []
        for case in request["cases"]:
            if "program" in case:
                case["prelude"] = request["prelude"]
            try:
                results.append(answer(case))
            except FAULTS as error:
                results.append({"error": type(error).__name__ + ": " + str(error)})
        send({"results": results})
