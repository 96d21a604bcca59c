# An invalid class accepted. The slots of a protocol are no part of the layout.
# CPython raises TypeError. pyright has no complaint.
from typing import Protocol
class A:
    __slots__ = ("x",)
class B(Protocol):
    __slots__ = ("y",)
class C(B, A): pass
