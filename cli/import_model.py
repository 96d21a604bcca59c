"""The classes that an import finds, and their text."""

from __future__ import annotations

import re
import sys
from dataclasses import dataclass, field


class ImportFailed(Exception):
    """Its message names the file, the line and the cause."""


@dataclass(eq=False)
class Class:
    name: str
    remark: str = ""
    bases: list[Class] = field(default_factory=list)
    order: list[Class] = field(default_factory=list)


def warn(message: str) -> None:
    print(f"c3check: {message}", file=sys.stderr)


class LiveClasses:
    """Classes of the running interpreter, each with its ancestors, bases first."""

    def __init__(self) -> None:
        self.by_id: dict[int, Class] = {}

    def add(self, live: type) -> Class:
        # Through `type` itself, so that no metaclass can answer in its place.
        def real(cls: type, name: str) -> tuple[type, ...]:
            return tuple(type.__dict__[name].__get__(cls))

        for member in reversed(real(live, "__mro__")):
            if id(member) in self.by_id:
                continue
            module = member.__module__ if isinstance(member.__module__, str) else "unknown"
            added = self.by_id[id(member)] = Class(
                member.__qualname__ if module == "builtins" else f"{module}.{member.__qualname__}"
            )
            added.bases = [self.by_id[id(base)] for base in real(member, "__bases__")]
            added.order = [self.by_id[id(ancestor)] for ancestor in real(member, "__mro__")]
        return self.by_id[id(live)]


def file_names(classes: list[Class]) -> dict[Class, str]:
    """A distinct name for each class, in the letters that a .hier file allows."""
    names: dict[Class, str] = {}
    uses: dict[str, int] = {}
    for cls in classes:
        name = stem = re.sub(r"[^\w.]+", "_", cls.name.replace(".<locals>", "")) or "_"
        while name in uses:
            uses[stem] += 1
            name = f"{stem}.{uses[stem]}"
        uses[name] = 1
        names[cls] = name
    return names


def format_hierarchy(classes: list[Class]) -> str:
    names = file_names(classes)
    lines = []
    for cls in classes:
        remark = (
            "  # " + "".join(letter if letter.isprintable() else "?" for letter in cls.remark)
            if cls.remark
            else ""
        )
        lines.append(
            " ".join([f"{names[cls]}:", *(names[base] for base in cls.bases)]) + remark + "\n"
        )
    return "".join(lines)


def format_orders(classes: list[Class]) -> str:
    names = file_names(classes)
    return "".join(
        f"{names[cls]}: {' '.join(names[member] for member in cls.order)}\n" for cls in classes
    )
