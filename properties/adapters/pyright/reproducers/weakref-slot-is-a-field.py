# A valid class refused. A __weakref__ slot counts as a field in the layout.
# CPython runs this. pyright says: error: Base classes have incompatible disjoint bases: "A", "B"
# (reportGeneralTypeIssues)
class A:
    __slots__ = ("__weakref__",)
class B:
    __slots__ = ("x",)
class C(A, B): pass
