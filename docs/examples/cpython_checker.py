"""CPython as a type checker: runs files, and reports each top-level statement that raises.

This is the standard that `c3check verify --checker` holds a tool to. It runs the files that it is
given, so never point it at code that you do not trust.
"""

import ast
import contextlib
import importlib.abc
import importlib.machinery
import io
import os
import platform
import sys
import types
from collections.abc import Sequence
from typing import Optional


def run(path: str, module: types.ModuleType) -> None:
    with open(path, encoding="utf-8") as file:
        waiting = ast.parse(file.read(), path).body
    while waiting:
        postponed = []
        for statement in waiting:
            try:
                exec(compile(ast.Module([statement], []), path, "exec"), vars(module))
            except Exception as error:  # noqa: BLE001 - any error is a complaint
                # A stub may name a class above its declaration.
                if isinstance(error, NameError) and path.endswith(".pyi"):
                    postponed.append(statement)
                else:
                    print(f"{path}:{statement.lineno}: error: {error}", file=sys.stderr)
        waiting = postponed if len(postponed) < len(waiting) else []


class Loader(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Imports the given files by `run`."""

    def __init__(self, paths: list[str]) -> None:
        self.paths = {os.path.splitext(os.path.basename(path))[0]: path for path in paths}

    def find_spec(
        self, name: str, path: Optional[Sequence[str]], target: Optional[types.ModuleType] = None
    ) -> Optional[importlib.machinery.ModuleSpec]:
        return importlib.machinery.ModuleSpec(name, self) if name in self.paths else None

    def exec_module(self, module: types.ModuleType) -> None:
        run(self.paths[module.__name__], module)


if sys.argv[1:] == ["--version"]:
    print("CPython", platform.python_version(), "as a checker")
    sys.exit()
loader = Loader(sys.argv[1:])
sys.meta_path.insert(0, loader)
with contextlib.redirect_stdout(io.StringIO()):
    for name in loader.paths:
        importlib.import_module(name)
