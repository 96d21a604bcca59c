"""Records the live classes of installed packages, with the orders that Python gave them."""

from __future__ import annotations

import importlib
import os
import pkgutil
import sys

from import_model import Class, ImportFailed, LiveClasses, warn

# Importing these runs programs or test suites.
SKIPPED = {"__main__", "conftest", "setup", "test", "tests"}


def import_package(name: str) -> None:
    pending = [name]
    while pending:
        module_name = pending.pop()
        try:
            module = importlib.import_module(module_name)
        except (Exception, SystemExit) as error:  # noqa: BLE001 - a module may raise anything
            message = f"cannot import {module_name}: {type(error).__name__}: {error}"
            if module_name == name:
                raise ImportFailed(message) from error
            warn(f"{message}; its classes are left out")
            continue
        submodules = pkgutil.iter_modules(vars(module).get("__path__", []))
        pending += sorted(
            (f"{module_name}.{found.name}" for found in submodules if found.name not in SKIPPED),
            reverse=True,
        )


def all_live_classes() -> list[type]:
    found: list[type] = [object]
    seen = {id(object)}
    for cls in found:
        for subclass in type.__subclasses__(cls):
            if id(subclass) not in seen:
                seen.add(id(subclass))
                found.append(subclass)
    return found


def has_custom_order(cls: type) -> bool:
    return any(type(member).mro is not type.mro for member in cls.__mro__)


def record_modules(names: list[str]) -> list[Class]:
    sys.path.append(os.getcwd())
    # Whatever a module prints must not end up in the hierarchy.
    real_output = os.dup(1)
    os.dup2(2, 1)
    try:
        for name in names:
            import_package(name)
    finally:
        sys.stdout.flush()
        sys.stdout = sys.__stdout__
        os.dup2(real_output, 1)

    prefixes = tuple(f"{name}." for name in names)
    recorded = LiveClasses()
    for cls in all_live_classes():
        if not f"{getattr(cls, '__module__', '')}.".startswith(prefixes):
            continue
        if has_custom_order(cls):
            warn(f"{cls.__module__}.{cls.__qualname__} is left out: a metaclass overrides mro()")
        else:
            recorded.add(cls)
    if not recorded.by_id:
        raise ImportFailed(f"{', '.join(names)} defines no class")
    return list(recorded.by_id.values())
