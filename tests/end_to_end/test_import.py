import sys
import unittest

from support import ProgramTest

PACKAGE = {
    "shop/__init__.py": "from .base import *\nprint('imported')\n",
    "shop/base.py": """
import abc, typing as t
T = t.TypeVar("T")
class Model(abc.ABC):
    class Meta: pass
class Box(t.Generic[T]): pass
class Problem(KeyError): pass
""",
    "shop/orders.py": """
from collections import OrderedDict
from typing import Generic, List, NamedTuple
import shop.base
from . import Model, Box
from .base import T
Alias = Model
class Order(Alias, OrderedDict):
    class Meta(Model.Meta): pass
class Crate(Generic[T], Box[T]): pass
class Lines(List[int], shop.base.Model): pass
class Point(NamedTuple):
    x: int
""",
}


class Import(ProgramTest):
    def import_(self, *arguments, **options):
        return self.c3check("import", "--interpreter", sys.executable, *arguments, **options)

    def test_source_gives_the_orders_of_the_live_classes(self):
        for name, text in PACKAGE.items():
            self.write(name, text)
        self.assertEqual(self.import_("shop", "-o", "source.hier").stderr, "")
        self.import_("--module", "shop", "-o", "live.hier")
        self.assertCountEqual(
            self.c3check("mro", "source.hier").stdout.splitlines(),
            (self.folder / "live.mro").read_text().splitlines(),
        )

    def test_a_broken_file_is_explained_without_being_run(self):
        source = self.write(
            "m.py", "open('ran', 'w')\nclass A: pass\nclass B(A): pass\nclass C(A, B): pass\n"
        )
        self.assertIn(
            "C: B A",
            self.c3check("explain", "-", "C", input=self.import_(source).stdout, status=1).stdout,
        )
        self.assertFalse((self.folder / "ran").exists())

    def test_names_each_base_that_it_cannot_resolve(self):
        result = self.import_(
            self.write(
                "m.py",
                """from elsewhere import Far
class A: pass
if Far:
    class Either: pass
else:
    Either = A
class B(Far, make(), Either): pass
class A(A): pass
""",
            )
        )
        for base in ("elsewhere.Far", "make()", "Either"):
            self.assertIn(f"m.py:7: cannot resolve the base {base} of B", result.stderr)
        orders = self.c3check("mro", "-", input=result.stdout).stdout
        self.assertIn("B: B elsewhere.Far make_ Either.2 object", orders)
        self.assertIn("A.2: A.2 A object", orders)

    def test_names_the_cause_of_trouble(self):
        self.assert_refused("m.py:2:", "import", self.write("m.py", "\nclass A(:\n"))
        self.assert_refused("defines no class", "import", self.write("m.py", "x = 1"))
        self.assert_refused("cannot import nowhere", "import", "--module", "nowhere")
        self.assert_refused("name it .hier", "import", "m.py", "-o", "m.py")

    def test_an_installed_package_replays(self):
        self.import_("--module", "email", "-o", "email.hier")
        self.assertGreater(len((self.folder / "email.mro").read_text().splitlines()), 100)
        self.c3check("replay", "email.hier")


if __name__ == "__main__":
    unittest.main()
