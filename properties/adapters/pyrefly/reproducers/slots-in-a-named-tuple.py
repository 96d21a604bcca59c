# An invalid class accepted. A NamedTuple class may set __slots__.
# CPython raises AttributeError. pyrefly has no complaint.
from typing import NamedTuple
class A(NamedTuple):
    __slots__ = ()
