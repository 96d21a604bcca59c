"""Runs the built program in a scratch folder."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
C3CHECK = os.environ["C3CHECK"]


class ProgramTest(unittest.TestCase):
    program = C3CHECK

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return name

    def execute(self, *command, status=0, **options):
        options.setdefault("stdout", subprocess.PIPE)
        result = subprocess.run(
            [str(word) for word in command],
            cwd=self.folder,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            check=False,
            **options,
        )
        self.assertEqual(result.returncode, status, f"{result.stdout}\n{result.stderr}")
        return result

    def c3check(self, *arguments, **options):
        return self.execute(self.program, *arguments, **options)

    def report(self, command, *arguments, **options):
        return json.loads(self.c3check(command, "--json", *arguments, **options).stdout)

    def assert_refused(self, cause, *arguments, **options):
        self.assertIn(cause, self.c3check(*arguments, status=2, **options).stderr)
