# A valid class refused. A class with slots conflicts with its own base, if that is generic and has
# a layout of its own.
# CPython runs this. ty says: error[instance-layout-conflict] Class will raise `TypeError` at
# runtime due to incompatible bases
class A(dict):
    __slots__ = ("x",)
class B(A, dict): pass
