"""mypy's calculate_mro(), on classes in its own representation."""

import sys
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parent.parent / "common"))

from adapter_io import serve
from mypy import types
from mypy.mro import MroError, calculate_mro
from mypy.nodes import Block, ClassDef, SymbolTable, TypeInfo
from mypy.version import __version__


def answer(case: dict[str, Any]) -> dict[str, Any]:
    classes: list[TypeInfo] = []
    for declared in case["classes"]:
        module = "case" if classes else "builtins"
        definition = ClassDef(declared["name"], Block([]))
        definition.fullname = f"{module}.{declared['name']}"
        info = TypeInfo(SymbolTable(), definition, module)
        info.bases = [types.Instance(classes[base], []) for base in declared["bases"]]
        classes.append(info)
        try:
            calculate_mro(info, lambda: types.Instance(classes[0], []))
        except MroError:
            info.mro = []
    index_of = {info: index for index, info in enumerate(classes)}
    return {
        "orders": [
            [index_of[info] for info in classes[index].mro] or "inconsistent"
            for index in case["ask"]
        ]
    }


serve(
    {"name": f"mypy {__version__}", "root": "object", "features": ["same-names", "any-names"]},
    answer,
)
