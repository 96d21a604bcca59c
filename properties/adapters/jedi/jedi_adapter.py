"""jedi's Script.goto(), which editors use to go to a definition. It shows no order."""

import ast
import sys
from functools import partial
from pathlib import Path
from typing import Optional

sys.path.insert(0, str(Path(__file__).parent.parent / "common"))

import jedi  # type: ignore[import-untyped]
from adapter_io import serve
from program_calls import call_complaints, written
from python_source import Json, Source, method_name

# By default jedi starts another interpreter to inspect, and searches the working folder.
ENVIRONMENT = jedi.InterpreterEnvironment()
PROJECT = jedi.Project(Path(__file__).parent, smart_sys_path=False)


def parameters_of(path: Path, method: ast.Attribute) -> Optional[int]:
    script = jedi.Script(path=path, environment=ENVIRONMENT, project=jedi.Project(path.parent))
    definitions = script.goto(method.end_lineno, method.end_col_offset)
    return len(definitions[0].get_signatures()[0].params) if definitions else None


def answer_program(case: Json) -> Json:
    with written(case) as paths:
        found = [
            one for path in paths for one in call_complaints(path, partial(parameters_of, path))
        ]
    return {"complaints": found}


def answer(case: Json) -> Json:
    if "files" in case:
        return answer_program(case)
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
        "features": ["no-orders", "never-rejects", "lookup", "programs"],
    },
    answer,
)
