"""Writes a hierarchy as Python source, for the subjects that read code without running it."""

from typing import Any

Json = dict[str, Any]


def method_name(number: int) -> str:
    """The name of the method that the lookup of this number is about."""
    return f"q{number}"


class Source:
    """The classes of a case but the root, in order, with the methods that its lookups are about.

    The case's names must be identifiers, as they are without the feature `any-names`.
    """

    def __init__(self, case: Json) -> None:
        self.names: list[str] = [declared["name"] for declared in case["classes"]]
        self.lines: list[str] = []
        # For the line of each method, counted from 1, the class that holds it.
        self.class_at: dict[int, int] = {}
        methods: list[list[str]] = [[] for _ in self.names]
        for number, lookup in enumerate(case.get("lookups", [])):
            for index in lookup["defined_in"]:
                methods[index].append(method_name(number))
        for index, declared in enumerate(case["classes"][1:], start=1):
            bases = ", ".join(self.names[base] for base in declared["bases"])
            self.add(f"class {self.names[index]}({bases}):{'' if methods[index] else ' pass'}")
            for method in methods[index]:
                self.class_at[self.add(f"    def {method}(self): pass")] = index

    def add(self, line: str) -> int:
        """Appends a line, and returns its number."""
        self.lines.append(line)
        return len(self.lines)

    def text(self) -> str:
        return "\n".join(self.lines) + "\n"
