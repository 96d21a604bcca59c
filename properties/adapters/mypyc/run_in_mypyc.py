"""Compiles the calls of a batch of programs with mypyc, runs them, and reports as a checker does.

usage: run_in_mypyc.py FILE... | --version

A program asks which method is found by calling it with several numbers of arguments, since each
definition has its own number of parameters. mypyc compiles no such overrides. So here each method
returns its number of parameters instead, and a call is reported if the compiled code returns
another number than the call has arguments.

mypyc allows multiple inheritance only among traits, which have no instances. So every class becomes
a trait, and an instance is made of an empty subclass. Calls that cannot be compiled in this way draw
no complaint at all, which leaves their question undecided.
"""

from __future__ import annotations

import ast
import importlib
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

HEADER = """\
from typing import Any, Generic, TypeVar
from mypy_extensions import trait
_T = TypeVar("_T")
"""
# The code runs once, so only the time to compile it matters.
BUILD = {"MYPYC_OPT_LEVEL": "0", "MYPYC_DEBUG_LEVEL": "0"}
# The C code for a class grows with its ancestors, so a large hierarchy would take minutes.
MOST_CLASSES = 12


@dataclass
class Call:
    place: str
    class_name: str
    method: str
    arguments: int


@dataclass
class Program:
    """The calls of one file that can be compiled, and the classes that they need."""

    prefix: str
    # By name, and in the order of their statements.
    classes: dict[str, ast.ClassDef] = field(default_factory=dict)
    ancestries: dict[str, set[str]] = field(default_factory=dict)
    calls: list[Call] = field(default_factory=list)

    def add_class(self, node: ast.ClassDef) -> None:
        bases = {ast.unparse(base).partition("[")[0] for base in node.bases} - {"object", "Generic"}
        is_plain = all(isinstance(part, (ast.Pass, ast.FunctionDef)) for part in node.body)
        if node.keywords or getattr(node, "type_params", None) or not is_plain:
            return
        if bases <= self.classes.keys():
            self.classes[node.name] = node
            self.ancestries[node.name] = {node.name}.union(*map(self.ancestries.__getitem__, bases))

    def add_call(self, place: str, call: ast.Call) -> None:
        if not isinstance(call.func, ast.Attribute):
            return
        receiver = ast.unparse(call.func.value)
        name, method = receiver.removesuffix("()"), call.func.attr
        ancestry = self.ancestries.get(name, set())
        if receiver == name or len(ancestry) > MOST_CLASSES:
            return
        if any(method in methods_of(self.classes[ancestor]) for ancestor in ancestry):
            self.calls.append(Call(place, name, method, len(call.args)))

    def source(self) -> str:
        questions = sorted({(call.class_name, call.method) for call in self.calls})
        asked = sorted({name for name, _ in questions})
        needed = set().union(*(self.ancestries[name] for name in asked))
        lines = []
        for name, node in self.classes.items():
            if name not in needed:
                continue
            lines += ["@trait", f"class {self.prefix}{name}({self.bases_of(node)}):", "    pass"]
            for method, parameters in methods_of(node).items():
                if any(method == wanted for _, wanted in questions):
                    lines.append(f"    def {method}(self) -> int: return {parameters}")
        lines += [f"class {self.prefix}_{name}({self.prefix}{name}): pass" for name in asked]
        for name, method in questions:
            call = f"{self.prefix}_{name}().{method}()"
            lines.append(f'print("{self.prefix}{name}.{method}", {call})')
        return "".join(line + "\n" for line in lines)

    def bases_of(self, node: ast.ClassDef) -> str:
        return ", ".join(
            self.prefix + base if base.partition("[")[0] in self.classes else base
            for base in map(ast.unparse, node.bases)
        )


def methods_of(node: ast.ClassDef) -> dict[str, int]:
    """The number of parameters, after the first, of each method."""
    return {
        part.name: len(part.args.args) - 1
        for part in node.body
        if isinstance(part, ast.FunctionDef)
    }


def read(file: str, prefix: str) -> Program:
    program = Program(prefix)
    module = ast.parse(Path(file).read_bytes())
    names = [node.name for node in module.body if isinstance(node, ast.ClassDef)]
    imports = [node for node in module.body if isinstance(node, ast.ImportFrom)]
    # In these programs a name may mean different classes on different lines.
    if len(set(names)) < len(names) or any(
        str(node.module).startswith("calls") for node in imports
    ):
        return program
    for node in module.body:
        if isinstance(node, ast.ClassDef):
            program.add_class(node)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            program.add_call(f"{file}:{node.lineno}", node.value)
    return program


def compile_and_run(programs: list[Program], folder: Path) -> dict[str, str]:
    """What the compiled code prints for each question. Programs that mypyc refuses are left out."""
    while programs:
        sources = [program.source() for program in programs]
        (folder / "compiled.py").write_text(HEADER + "".join(sources), encoding="utf-8")
        build = subprocess.run(
            [
                sys.executable,
                "-m",
                "mypyc",
                "--cache-dir",
                Path(".mypy_cache").resolve(),
                "compiled.py",
            ],
            cwd=folder,
            env=os.environ | BUILD,
            capture_output=True,
            text=True,
            check=False,
        )
        if build.returncode == 0:
            break
        owners = [None] * HEADER.count("\n") + [
            program.prefix
            for program, source in zip(programs, sources)
            for _ in source.splitlines()
        ]
        said = build.stdout + build.stderr
        lines = re.findall(r"^compiled\.py:(\d+): error", said, re.MULTILINE)
        refused = {owners[int(line) - 1] for line in lines} - {None}
        if not refused:
            sys.exit(said)
        programs = [program for program in programs if program.prefix not in refused]
    if not programs:
        return {}
    # Without its source, only the compiled module can be imported.
    (folder / "compiled.py").unlink()
    command = [sys.executable, "-c", "import compiled"]
    run = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=False)
    if run.returncode != 0:
        sys.exit(f"the compiled code ended with status {run.returncode}")
    return dict(line.split() for line in run.stdout.splitlines())


def main() -> None:
    if sys.argv[1:] == ["--version"]:
        version: Any = importlib.import_module("mypy.version")
        print("mypyc", version.__version__)
        return
    files = [file for file in sys.argv[1:] if file.endswith(".py")]
    programs = [read(file, f"P{number}_") for number, file in enumerate(files)]
    with tempfile.TemporaryDirectory() as scratch:
        found = compile_and_run([program for program in programs if program.calls], Path(scratch))
    for program in programs:
        for call in program.calls:
            parameters = found.get(f"{program.prefix}{call.class_name}.{call.method}")
            if parameters not in (None, str(call.arguments)):
                print(f"{call.place}: compiled code calls the method with {parameters} parameters")


main()
