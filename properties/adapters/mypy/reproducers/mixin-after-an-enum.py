# A valid class refused. No mixin may follow an enumeration, though CPython asks only that the last
# base is one.
# CPython runs this. mypy says: error: No non-enum mixin classes are allowed after "A" [misc]
from enum import Enum
class A(Enum): pass
class B: pass
class C(A, B, Enum): pass
