"""astroid's ClassDef.mro() and search for attributes, which pylint relies on."""

import functools
import sys
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parent.parent / "common"))

import astroid  # type: ignore[import-untyped]
from adapter_io import serve
from astroid.objects import Super  # type: ignore[import-untyped]
from python_source import Json, Source, method_name

# A Super object needs a place in the source. Parsing it also loads the built-ins before anything
# is timed.
SUPER_CALL = astroid.extract_node("class A:\n  def f(self):\n    super()  #@")


def definition_line(classes: list[Any], number: int, lookup: Json) -> Any:
    """The line of the first method that astroid finds for a lookup, or None."""
    node, name = classes[lookup["class"]], method_name(number)
    try:
        if "after" in lookup:
            after = classes[lookup["after"]]
            proxy = Super(after, node.instantiate_class(), after, SUPER_CALL.scope(), SUPER_CALL)
            method = next(proxy.igetattr(name))
        else:
            # An instance hands the search to this, after walking the ancestors several times more.
            method = node.getattr(name, class_context=False)[0]
    except (astroid.InferenceError, astroid.AttributeInferenceError):
        return None
    return None if method is astroid.Uninferable else method.lineno


def answer(case: Json) -> Json:
    source = Source(case)
    module = astroid.parse(source.text(), "case")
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
    # astroid computes the order anew for each super(), and a case can have a hundred of them.
    for node in module.body:
        node.mro = functools.cache(node.mro)
    lookups = enumerate(case.get("lookups", []))
    lines = [definition_line(classes, number, lookup) for number, lookup in lookups]
    return {"orders": orders, "found": [line and source.class_at[line] for line in lines]}


serve(
    {
        "name": f"astroid {astroid.__version__}",
        "root": "object",
        "features": ["forward", "bad-bases", "lookup", "super"],
    },
    answer,
)
