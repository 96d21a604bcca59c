# An invalid class accepted. Protocol[T] may come before a protocol, which derives from it.
# CPython raises TypeError. pylint has no complaint.
from typing import Protocol, TypeVar
T = TypeVar("T", covariant=True)
class A(Protocol): pass
class B(Protocol[T], A): pass
