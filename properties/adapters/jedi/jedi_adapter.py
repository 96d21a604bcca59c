"""jedi's Script.goto(), which editors use to go to a definition. It shows no order."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "common"))

import jedi  # type: ignore[import-untyped]
from adapter_io import serve
from python_source import Json, Source, method_name

# By default jedi starts another interpreter to inspect, and searches the working folder.
ENVIRONMENT = jedi.InterpreterEnvironment()
PROJECT = jedi.Project(Path(__file__).parent, smart_sys_path=False)


def answer(case: Json) -> Json:
    source = Source(case)
    lines = [
        source.add(f"{source.names[lookup['class']]}().{method_name(number)}")
        for number, lookup in enumerate(case.get("lookups", []))
    ]
    found = []
    for line in lines:
        # A script limits the inference that it does in all, so each lookup gets one of its own.
        script = jedi.Script(source.text(), environment=ENVIRONMENT, project=PROJECT)
        definitions = script.goto(line)
        found.append(source.class_at[definitions[0].line] if definitions else None)
    return {"orders": ["accepted"] * len(case["ask"]), "found": found}


# This loads the built-ins before anything is timed.
jedi.Script("class A: pass\nA().q", environment=ENVIRONMENT, project=PROJECT).goto()
serve(
    {
        "name": f"jedi {jedi.__version__}",
        "root": "object",
        "features": ["no-orders", "never-rejects", "lookup"],
    },
    answer,
)
