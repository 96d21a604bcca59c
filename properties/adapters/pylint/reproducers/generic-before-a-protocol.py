# An invalid class accepted. Generic[T] may come before a protocol, which derives from it.
# CPython raises TypeError. pylint has no complaint.
from typing import Generic, Protocol, TypeVar
T = TypeVar("T")
class A(Protocol): pass
class B(Generic[T], A): pass
