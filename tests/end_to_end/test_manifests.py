"""An adapter is a folder with a manifest. These tests add one beside a copy of the program."""

import json
import shutil
import sys
import unittest
from pathlib import Path

from support import C3CHECK, ROOT, ProgramTest

GOOD = {"command": [sys.executable, "./adapter.py"], "packages": {"debian": ["python3"]}}


class Manifests(ProgramTest):
    def setUp(self):
        super().setUp()
        build = Path(C3CHECK).parents[1]
        (self.folder / "bin").mkdir()
        self.program = shutil.copy(C3CHECK, self.folder / "bin")
        self.adapters = next(build.glob("*/c3check/adapters")).relative_to(build)
        script = (ROOT / "docs/examples/adapter.py").read_text(encoding="utf-8")
        self.write(self.adapters / "mine/adapter.py", script)

    def describe(self, manifest, name="mine"):
        text = manifest if isinstance(manifest, str) else json.dumps(manifest)
        self.write(self.adapters / name / "manifest.json", text)

    def test_a_new_folder_is_a_new_adapter(self):
        self.describe(GOOD)
        self.assertRegex(self.c3check("adapters").stdout, r"\Amine  installed  .*\n\Z")
        self.c3check("enumerate", "--adapter=mine", "--classes=2")
        self.assert_refused("did you mean 'mine'", "verify", "--adapter=mina")

    def test_a_missing_subject_is_shown_with_its_packages(self):
        packages = {"debian": ["one"], "npm": ["two@2", "three@3"]}
        self.describe({"command": ["no-such-interpreter"], "packages": packages})
        how = "apt install one && npm install two@2 three@3"
        self.assertEqual(self.c3check("adapters").stdout, f"mine  missing    to get it: {how}\n")
        self.assert_refused(how, "verify", "--adapter=mine")

    def test_a_bad_manifest_is_named_with_the_cause(self):
        for manifest, cause in [
            ("{", "not JSON: parse error at line 1"),
            ([], "a manifest must be a JSON object"),
            ({}, "'command' is missing"),
            ({"command": ["perl"]}, "'packages' is missing"),
            (GOOD | {"comand": []}, "unknown key 'comand'; did you mean 'command'?"),
            (GOOD | {"command": []}, "'command' must be a list of one or more strings"),
            (GOOD | {"command": ["perl", 1]}, "'command' must be a list of one or more strings"),
            (GOOD | {"command": ["perl", "./gone.pl"]}, "there is no file './gone.pl'"),
            (GOOD | {"known": 1}, "'known' must be the path of a file"),
            (GOOD | {"known": "gone.known"}, "there is no file 'gone.known'"),
            (GOOD | {"packages": {}}, "'packages' must be an object"),
            (GOOD | {"packages": {"pip": ["x"]}}, "packages come from 'debian', 'conda' or 'npm'"),
            (GOOD | {"packages": {"npm": "x"}}, "'npm' must be a list"),
        ]:
            with self.subTest(cause):
                self.describe(manifest)
                self.assert_refused(f"mine/manifest.json: {cause}", "adapters")

    def test_a_bad_manifest_leaves_other_adapters_usable(self):
        self.describe(GOOD)
        self.describe("{", name="broken")
        self.c3check("enumerate", "--adapter=mine", "--classes=2")

    def test_a_missing_folder_is_named(self):
        shutil.rmtree(self.folder / self.adapters)
        self.assert_refused("adapters: cannot list the bundled adapters", "adapters")


if __name__ == "__main__":
    unittest.main()
