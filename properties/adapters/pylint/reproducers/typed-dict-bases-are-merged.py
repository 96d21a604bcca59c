# A valid class refused. The bases of a TypedDict class must have an order, though CPython does not
# keep them as bases.
# CPython runs this. pylint says: E0241: Duplicate bases for class 'B' (duplicate-bases)
from typing import TypedDict
class A(TypedDict): pass
class B(A, A): pass
