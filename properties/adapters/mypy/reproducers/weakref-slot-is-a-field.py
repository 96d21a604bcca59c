# A valid class refused. A __weakref__ slot counts as a field in the layout.
# CPython runs this. mypy says: error: Class "C" has incompatible disjoint bases [misc]
class A:
    __slots__ = ("__weakref__",)
class B:
    __slots__ = ("x",)
class C(A, B): pass
