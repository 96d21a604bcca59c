"""`c3check import`: writes Python classes as a .hier file."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path

from import_live import record_modules
from import_model import ImportFailed, format_hierarchy, format_orders
from import_source import read_sources


def write(path: Path | None, text: str) -> None:
    if path is None:
        with open(sys.stdout.fileno(), "w", encoding="utf-8", closefd=False) as out:
            out.write(text)
    elif path.exists() and not path.is_file():
        path.write_text(text, encoding="utf-8")
    else:
        draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("paths", nargs="*", type=Path)
    parser.add_argument("--module", action="append", default=[])
    parser.add_argument("--out", type=Path)
    arguments = parser.parse_args()
    try:
        if arguments.out and arguments.out.suffix in (".py", ".pyi", ".mro"):
            raise ImportFailed(f"{arguments.out}: the output is a hierarchy, so name it .hier")
        classes = (
            record_modules(arguments.module) if arguments.module else read_sources(arguments.paths)
        )
        write(arguments.out, format_hierarchy(classes))
        if arguments.module and arguments.out:
            write(arguments.out.with_suffix(".mro"), format_orders(classes))
    except (ImportFailed, OSError) as error:
        print(f"c3check: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    status = main()
    sys.stderr.flush()
    os._exit(status)  # An imported package may have left threads or exit hooks behind.
