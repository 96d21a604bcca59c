"""astroid's ClassDef.mro(), which pylint relies on."""

from typing import Any

import astroid
from adapter_io import serve


def source_of(classes: list[dict[str, Any]]) -> str:
    """A module that imports itself, which is how a class can name a base declared further down."""
    names = [declared["name"] for declared in classes]
    lines = ["import _case"]
    for index, declared in enumerate(classes[1:], 1):
        bases = (("_case." if base >= index else "") + names[base] for base in declared["bases"])
        lines.append(f"class {declared['name']}({', '.join(bases)}): pass")
    return "\n".join(lines)


def answer(case: dict[str, Any]) -> dict[str, Any]:
    astroid.MANAGER.astroid_cache.pop("_case", None)
    module = astroid.parse(source_of(case["classes"]), "_case")
    classes = [astroid.MANAGER.builtins_module["object"], *module.body[1:]]
    index_of = {node: index for index, node in enumerate(classes)}
    orders: list[Any] = []
    for index in case["ask"]:
        try:
            orders.append([index_of[node] for node in classes[index].mro()])
        except astroid.DuplicateBasesError:
            orders.append("duplicate-base")
        except astroid.InconsistentMroError:
            orders.append("inconsistent")
    return {"orders": orders}


astroid.parse("")  # Loads the built-ins before anything is timed.
serve({"name": f"astroid {astroid.__version__}", "root": "object", "features": ["forward", "bad-bases"]}, answer)
