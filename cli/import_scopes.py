"""Works out, without running a module, what each name is bound to at each class statement."""

from __future__ import annotations

import ast
from collections import ChainMap
from dataclasses import dataclass, field
from typing import Union

from import_model import Class


@dataclass(frozen=True)
class Member:
    """A dotted path, from a class of the sources or else from the top of the module tree."""

    start: Definition | None
    path: tuple[str, ...]


@dataclass(frozen=True)
class Subscripted:
    origin: Binding


@dataclass(frozen=True)
class Unknown:
    why: str


@dataclass(frozen=True)
class Unbound:
    """A name that the module does not bind: from one of these star imports, or else a built-in."""

    stars: tuple[str, ...]
    path: tuple[str, ...]


Binding = Union[Member, Subscripted, Unknown, Unbound]  # noqa: UP007 - evaluated on Python 3.9 too
Scope = ChainMap[str, Binding]


@dataclass(eq=False)
class Definition:
    cls: Class
    node: ast.ClassDef
    bases: list[Binding]
    members: dict[str, Binding] = field(default_factory=dict)


class ModuleReader:
    """`definitions` gets the module's classes, and `names` its top-level bindings."""

    def __init__(self, tree: ast.Module, package: str, prefix: str, place: str) -> None:
        self.package = package
        self.place = place
        self.definitions: list[Definition] = []
        self.names: dict[str, Binding] = {}
        self.stars: tuple[str, ...] = ()
        self.functions: list[tuple[ast.FunctionDef | ast.AsyncFunctionDef, Scope, str]] = []
        scope: Scope = ChainMap(self.names)
        self.run(tree.body, scope, scope, prefix)
        # A function runs later, and sees the names around it as they are by then.
        for node, around, name in self.functions:
            parameters = (found.arg for found in ast.walk(node.args) if isinstance(found, ast.arg))
            local = around.new_child(dict.fromkeys(parameters, Unknown("it is a parameter")))
            self.run(node.body, local, local, name)

    def evaluate(self, node: ast.expr, scope: Scope) -> Binding:
        if isinstance(node, ast.Subscript):
            return Subscripted(self.evaluate(node.value, scope))
        path: tuple[str, ...] = ()
        while isinstance(node, ast.Attribute):
            path, node = (node.attr, *path), node.value
        if not isinstance(node, ast.Name):
            return Unknown("it is computed")
        return descend(scope.get(node.id, Unbound(self.stars, (node.id,))), path)

    def run(self, body: list[ast.stmt], scope: Scope, outside_classes: Scope, prefix: str) -> None:
        for node in body:
            if isinstance(node, ast.ClassDef):
                bases = [self.evaluate(base, scope) for base in node.bases]
                definition = Definition(
                    Class(prefix + node.name, f"{self.place}:{node.lineno}"), node, bases
                )
                self.definitions.append(definition)
                self.run(
                    node.body,
                    outside_classes.new_child(definition.members),
                    outside_classes,
                    f"{prefix}{node.name}.",
                )
                scope[node.name] = Member(definition, ())
            elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
                self.functions.append((node, outside_classes, f"{prefix}{node.name}."))
                scope[node.name] = Unknown("it is a function")
            elif isinstance(node, (ast.Import, ast.ImportFrom)):
                self.run_import(node, scope)
            else:
                self.run_assignments(node, scope)
                self.run_branches(node, scope, outside_classes, prefix)

    def run_import(self, node: ast.Import | ast.ImportFrom, scope: Scope) -> None:
        for alias in node.names:
            path = alias.name.split(".")
            if isinstance(node, ast.ImportFrom):
                package = self.package.split(".") if self.package else []
                above = package[: max(len(package) - node.level + 1, 0)] if node.level else []
                path = above + (node.module.split(".") if node.module else []) + path
                if alias.name == "*":
                    self.stars = (".".join(path[:-1]), *self.stars)
                else:
                    scope[alias.asname or alias.name] = Member(None, tuple(path))
            else:
                scope[alias.asname or path[0]] = Member(
                    None, tuple(path if alias.asname else path[:1])
                )

    def run_assignments(self, node: ast.stmt, scope: Scope) -> None:
        if isinstance(node, (ast.Assign, ast.AnnAssign)):
            if node.value is None:
                return
            value = self.evaluate(node.value, scope)
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        else:
            value, targets = Unknown("it is computed"), []
        for part in ast.iter_child_nodes(node):
            if not isinstance(part, (ast.expr, ast.withitem)):
                continue
            for name in ast.walk(part):
                if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store):
                    scope[name.id] = value if name in targets else Unknown("it is computed")

    def run_branches(
        self, node: ast.stmt, scope: Scope, outside_classes: Scope, prefix: str
    ) -> None:
        """Runs each branch from the same start. A name on which they disagree becomes unknown."""
        body, otherwise = getattr(node, "body", []), getattr(node, "orelse", [])
        if hasattr(node, "handlers"):
            branches = [body + otherwise, *(handler.body for handler in node.handlers)]
        elif hasattr(node, "cases"):
            branches = [[], *(case.body for case in node.cases)]
        else:
            branches = [body, otherwise] if hasattr(node, "orelse") else [body]
        outcomes = []
        for branch in branches:
            changed = scope.new_child()
            self.run(
                branch, changed, changed if scope is outside_classes else outside_classes, prefix
            )
            if not branch or not isinstance(branch[-1], (ast.Raise, ast.Return)):
                outcomes.append(changed)
        for name in {name for outcome in outcomes for name in outcome.maps[0]}:
            possible = {outcome[name] for outcome in outcomes if name in outcome}
            scope[name] = (
                possible.pop() if len(possible) == 1 else Unknown("it depends on a condition")
            )
        self.run(getattr(node, "finalbody", []), scope, outside_classes, prefix)


def descend(binding: Binding, path: tuple[str, ...]) -> Binding:
    if isinstance(binding, Member):
        return Member(binding.start, binding.path + path)
    if isinstance(binding, Unbound):
        return Unbound(binding.stars, binding.path + path)
    return binding if not path or isinstance(binding, Unknown) else Unknown("it is computed")
