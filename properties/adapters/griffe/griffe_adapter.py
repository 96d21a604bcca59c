"""griffe's Class.mro() and inherited members, which mkdocstrings relies on."""

import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parent.parent / "common"))

import griffe  # type: ignore[import-untyped]
from adapter_io import serve
from python_source import Json, Source, method_name


def order_of(node: Any, index_of: dict[str, int]) -> Any:
    try:
        return [index_of[member.name] for member in [node, *node.mro()]]
    except ValueError as error:
        if not str(error).startswith("Cannot compute C3 linearization"):
            raise
        return "cycle" if "cycle detected" in str(error) else "rejected"


def answer(case: Json) -> Json:
    source = Source(case)
    modules = griffe.ModulesCollection()
    module = griffe.visit("_case", Path("_case.py"), source.text(), modules_collection=modules)
    modules.set_member("_case", module)
    index_of = {name: index for index, name in enumerate(source.names)}
    # griffe has no object for the root, whose order is the root alone.
    nodes: list[Any] = [None, *(module.members[name] for name in source.names[1:])]
    orders = [order_of(nodes[index], index_of) if index else [0] for index in case["ask"]]
    found = []
    for number, lookup in enumerate(case.get("lookups", [])):
        node = nodes[lookup["class"]]
        member = node.all_members.get(method_name(number)) if lookup["class"] else None
        found.append(None if member is None else source.class_at[member.lineno])
    return {"orders": orders, "found": found}


serve(
    {
        "name": f"griffe {version('griffe')}",
        "root": "object",
        "features": ["omits-root", "forward", "bad-bases", "lookup"],
    },
    answer,
)
