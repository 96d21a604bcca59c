"""Reads classes from Python source, without running it. Only the standard library is imported."""

from __future__ import annotations

import ast
import builtins
import importlib
import sys
import sysconfig
import typing
import warnings
from importlib.machinery import PathFinder
from pathlib import Path

from import_model import Class, ImportFailed, LiveClasses, warn
from import_scopes import (
    Binding,
    Definition,
    Member,
    ModuleReader,
    Subscripted,
    Unbound,
    Unknown,
    descend,
)

# These do something when they are imported.
NEVER_IMPORTED = {
    "__hello__",
    "__main__",
    "__phello__",
    "antigravity",
    "idlelib",
    "test",
    "this",
    "turtledemo",
}
MOST_HOPS = 100


def find_files(paths: list[Path]) -> list[Path]:
    files: dict[Path, Path] = {}
    for path in paths:
        found = (
            sorted(file for file in path.rglob("*.py") if file.is_file())
            if path.is_dir()
            else [path]
        )
        if not found:
            raise ImportFailed(f"{path}: holds no .py file")
        files.update((file.resolve(), file) for file in found)
    return list(files.values())


def module_path(file: Path, given: list[Path]) -> list[str]:
    """Folders count if they are packages, or lie within a folder that was given and hold no package root."""
    parts = [file.stem]
    folder = file.resolve().parent
    while (folder / "__init__.py").exists():
        parts.insert(0, folder.name)
        folder = folder.parent
    top = next(
        (path.resolve() for path in given if path.is_dir() and path.resolve() in folder.parents),
        None,
    )
    return [*folder.relative_to(top).parts, *parts] if top and len(parts) == 1 else parts


def parse(file: Path) -> ast.Module:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(sys.stdin.buffer.read() if str(file) == "-" else file.read_bytes())
    except SyntaxError as error:
        raise ImportFailed(f"{file}:{error.lineno or 1}: {error.msg}") from error
    except (ValueError, RecursionError, MemoryError) as error:
        raise ImportFailed(f"{file}: {error}") from error
    except OSError as error:
        raise ImportFailed(f"{file}: cannot open: {error.strerror}") from error


def from_standard_library(path: tuple[str, ...]) -> object:
    folders = [sysconfig.get_path("stdlib"), sysconfig.get_config_var("DESTSHARED") or ""]
    if NEVER_IMPORTED & set(path) or not (
        path[0] in sys.builtin_module_names or PathFinder.find_spec(path[0], folders)
    ):
        return Unknown("its module is not among the files given")
    try:
        found: object = importlib.import_module(path[0])
        for depth, name in enumerate(path[1:], 2):
            found = (
                getattr(found, name)
                if hasattr(found, name)
                else importlib.import_module(".".join(path[:depth]))
            )
    except ImportError:
        return Unknown("this Python's standard library does not have it")
    return found


class Resolver:
    def __init__(self, modules: dict[str, ModuleReader]) -> None:
        self.modules = modules
        self.live = LiveClasses()
        self.root = self.live.add(object)
        self.unresolved: dict[str, Class] = {}

    def resolve(self, binding: Binding) -> object:
        """A Definition, an object of the standard library, or Unknown."""
        for _ in range(MOST_HOPS):
            if isinstance(binding, Subscripted):
                binding = binding.origin
            elif isinstance(binding, Unknown):
                return binding
            elif isinstance(binding, Unbound):
                binding = self.through_stars(binding)
            elif binding.start is not None:
                if not binding.path:
                    return binding.start
                binding = descend(
                    binding.start.members.get(
                        binding.path[0], Unknown("it is inherited or computed")
                    ),
                    binding.path[1:],
                )
            else:
                path = binding.path
                split = next(
                    (
                        at
                        for at in range(len(path) - 1, 0, -1)
                        if ".".join(path[:at]) in self.modules
                    ),
                    None,
                )
                if split is None:
                    return from_standard_library(path)
                module = self.modules[".".join(path[:split])]
                binding = descend(
                    module.names.get(path[split], Unbound(module.stars, (path[split],))),
                    path[split + 1 :],
                )
        return Unknown("its imports go round in a circle")

    def through_stars(self, unbound: Unbound) -> Binding:
        name = unbound.path[0]
        stars = list(unbound.stars)
        for star in stars:
            module = self.modules.get(star)
            member = Member(None, (*star.split("."), *unbound.path))
            if module is None:
                if star and not isinstance(from_standard_library(member.path), Unknown):
                    return member
            elif name in module.names:
                return member
            else:
                stars += [further for further in module.stars if further not in stars]
        return (
            Member(None, ("builtins", *unbound.path))
            if hasattr(builtins, name)
            else Unknown("it is not defined in the files given")
        )

    def stand_in(self, definition: Definition, node: ast.expr, binding: Binding, why: str) -> Class:
        """A base whose own bases are not known. Only one that is imported is the same class each time."""
        while isinstance(binding, Subscripted):
            binding = binding.origin
        imported = (
            ".".join(binding.path)
            if isinstance(binding, Member) and binding.start is None
            else None
        )
        text = imported or ast.unparse(node)[:80]
        warn(
            f"{definition.cls.remark}: cannot resolve the base {text} of {definition.cls.name}: {why}; its ancestors are missing"
        )
        key = text if imported or isinstance(binding, Unbound) else f"{text} {id(node)}"
        return self.unresolved.setdefault(
            key, Class(text, f"unresolved, so its ancestors are missing: {why}", [self.root])
        )

    def bases_of(self, definition: Definition) -> list[Class]:
        """Applies what `__mro_entries__` does for the aliases of the module `typing`."""
        targets = [self.resolve(binding) for binding in definition.bases]
        generic_alias = [
            (
                isinstance(binding, Subscripted)
                and (
                    isinstance(target, Definition) or getattr(target, "__module__", "") == "typing"
                )
            )
            or (typing.get_origin(target) is not None and not isinstance(target, type))
            for binding, target in zip(definition.bases, targets)
        ]
        has_type_parameters = bool(getattr(definition.node, "type_params", None))
        bases: list[Class] = []
        for index, (node, binding, target) in enumerate(
            zip(definition.node.bases, definition.bases, targets)
        ):
            generic_follows = has_type_parameters or any(generic_alias[index + 1 :])
            origin = typing.get_origin(target)
            if isinstance(target, Definition):
                bases.append(target.cls)
            elif target is typing.Generic and generic_alias[index] and generic_follows:
                continue
            elif target is typing.NamedTuple or target is typing.TypedDict:
                bases.append(self.live.add(tuple if target is typing.NamedTuple else dict))
            elif isinstance(target, type):
                bases.append(self.live.add(target))
            elif isinstance(origin, type):
                entries: list[typing.Any] = (
                    [origin] if generic_follows else [origin, typing.Generic]
                )
                bases += [self.live.add(entry) for entry in entries]
            else:
                bases.append(
                    self.stand_in(
                        definition,
                        node,
                        binding,
                        target.why if isinstance(target, Unknown) else "it is no class",
                    )
                )
        if has_type_parameters:
            bases.append(self.live.add(typing.cast(type, typing.Generic)))
        return bases or [self.root]


def read_sources(paths: list[Path]) -> list[Class]:
    files = find_files(paths)
    modules: dict[str, ModuleReader] = {}
    definitions: list[Definition] = []
    for file in files:
        parts = module_path(file, paths)
        name = ".".join(parts[:-1] if parts[-1] == "__init__" else parts)
        tree = parse(file)
        try:
            modules[name] = ModuleReader(
                tree, ".".join(parts[:-1]), f"{name}." if len(files) > 1 else "", str(file)
            )
        except RecursionError as error:
            raise ImportFailed(f"{file}: its statements are nested too deeply") from error
        definitions += modules[name].definitions
    if not definitions:
        raise ImportFailed(f"{', '.join(map(str, paths))}: defines no class")
    resolver = Resolver(modules)
    for definition in definitions:
        definition.cls.bases = resolver.bases_of(definition)
    # The user's classes come before the others, so that they keep their names if two are the same.
    others = [*resolver.live.by_id.values(), *resolver.unresolved.values()]
    return [others[0], *(definition.cls for definition in definitions), *others[1:]]
