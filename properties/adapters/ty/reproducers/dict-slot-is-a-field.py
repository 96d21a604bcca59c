# A valid class refused. A __dict__ slot counts as a field in the layout.
# CPython runs this. ty says: error[instance-layout-conflict] Class will raise `TypeError` at
# runtime due to incompatible bases
class A:
    __slots__ = ("__dict__",)
class B:
    __slots__ = ("x",)
class C(A, B): pass
