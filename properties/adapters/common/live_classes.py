"""Answers a hierarchy by making its classes in whichever Python runs this. It imports nothing."""

MYPY = False
if MYPY:
    from typing import Any

    Json = dict[str, Any]


class _Classic:
    """An old-style class in Python 2."""


def _declare(case):
    # type: (Json) -> list[Any]
    """Each class, or else the word for its rejection. Lookup i is about the attribute "qi"."""
    bodies = [{} for _ in case["classes"]]  # type: list[dict[str, int]]
    for number, lookup in enumerate(case.get("lookups", [])):
        for index in lookup["defined_in"]:
            bodies[index]["q" + str(number)] = index
    classes = [object]  # type: list[Any]
    for declared in case["classes"][1:]:
        name = declared["name"]
        make = type(_Classic) if declared.get("classic") else type  # type: Any
        bases = tuple([classes[index] for index in declared["bases"]])
        try:
            classes.append(
                make(
                    name if isinstance(name, str) else name.encode("utf-8"),
                    bases,
                    bodies[len(classes)],
                )
            )
        except TypeError as error:
            # In Jython, str(error) fails on a name that is not ASCII.
            is_duplicate = error.args[0].startswith("duplicate")
            classes.append("duplicate-base" if is_duplicate else "rejected")
    return classes


def _rebase(classes, step):
    # type: (list[Any], Json) -> bool
    try:
        classes[step["class"]].__bases__ = tuple([classes[index] for index in step["bases"]])
    except TypeError:
        return False
    return True


def _look_up(classes, number, lookup):
    # type: (list[Any], int, Json) -> Any
    if isinstance(classes[lookup["class"]], str):
        return None
    target = classes[lookup["class"]]()
    if "after" in lookup:
        if not isinstance(target, classes[lookup["after"]]):
            return None
        target = super(classes[lookup["after"]], target)
    return getattr(target, "q" + str(number), None)


def answer_hierarchy(case, order_of):
    # type: (Json, Any) -> Json
    """`order_of` gives the order of a class; None means that this Python does not show orders."""
    classes = _declare(case)
    rebased = [_rebase(classes, step) for step in case.get("rebase", [])]
    index_of = {cls: index for index, cls in enumerate(classes)}
    orders = []  # type: list[Any]
    for index in case["ask"]:
        cls = classes[index]
        if isinstance(cls, str):
            orders.append(cls)
        else:
            orders.append(
                [index_of[member] for member in order_of(cls)] if order_of else "accepted"
            )
    found = [
        _look_up(classes, number, lookup) for number, lookup in enumerate(case.get("lookups", []))
    ]
    return {"orders": orders, "rebased": rebased, "found": found}
