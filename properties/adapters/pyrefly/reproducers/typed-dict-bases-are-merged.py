# A valid class refused. The bases of a TypedDict class must have an order, though CPython does not
# keep them as bases.
# CPython runs this. pyrefly says: Class `B` has a nonlinearizable inheritance chain detected at `A`
# [invalid-inheritance]
from typing import TypedDict
class A(TypedDict): pass
class B(A, A): pass
