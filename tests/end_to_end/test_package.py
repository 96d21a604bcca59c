"""Uses an installed copy, moved elsewhere, as a new user would."""

import os
import sys
import unittest

from support import ROOT, ProgramTest


class Package(ProgramTest):
    def test_a_moved_installation_works(self):
        self.execute(
            "cmake", "--install", os.environ["C3_BUILD"], "--prefix", self.folder / "first"
        )
        prefix = (self.folder / "first").rename(self.folder / "moved here")
        self.program = prefix / "bin/c3check"
        self.c3check("verify", "--adapter=cpython", "--interpreter", sys.executable, "--cases=100")
        for example in ("embed", "verify"):
            self.execute(
                "cmake",
                "-S",
                ROOT / "docs/examples" / example,
                "-B",
                example,
                f"-DCMAKE_PREFIX_PATH={prefix}",
            )
            self.execute("cmake", "--build", example)
        self.assertEqual(self.execute("embed/orders").stdout, "DBCA inconsistent\n")
        self.assertEqual(self.execute("embed/classes").stdout, "I am a Dog\n")
        self.assertIn("PASSED", self.execute("verify/my_mro_test").stdout)


if __name__ == "__main__":
    unittest.main()
