"""The feature `programs` for a tool that finds definitions, but does not check calls itself.

The tool says which definition a call reaches. The call draws a complaint if there is none, or if
that one takes another number of arguments.
"""

import ast
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Optional

Json = dict[str, Any]


@contextmanager
def written(case: Json) -> Iterator[list[Path]]:
    """The files of a program, in a temporary folder."""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, file["name"]) for file in case["files"]]
        for path, file in zip(paths, case["files"]):
            path.write_text(file["text"], encoding="utf-8")
        yield paths


def complaint(path: Path, line: int, message: str) -> Json:
    return {"file": path.name, "line": line, "message": message}


def call_complaints(
    path: Path, parameters_of: Callable[[ast.Attribute], Optional[int]]
) -> Iterator[Json]:
    """`parameters_of` counts those after `self` of the method that is meant, or gives None."""
    counts: dict[str, Optional[int]] = {}
    for statement in ast.parse(path.read_text(encoding="utf-8")).body:
        call = statement.value if isinstance(statement, ast.Expr) else None
        if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Attribute):
            continue
        method = ast.unparse(call.func)
        if method not in counts:
            counts[method] = parameters_of(call.func)
        if counts[method] is None:
            yield complaint(path, call.lineno, f"`{method}` has no definition")
        elif counts[method] != len(call.args):
            yield complaint(path, call.lineno, f"`{method}` takes {counts[method]} arguments")
