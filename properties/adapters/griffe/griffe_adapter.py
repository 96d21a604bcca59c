"""griffe's Class.mro() and inherited members, which mkdocstrings relies on."""

import ast
import builtins
import re
import sys
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, Optional

sys.path.insert(0, str(Path(__file__).parent.parent / "common"))

import griffe  # type: ignore[import-untyped]
from adapter_io import serve
from program_calls import call_complaints, complaint, written
from python_source import Json, Source, method_name


def order_of(node: Any, index_of: dict[str, int]) -> Any:
    try:
        return [index_of[member.name] for member in [node, *node.mro()]]
    except ValueError as error:
        if not str(error).startswith("Cannot compute C3 linearization"):
            raise
        return "cycle" if "cycle detected" in str(error) else "rejected"


def own_classes(module: Any) -> list[Any]:
    """Those that the module declares, at its top or within another class."""
    outer = [node for node in module.members.values() if not node.is_alias and node.is_class]
    return [
        node for holder in outer for node in (holder, *holder.classes.values()) if not node.is_alias
    ]


def parameters_of(module: Any, method: ast.Attribute) -> Optional[int]:
    # griffe knows the members of a class, so it is asked only about `X().m`.
    instance = method.value
    if not isinstance(instance, ast.Call) or instance.args:
        return None
    member = module.get_member(ast.unparse(instance.func)).all_members.get(method.attr)
    return None if member is None else len(member.parameters) - 1


def needs_library(case: Json) -> bool:
    """Whether a class has a base or metaclass from the library, which is not loaded here."""
    words = re.findall(r"[\w.-]+", " ".join(re.findall(r"metaclass=\S+|:.*", case["steps"])))
    return "type-parameter" in case["steps"] or any(
        "." in word or hasattr(builtins, word) for word in words
    )


def answer_program(case: Json) -> Json:
    if needs_library(case):
        return {"unsupported": "griffe drops the bases that it has not loaded"}
    found = []
    with written(case) as paths:
        loader = griffe.GriffeLoader(search_paths=[paths[0].parent], allow_inspection=False)
        modules = [loader.load(path.stem, try_relative_path=False) for path in paths]
        loader.resolve_aliases(implicit=True, external=False)
        for path, module in zip(paths, modules):
            classes = own_classes(module)
            if len(classes) < sum(
                isinstance(node, ast.ClassDef) for node in ast.walk(ast.parse(path.read_bytes()))
            ):
                return {"unsupported": "griffe keeps only the last class of a name"}
            for node in classes:
                try:
                    node.mro()
                except ValueError as error:
                    found.append(complaint(path, node.lineno, str(error)))
            found += call_complaints(path, partial(parameters_of, module))
    return {"complaints": found}


def answer(case: Json) -> Json:
    if "files" in case:
        return answer_program(case)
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
        "features": ["omits-root", "forward", "bad-bases", "lookup", "programs"],
    },
    answer,
)
