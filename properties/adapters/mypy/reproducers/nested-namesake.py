# A valid class refused. A nested class cannot derive from an imported class of its own name, if
# that is on a later line of a module that is not cached yet.
# CPython runs this. mypy says: error: Cannot resolve name "Namespace" (possible cyclic definition)
# [misc]
from argparse import Namespace
class Outer:
    class Namespace(Namespace): pass
