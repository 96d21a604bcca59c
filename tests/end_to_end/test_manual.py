"""The manual's commands run, and its listings are the files that they claim to be."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from support import C3CHECK, ROOT, ProgramTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


class Manual(ProgramTest):
    def test_each_console_block_prints_what_it_shows(self):
        """In a block, "..." stands for any lines. A command that shows only that must pass."""
        for name in ("corpus", "docs"):
            (self.folder / name).symlink_to(ROOT / name)
        environment = {**os.environ, "PATH": f"{Path(C3CHECK).parent}:{os.environ['PATH']}"}
        commands = 0
        for page in PAGES:
            for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL):
                for command, shown in re.findall(
                    r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE
                ):
                    result = subprocess.run(
                        command,
                        shell=True,
                        cwd=self.folder,
                        env=environment,
                        stdout=subprocess.PIPE,
                        stderr=subprocess.STDOUT,
                        text=True,
                        check=False,
                    )
                    printed = result.stdout
                    if shown == "...\n":
                        self.assertEqual(result.returncode, 0, printed)
                    pattern = "".join(
                        "(?:.*\n)*" if line.strip() == "..." else re.escape(line)
                        for line in shown.splitlines(keepends=True)
                    )
                    self.assertTrue(
                        re.fullmatch(pattern, printed), f"{page.name}: {command}\n{printed}"
                    )
                    commands += 1
        self.assertGreater(commands, 5)

    def test_each_listing_is_its_file(self):
        listings = [
            (page, *found)
            for page in PAGES
            for found in re.findall(
                r"\]\((\S+)\):\n\n```\w+\n(.*?)```", page.read_text(), re.DOTALL
            )
        ]
        self.assertGreater(len(listings), 2)
        for page, name, text in listings:
            self.assertIn(text, (page.parent / name).read_text(), name)

    def test_each_link_leads_somewhere(self):
        for page in PAGES:
            for target in re.findall(r"\]\(([\w./-]+)[)#]", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")

    def test_each_law_is_stated(self):
        for law in self.c3check("laws").stdout.split():
            self.assertIn(f"`{law}`", (ROOT / "docs/laws.md").read_text())


if __name__ == "__main__":
    unittest.main()
