# A valid class refused. A NamedTuple class may not be inherited through two bases.
# CPython runs this. mypy says: error: Class has two incompatible bases derived from tuple [misc]
from typing import NamedTuple
class A(NamedTuple): pass
class B(A): pass
class C(B, A): pass
