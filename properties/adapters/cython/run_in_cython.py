"""Compiles a Python file with Cython and runs it as the main program.

usage: run_in_cython.py FILE | --version

Only FILE is compiled. The modules that it imports are interpreted, because each further extension
module would need a run of the C compiler, however small it is.
"""

import gc
import importlib.util
import os
import shlex
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

# The code runs once, so only the time to compile it matters.
C_FLAGS = ["-O0", "-g0", "-w", "-pipe", "-fPIC", "-shared", "-DCYTHON_COMPRESS_STRINGS=0"]
if sys.platform == "darwin":
    C_FLAGS += ["-undefined", "dynamic_lookup"]


def translate(source: Path, c_file: Path) -> None:
    compiler: Any = importlib.import_module("Cython.Compiler.Main")
    options: Any = importlib.import_module("Cython.Compiler.Options")
    # Python raises NameError when it reaches an unbound name, and a program may catch that. By
    # default Cython refuses the whole file instead.
    options.error_on_unknown_names = False
    options.error_on_uninitialized = False
    options.cache_builtins = False
    gc.disable()
    result = compiler.compile(
        str(source),
        full_module_name="__main__",
        output_file=str(c_file),
        language_level=3,
        compiler_directives={"emit_code_comments": False},
    )
    gc.enable()
    if result.num_errors:
        sys.exit(f"Cython cannot compile {source}")


def build(c_file: Path, library: Path) -> None:
    command = [*shlex.split(os.environ.get("CC", "cc")), *C_FLAGS]
    command += ["-I", sysconfig.get_path("include"), str(c_file), "-o", str(library)]
    if subprocess.run(command, stdout=sys.stderr, check=False).returncode != 0:
        sys.exit("the C compiler cannot compile Cython's output")


def run(source: Path, library: Path) -> None:
    spec = importlib.util.spec_from_file_location("__main__", library)
    assert spec and spec.loader
    sys.path[0] = str(source.parent)
    sys.argv = [str(source)]
    module = importlib.util.module_from_spec(spec)
    module.__file__ = str(source)
    sys.modules["__main__"] = module
    spec.loader.exec_module(module)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: run_in_cython.py FILE | --version")
    if sys.argv[1] == "--version":
        print("Cython", importlib.import_module("Cython").__version__)
        return
    source = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        c_file, library = Path(scratch, "main.c"), Path(scratch, "main.so")
        translate(source, c_file)
        build(c_file, library)
        run(source, library)


main()
