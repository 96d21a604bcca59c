# A wrong method. In CPython `A` is the class of second.py, which has `m`. jedi takes the class of
# first.py that it replaced, and finds no definition.
import subprocess
import sys
import tempfile
from pathlib import Path

import jedi

with tempfile.TemporaryDirectory() as folder:
    Path(folder, "first.py").write_text("class A: pass")
    Path(folder, "second.py").write_text("from first import *\nclass A(A):\n    def m(self): pass")
    main = Path(folder, "main.py")
    main.write_text("from second import *\nprint('CPython:', A().m)")
    subprocess.run([sys.executable, main])
    print("jedi:", jedi.Script(path=main, project=jedi.Project(folder)).goto(2, 23))
