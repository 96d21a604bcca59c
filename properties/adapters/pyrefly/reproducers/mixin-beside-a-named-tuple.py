# A valid class refused. A subclass of a NamedTuple class may have no other base.
# CPython runs this. pyrefly says: Named tuples do not support multiple inheritance
# [invalid-inheritance]
from typing import NamedTuple
class A(NamedTuple): pass
class B: pass
class C(A, B): pass
