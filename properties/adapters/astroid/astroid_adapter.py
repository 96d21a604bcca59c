"""astroid's ClassDef.mro(), which pylint relies on."""

import sys
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parent.parent / "common"))

import astroid  # type: ignore[import-untyped]
from adapter_io import serve


def source_of(classes: list[dict[str, Any]]) -> str:
    lines = []
    for declared in classes[1:]:
        bases = (classes[base]["name"] for base in declared["bases"])
        lines.append(f"class {declared['name']}({', '.join(bases)}): pass")
    return "\n".join(lines)


def answer(case: dict[str, Any]) -> dict[str, Any]:
    module = astroid.parse(source_of(case["classes"]), "case")
    classes = [astroid.MANAGER.builtins_module["object"], *module.body]
    for node, declared in zip(classes[1:], case["classes"][1:]):
        # Python cannot run a forward reference, so astroid need not follow one. Sometimes it does.
        if any(
            name.lookup(name.name)[1] != [classes[base]]
            for name, base in zip(node.bases, declared["bases"])
        ):
            return {"unsupported": "astroid does not follow this forward reference"}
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
serve(
    {
        "name": f"astroid {astroid.__version__}",
        "root": "object",
        "features": ["forward", "bad-bases"],
    },
    answer,
)
