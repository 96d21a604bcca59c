# An invalid class accepted. Slots are no part of the layout if a base has no __slots__.
# CPython raises TypeError. mypy has no complaint.
class A: pass
class B(A):
    __slots__ = ("x",)
class C:
    __slots__ = ("y",)
class D(B, C): pass
