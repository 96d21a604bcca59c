# A valid class refused. __slots__ counts as a member of an enumeration, which then may have no
# subclass.
# CPython runs this. pylint says: E0244: Extending inherited Enum class "A" (invalid-enum-extension)
from enum import Flag
class A(Flag):
    __slots__ = ("x",)
class B(A): pass
