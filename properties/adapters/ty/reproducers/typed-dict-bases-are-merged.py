# A valid class refused. The bases of a TypedDict class must have an order, though CPython does not
# keep them as bases.
# CPython runs this. ty says: error[duplicate-base] Duplicate base class `A`
from typing import TypedDict
class A(TypedDict): pass
class B(A, A): pass
