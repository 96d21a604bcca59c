"""tools.py BEHAVIOUR FILE...: a checker or a runtime that is CPython, with one thing changed."""

import builtins
import contextlib
import io
import os
import re
import runpy
import sys
from pathlib import Path

behaviour, *files = sys.argv[1:]
CHECKER = Path(__file__).resolve().parents[2] / "docs/examples/cpython_checker.py"


def complaints():
    """Those of the manual's checker, as (file, line, message)."""
    sys.argv[1:] = files
    with contextlib.redirect_stderr(io.StringIO()) as said:
        runpy.run_path(str(CHECKER))
    return re.findall(r"^(\S+):(\d+): error: (.*)", said.getvalue(), re.MULTILINE)


def source_line(file, line):
    return Path(file).read_text().splitlines()[int(line) - 1]


def report(found, layout="{}:{}: error: {}"):
    for complaint in found:
        print(layout.format(*complaint))
    sys.exit(1)


def lines_where(holds, message):
    return [
        (file, number, message)
        for file in files
        for number, text in enumerate(Path(file).read_text().splitlines(), 1)
        if holds(text)
    ]


def build_without_weakref(body, name, *bases, **keywords):
    slots = [vars(base).get("__slots__") for base in bases if isinstance(base, type)]
    if len(bases) > 1 and ("__weakref__",) in slots:
        raise TypeError("no room for weak references")
    return build_class(body, name, *bases, **keywords)


def build_depth_first(body, name, *bases, **keywords):
    """Gives the class the definition of one special method that a depth-first search finds."""
    made = build_class(body, name, *bases, **keywords)
    method = behaviour.partition(":")[2]
    pending = [made] if made.__module__ == "batch" else []
    while pending and method not in vars(pending[0]):
        pending[:1] = [base for base in pending[0].__bases__ if base.__module__ == "batch"]
    if pending and vars(pending[0])[method] is not getattr(made, method):
        setattr(made, method, vars(pending[0])[method])
    return made


if files == ["--version"]:
    print("pretend 4.5")
elif behaviour == "silent":
    print("All is well.")
elif behaviour == "fussy":
    report(lines_where(lambda text: text.startswith("class"), "missing docstring"))
elif behaviour == "first-error-only":
    report(complaints()[:1])
elif behaviour == "with-notes":
    notes = lines_where(lambda text: True, "seen")
    for note in notes:
        print("{}:{}: note: {}".format(*note))
        print("info: related\n --> {}:{}:1".format(*note))
    report(complaints(), "error[bad]: {2}\n --> " + os.getcwd() + "/{0}:{1}:7")
elif behaviour == "no-metaclass-check":
    report(found for found in complaints() if "metaclass conflict" not in found[2])
elif behaviour == "forgets-enum-metaclass":
    report(
        found
        for found in complaints()
        if "metaclass conflict" not in found[2] or "Enum" not in source_line(*found[:2])
    )
elif behaviour == "refuses-import-alias":
    report(complaints() + lines_where(re.compile(r"class .*\b[A-Z]_\b").match, "unknown base"))
elif behaviour == "cannot-parse-type-parameters":
    unparsed = lines_where(re.compile(r" *class \w+\[").match, "invalid syntax")
    report(unparsed[:1] or complaints())
elif behaviour == "gives-up-on-slots":
    if any('("__dict__",)' in (text := Path(file).read_text()) and "int" in text for file in files):
        sys.exit(1)
    report(complaints())
elif behaviour == "runtime-refuses-weakref":
    # The library has classes that the fault would strike.
    for module in ("pkgutil", "typing"):
        __import__(module)
    build_class, builtins.__build_class__ = builtins.__build_class__, build_without_weakref
    sys.path.insert(0, os.path.dirname(files[0]))
    runpy.run_path(files[0])
elif behaviour.startswith("runtime-depth-first:"):
    build_class, builtins.__build_class__ = builtins.__build_class__, build_depth_first
    sys.path.insert(0, os.path.dirname(files[0]))
    exec(compile(Path(files[0]).read_text(), files[0], "exec"), {"__name__": "batch"})
elif behaviour == "runtime-of-the-future":
    sys.path.insert(0, os.path.dirname(files[0]))
    if "sys.version_info" in Path(files[0]).read_text():
        print("@c3 version 3 40")
    else:
        runpy.run_path(files[0])
